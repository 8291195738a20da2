package integration

import (
	"encoding/json"
	"flag"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/statuslint/statuslint/analyzers"
	"github.com/statuslint/statuslint/internal/genkit"
	"github.com/statuslint/statuslint/internal/linttest"
)

var otherReleases = flag.String("releases", "", "further releases of Genkit to test the fixes and the advice on, separated by commas")

// onEveryRelease runs a test on a copy of testdata/mends for each release of Genkit. Only the newest is not slow.
func onEveryRelease(t *testing.T, test func(s shell, version string)) {
	const newest = "v1.13.1"
	pinned := []string{"v1.0.5", "v1.4.0", "v1.8.0", "v1.11.0", "v1.12.0"}
	for _, version := range slices.Concat([]string{newest}, pinned, strings.FieldsFunc(*otherReleases, func(r rune) bool { return r == ',' })) {
		t.Run(version, func(t *testing.T) {
			s := in(t, copyOf(t, "mends"))
			switch {
			case slices.Contains(pinned, version):
				linttest.Slow(t)
				s.useGenkit(version)
			case version != newest:
				files{"go.mod": "module example.com/mends\n\ngo 1.25.0\n\nrequire github.com/firebase/genkit/go " + version + "\n"}.writeTo(t, s.dir)
				s.run(0, "go", "list", "-mod=mod", "-deps", "./...")
			}
			test(s, version)
		})
	}
}

// harms holds a part of what the program prints for a mood of the model, before the fixes and after them.
var harms = []struct{ scenario, before, after string }{
	{"inJSON down", `code=502 calls=1 keys=0 logs=0 "{\"error\":\"pantry`, `code=502 calls=1 keys=0 logs=1 "{\"error\":\"`},
	{"inEvent down", `logs=1 "event: error\ndata: pantry`, `logs=1 "event: error\ndata: `},
	{"loggedText down", `logs=1 "no dish: pantry`, "code=503 calls=1 keys=0 logs=1"},
	{"throughHelper down", `logs=0 "no dish: pantry`, `code=502 calls=1 keys=0 logs=1 "no dish: `},
	{"throughHelperToo down", `logs=0 "no dish: wine: pantry`, `code=502 calls=1 keys=0 logs=1 "no dish: `},
	{"keepsPublic down", `logs=0 "pantry`, "code=503 calls=1 keys=0 logs=1"},
	{"keepsPublic empty", "closed today", `"closed today\n"`},
	{"loggedBody down", `"{\"error\":\"pantry`, `logs=1 "{\"error\":\"`},
	{"cuts down", `"pantry`, "code=502 calls=1 keys=0 logs=1"},
	{"audits down", `"pantry`, "audited true"},
	{"showsKey down", "logs=1", "logs=0"},
	{"constant500 down", "code=500", "code=404"},
	{"asserts down", "code=200", "code=404"},
	{"hides down", "code=200", "code=404"},
	{"ownWords busy", "code=429", "wait"},
	{"ownWords refusing", "wait", "wait"},
	{"advises busy", "give up", "wait"},
	{"advises down", "give up", "come back"},
	{"advises refusing", "give up", "call us"},
	{"switches busy", "give up", "wait"},
	{"inHelper refusing", "code=500 calls=3", "code=400 calls=1"},
	{"inHelper down", "code=500 calls=3", "code=503 calls=3"},
	{"atOnce refusing", "code=500 calls=2", "code=400 calls=1"},
	{"atOnce busy", "code=500 calls=2", "code=429 calls=2"},
	{"secondCall refusing", "calls=2", "calls=1"},
	{"secondCall down", "calls=2", "calls=2"},
	{"fallsBack refusing", "code=200 calls=3", "code=200 calls=1"},
	{"newKeys down", "calls=3 keys=3", "calls=3 keys=1"},
	{"firstPart empty", "code=0", "code=500"},
	{"named empty", "calls=1", "code=500"},
	{"onlyLogs down", "code=200", "code=503"},
	{"neverReads down", "code=200", "code=503"},
	{"replaces down", "code=500", "code=503"},
	{"skips down", "code=200", "code=429"},
	{"relabels down", "code=500", "code=503"},
	{"rejects empty", "code=500", "code=400"},
	{"sdk busy", "code=500", "code=429"},
	{"http refusing", "code=500", "code=400"},
	{"givesUp refusing", "code=502 calls=3", "code=502 calls=1"},
	{"batch refusing", "code=200 calls=4", "code=200 calls=2"},
	{"batch refusing", "none", "none"},
	{"locks down", "code=200", "code=503"},
	{"isFree down", "true", "true"},
	{"hasOwnTimeout busy", "calls=2", "calls=2"},
	{"readsBack down", "code=200", "code=503"},
	{"ownFilter refusing", "calls=2", "calls=1"},
	{"joins down", "code=500", "code=503"},
	{"apologises empty", "calls=1", `code=502 calls=1 keys=0 logs=0 "sorry`},
	{"ownPredicate busy", "calls=2", "calls=2"},
	{"ownPredicate refusing", "calls=2", "calls=1"},
	{"ends down", "", "code=503"},
}

