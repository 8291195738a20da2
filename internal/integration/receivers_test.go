package integration

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/statuslint/statuslint/internal/linttest"
)

// A cost is a sentence in the findings of one function of testdata/receivers, and what
// its receiver gets before and after the advice is followed. "*" ends a prefix.
type cost struct{ function, sentence, before, after string }

var (
	costsOnAnyGenkit = []cost{
		{"toClient", "clients get 500 instead of 404", "500 *", "404 *"},
		{"relabelledToClient", "clients get 503 instead of 404", "503 *", "404 *"},
		{"unknownToClient", "clients get 500 whatever went wrong", "500 *", "404 *"},
		{"rejectedToClient", "instead of 400", "500 *", "400 *"},
		{"toTest", "errors.As in hasStatus no longer recognises it", "false", "true"},
		{"rejectedToTest", "errors.As in hasStatus cannot recognise it", "false", "true"},
		{"rejectedToHandler", "the handler in rejectedToHandler cannot tell it from a failure of the server", "200 *errors.errorString", "200 *"},
		{"toLog", "errors.Is and errors.As cannot reach it", "false", "true"},
	}
	providerToClient = cost{"providerToClient", "clients get 500 whatever the provider said", "500 *", "429 *"}
	toToolsCaller    = cost{"toTool", "errors.Is no longer finds it in the error of the generate call", "false", "true"}
	// Where Genkit's errors cannot be unwrapped, %w in a tool brings its caller nothing.
	toToolAlone = cost{"toTool", "errors.Is and errors.As cannot reach it", "false", "false"}

	costsWithRecovery = []cost{
		{"toRetry", "Retry and Fallback misjudge it", "4", "1"},
		{"toMiddlewareReturn", "Retry and Fallback misjudge it", "4", "1"},
		{"providerToRecovery", "Retry repeats a 400 and Fallback ignores a 429", "4 calls, Fallback helps: false", "1 calls, Fallback helps: true"},
	}
	costsWithStatus = []cost{
		{"publicToClient", `clients read "internal" instead of its public message`, "500 internal", "500 we are mending it"},
		{"cancellationToClient", "clients get 500 instead of 499 or 504", "500 *", "499 *"},
		{"relabelledToNobody", "whoever asks for its status gets the new one", "FAILED_PRECONDITION", "OUT_OF_RANGE"},
		{"relabelledOutOfSight", "clients would get 409 instead of 404", "409", "404"},
	}
)

// TestMessagesTellTheTruthOfEveryReceiver runs each sentence of cost on three releases of Genkit.
func TestMessagesTellTheTruthOfEveryReceiver(t *testing.T) {
	for _, c := range []struct {
		name, version string
		without       []string
		costs         []cost
	}{
		{"v1.13.1", "", nil, slices.Concat(costsWithRecovery, costsWithStatus, []cost{toToolsCaller})},
		{"v1.13.1 without Retry", "", []string{"recovery.go"}, []cost{providerToClient}},
		{"v1.11.0", "v1.11.0", []string{"status.go"}, append(slices.Clip(costsWithRecovery), toToolsCaller)},
		{"v1.11.0 without Retry", "v1.11.0", []string{"status.go", "recovery.go"}, []cost{providerToClient}},
		{"v1.4.0", "v1.4.0", []string{"status.go", "recovery.go"}, []cost{providerToClient, toToolAlone}},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.without != nil {
				linttest.Slow(t)
			}
			s := in(t, copyOf(t, "receivers"))
			for _, name := range c.without {
				must(t, os.Remove(filepath.Join(s.dir, name)))
			}
			if c.version != "" {
				s.useGenkit(c.version)
			}
			s.checkCosts(slices.Concat(costsOnAnyGenkit, c.costs))
		})
	}
}

var mendable = regexp.MustCompile(`(?m)^.* // mend: `)

func (s shell) checkCosts(costs []cost) {
	findings := s.commandFindings("-deprecated=false", "-latent")
	before := observations(s.run(0, "go", "run", ".").stdout)
	sources := snapshot(s.T, s.dir)
	for name, source := range sources {
		files{name: mendable.ReplaceAllString(source, "")}.writeTo(s.T, s.dir)
	}
	equal(s.T, "findings once the advice is followed", besideOldHandlers(s.commandFindings("-deprecated=false", "-latent")), nil)
	after := observations(s.run(0, "go", "run", ".").stdout)

	for _, c := range costs {
		owner := strings.NewReplacer("providerToClient", "defineProvider", "providerToRecovery", "defineProvider").Replace(c.function)
		if !slices.ContainsFunc(findings, func(f string) bool { return functionOf(f, sources) == owner && strings.Contains(f, c.sentence) }) {
			s.Errorf("no finding in %s says %q:\n%s", owner, c.sentence, strings.Join(findings, "\n"))
		}
		was, is := before[c.function], after[c.function]
		if !fits(was, c.before) || !fits(is, c.after) || (c.before != c.after && was == is) {
			s.Errorf("%s: got %q and then %q, want %q and then %q", c.function, was, is, c.before, c.after)
		}
	}
	// No message may promise a tool's status to a client.
	if !fits(before["toToolsClient"], "500 *") || !fits(after["toToolsClient"], "500 *") {
		s.Errorf("a client of a failing tool got %q and then %q, want 500 both times", before["toToolsClient"], after["toToolsClient"])
	}
}

func fits(got, want string) bool {
	prefix, isPrefix := strings.CutSuffix(want, "*")
	return got == want || (isPrefix && strings.HasPrefix(got, prefix))
}

// functionOf names the function that holds a finding.
func functionOf(finding string, sources files) string {
	parts := strings.SplitN(finding, ":", 3)
	line, _ := strconv.Atoi(parts[1])
	above := strings.Join(strings.Split(sources[parts[0]], "\n")[:line], "\n")
	names := regexp.MustCompile(`(?m)^func (\w+)`).FindAllStringSubmatch(above, -1)
	return names[len(names)-1][1]
}