func TestFixesEndTheHarmAndKeepTheSuccess(t *testing.T) {
	onEveryRelease(t, func(s shell, version string) {
		scenarios := func(output string) map[string]string {
			return observations(regexp.MustCompile(`(?m)^\w`).ReplaceAllString(output, "observed $0"))
		}
		before := scenarios(s.run(1, "go", "run", ".").stdout)
		equal(s.T, "findings after the fixes", besideOldHandlers(s.commandFindings("-fix", "-unsafe", "-deprecated=false")), nil)
		s.run(0, "go", "vet", "./...")
		after := scenarios(s.run(0, "go", "run", ".").stdout)

		for i, harm := range harms {
			contains(s.T, harm.scenario, before[harm.scenario], harm.before)
			contains(s.T, harm.scenario+" after the fixes", after[harm.scenario], harm.after)
			if isLeak := i < 10; isLeak && strings.Contains(after[harm.scenario], "pantry") {
				s.Errorf("%s still leaks: %s", harm.scenario, after[harm.scenario])
			}
		}
		for scenario, was := range before {
			if strings.HasSuffix(scenario, " fine") {
				equal(s.T, scenario, after[scenario], was)
			}
		}
		if version == "v1.13.1" { // the old API fails on an empty answer itself
			contains(s.T, "named empty", before["named empty"], "code=0")
		}
	})
}

// besideOldHandlers leaves out the findings that only an upgrade of Genkit mends.
func besideOldHandlers(findings []string) (others []string) {
	for _, f := range findings {
		if !strings.HasSuffix(f, "upgrade Genkit with statuslint upgrade") {
			others = append(others, f)
		}
	}
	return others
}

// The patches show what the fixes write for the newest API, and for the poorest.
func TestFixesReadWell(t *testing.T) {
	for _, version := range []string{"v1.13.1", "v1.4.0"} {
		s := in(t, copyOf(t, "mends"))
		if version == "v1.4.0" {
			s.useGenkit(version)
		}
		patch := s.run(1, statuslint(t), "-diff", "-unsafe", "-deprecated=false").stdout
		linttest.Golden(t, filepath.Join(checkout, "testdata", "mends", version+".diff"), []byte(patch))
	}
}

func TestAdviceNamesOnlyWhatTheGenkitHas(t *testing.T) {
	onEveryRelease(t, func(s shell, _ string) { s.checkAdvice() })
	t.Run("v0.1.1", func(t *testing.T) {
		linttest.Slow(t)
		in(t, copyOf(t, "first")).checkAdvice()
	})
}

// checkAdvice looks up each name of Genkit's in the messages, the fixes and the pages.
func (s shell) checkAdvice() {
	var report struct {
		Findings []struct {
			Message string
			Fix     json.RawMessage
		}
	}
	must(s.T, json.Unmarshal([]byte(s.run(1, statuslint(s.T), "-latent", "-format=json").stdout), &report))
	var advice []string
	for _, f := range report.Findings {
		advice = append(advice, f.Message, string(f.Fix))
	}
	for _, a := range analyzers.All() {
		advice = append(advice, s.run(0, statuslint(s.T), "explain", a.Name).stdout)
	}
	advice = append(advice, s.run(0, statuslint(s.T), "flows").stdout) // hover shows such a table

	installed, err := genkit.ReadInstalled(strings.TrimSpace(s.run(0, "go", "list", "-m", "-f", "{{.Dir}}", "github.com/firebase/genkit/go").stdout))
	must(s.T, err)
	for _, text := range advice {
		if lacking := installed.Lacks(text); len(lacking) > 0 {
			s.Errorf("this Genkit has no %s:\n%s", lacking, text)
		}
	}
}

func TestLeaksAreMendedInEveryFramework(t *testing.T) {
	linttest.Slow(t)
	dir := filepath.Join(copyOf(t, "web"), "mends")
	before := observe(t, dir)
	in(t, dir).run(0, statuslint(t), "-fix", "-unsafe", ".")
	after := observe(t, dir)
	equal(t, "handlers", len(before), 8)
	for path, was := range before {
		message := map[bool]string{true: "internal error", false: "unavailable"}[path == "gin/panic"]
		contains(t, path, was, "the pantry")
		equal(t, path, after[path], strings.NewReplacer("the pantry at 10.0.0.7", message, "logged 0", "logged 1").Replace(was))
	}
}

func TestALeakIsLoggedWithThePackagesLibrary(t *testing.T) {
	linttest.Slow(t)
	s := in(t, filepath.Join(copyOf(t, "web"), "loggers"))
	s.run(0, statuslint(t), "-fix", "-unsafe", "./...")
	s.run(0, "go", "vet", "./...")
	for file, statement := range map[string]string{
		"byzap/byzap.go":         `s.log.Error("cook failed", zap.Error(err))`,
		"byzap/sugared.go":       `sugared.Errorw("cook failed", "order_id", orderID, "error", err)`,
		"bylogrus/bylogrus.go":   `logrus.WithError(err).Error("cook failed")`,
		"byzerolog/byzerolog.go": `log.Error().Err(err).Msg("cook failed")`,
		"bytag/bytag.go":         `fmt.Printf("[kitchen] cook failed (order id %v): %v\n", orderID, err)`,
	} {
		contains(t, file, read(t, s.dir, file), statement)
	}
}

// go vet, go fix and golangci-lint have one round, and do not check what they write.
func TestUnsafeFixesOfEveryDriverCompile(t *testing.T) {
	linttest.Slow(t)
	sources := snapshot(t, filepath.Join(checkout, "testdata", "mends"))
	for name, source := range sources {
		sources[name] = strings.ReplaceAll(source, "example.com/mends", "example.com/current")
	}
	delete(sources, "go.mod")
	delete(sources, "go.sum")
	inEveryDriver(t, sources, func(s shell, fix func(unsafe bool)) {
		had := len(s.commandFindings("-deprecated=false"))
		fix(true)
		s.run(0, "go", "vet", "./...")
		if has := len(s.commandFindings("-deprecated=false")); has > had/2 {
			s.Errorf("%d of %d findings are left", has, had)
		}
	})
}
