package integration

import (
	"fmt"
	"strconv"
	"testing"
)

// inEveryDriver runs a test with a function that applies the fixes of one driver, the unsafe ones too if asked.
func inEveryDriver(t *testing.T, content files, test func(s shell, fix func(unsafe bool))) {
	fixers := map[string]func(s shell, unsafe string){
		"command": func(s shell, unsafe string) { s.commandFindings("-fix", "-unsafe="+unsafe) },
		"golangci-lint": func(s shell, unsafe string) {
			s.configure("{unsafe: " + unsafe + "}")
			s.golangciFindings("--fix")
		},
	}
	for name := range vetFixers {
		fixers[name] = func(s shell, unsafe string) { s.vetFix(name, "-unsafe="+unsafe, "./...") }
	}
	for name, fixer := range fixers {
		t.Run(name, func(t *testing.T) {
			s := in(t, moduleWith(t, content))
			test(s, func(unsafe bool) { fixer(s, strconv.FormatBool(unsafe)) })
		})
	}
}

// The second error has two unsafe fixes that overlap, of reclassify and of deprecated.
func TestUnsafeFixesAreAppliedOnRequest(t *testing.T) {
	const source = `package a

import (
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/core/status"
)

var _ core.ActionContext

func IsMissing(err error) bool { return err == status.ErrNotFound }

func find() error { return status.Errorf(status.ErrNotFound, "no dish") }

func Cook(dish any) error {
	if err := find(); err != nil {
		return core.NewError(core.INTERNAL, "cook: %v, for %v", err, dish)
	}
	return nil
}
`
	inEveryDriver(t, files{"a/a.go": source}, func(s shell, fix func(bool)) {
		fix(false)
		equal(s.T, "a.go after the safe fixes", read(s.T, s.dir, "a/a.go"), source)
		fix(true)
		fix(true)
		contains(s.T, "a.go", read(s.T, s.dir, "a/a.go"), "return errors.Is(err, status.ErrNotFound)")
		contains(s.T, "a.go", read(s.T, s.dir, "a/a.go"), `return fmt.Errorf("cook: %w, for %v", err, dish)`)
		equal(s.T, "findings that are left", s.commandFindings(), nil)
	})
}

// The package that makes the error sees none of those that write to it.
func TestNoDriverLeavesAWriteToNilDetails(t *testing.T) {
	inEveryDriver(t, files{
		"store/store.go": `package store

import "github.com/firebase/genkit/go/core"

func Find() error { return core.NewError(core.NOT_FOUND, "no dish") }
`,
		"facts/facts.go": `package facts

import "github.com/firebase/genkit/go/core/status"

func Of(err error) map[string]any {
	e := status.Convert(err)
	return e.Details
}
`,
		"main.go": `package main

import (
	"errors"
	"fmt"

	"example.com/current/facts"
	"example.com/current/store"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/core/status"
)

func main() {
	found, converted, handedOn := store.Find(), store.Find(), store.Find()
	var e *status.Error
	if errors.As(found, &e) {
		e.Details["table"] = 1
	}
	core.AsGenkitError(converted).Details["table"] = 2
	facts.Of(handedOn)["table"] = 3
	for _, err := range []error{found, converted, handedOn} {
		fmt.Print(facts.Of(err)["table"])
	}
}
`,
	}, func(s shell, fix func(bool)) {
		fix(false)
		contains(s.T, "store.go", read(s.T, s.dir, "store/store.go"), "status.Errorf(")
		equal(s.T, "output", s.run(0, "go", "run", ".").stdout, "123")
		equal(s.T, "findings that are left", s.commandFindings(), nil)
	})
}

// The command keeps the map in the constructor. The other drivers cannot, and make it before the write.
func TestNoDriverLeavesAWriteToDetailsThatAreShown(t *testing.T) {
	inEveryDriver(t, files{
		"store/store.go": "package store\n\nimport \"github.com/firebase/genkit/go/core\"\n\nfunc Find() error { return core.NewError(core.NOT_FOUND, \"no dish\") }\n",
		"main.go": `package main

import (
	"fmt"

	"example.com/current/store"
	"github.com/firebase/genkit/go/core/status"
)

func main() {
	e := status.Convert(store.Find())
	details := e.Details
	details["table"] = 1
	fmt.Print(len(details) > 0)
}
`,
	}, func(s shell, fix func(bool)) {
		fix(false)
		equal(s.T, "output", s.run(0, "go", "run", ".").stdout, "true")
	})
}

func TestAFileOfAnotherBuildHoldsAFixBack(t *testing.T) {
	source := flattening("a", "")
	inEveryDriver(t, files{
		"a/a.go": source, "a/other.go": "//go:build other\n\npackage a\n\nvar _ = errors.Join(Find(), errBusy)\n",
		"b/b.go": flattening("b", ""), "b/other.go": "//go:build other\n\npackage b\n\nvar _ = errors.Join(errBusy)\n",
	}, func(s shell, fix func(bool)) {
		fix(false)
		equal(s.T, "a.go", read(s.T, s.dir, "a/a.go"), source)
		contains(s.T, "b.go", read(s.T, s.dir, "b/b.go"), "%w")
	})
}

func TestAnotherBuildMayGiveAFixAnotherError(t *testing.T) {
	const lookup = "//go:build %s\n\npackage a\n\nimport \"github.com/firebase/genkit/go/core/status\"\n\nfunc %s() error { return status.Errorf(status.ErrNotFound, \"no dish\") }\n"
	const source = "package a\n\nimport \"fmt\"\n\nfunc Find() error { if err := lookup(); err != nil { return fmt.Errorf(\"find: %v\", err) }; return nil }\n"
	for other, isSafe := range map[string]bool{"lookup": false, "search": true} {
		s := in(t, moduleWith(t, files{"a/a.go": source, "a/dev.go": fmt.Sprintf(lookup, "!prod", "lookup"), "a/prod.go": fmt.Sprintf(lookup, "prod", other)}))
		equal(t, "fixed beside another "+other, s.try(statuslint(t), "-diff").stdout != "", isSafe)
	}
}

func TestTestsAreReceiversOfAFix(t *testing.T) {
	const test = "package a_test\n\nimport (\n\t\"testing\"\n\n\t\"example.com/current/a\"\n\t\"github.com/stretchr/testify/require\"\n)\n\nfunc Test(t *testing.T) { require.%s }\n"
	for assertion, isSafe := range map[string]bool{"Error(t, a.Find())": true, "NotErrorIs(t, a.Find(), t.Context().Err())": false} {
		s := in(t, moduleWith(t, files{"a/a.go": flattening("a", ""), "a/a_test.go": fmt.Sprintf(test, assertion)})).with("GOFLAGS=-mod=mod")
		equal(t, "fixed beside "+assertion, s.try(statuslint(t), "-diff").stdout != "", isSafe)
		equal(t, "fixed with the tests unread", s.try(statuslint(t), "-diff", "-test=false").stdout, "")
	}
}

func TestAReplacedModuleMayServeAFlow(t *testing.T) {
	const main = `package main

import (
	"context"
	"errors"

	"example.com/host"
	"github.com/firebase/genkit/go/genkit"
)

func main() {
	g := genkit.Init(context.Background())
	genkit.DefineFlow(g, "greet", func(_ context.Context, name string) (string, error) {
		if name == "" {
			return "", errors.New("no name")
		}
		return name, nil
	})
	host.Start(g)
}
`
	const host = "package host\n\nimport \"github.com/firebase/genkit/go/genkit\"\n\nvar Mount func(any)\n\nfunc Start(g *genkit.Genkit) { %s }\n"
	for body, count := range map[string]int{"Mount(g)": 0, "Mount(genkit.ListFlows(g))": 1, "Mount(genkit.Handler(genkit.ListFlows(g)[0]))": 1} {
		s := in(t, moduleWith(t, files{"main.go": main, "host/go.mod": "module example.com/host\n\ngo 1.25\n", "host/host.go": fmt.Sprintf(host, body)}))
		s.run(0, "go", "mod", "edit", "-require=example.com/host@v1.0.0", "-replace=example.com/host=./host")
		equal(t, "findings where the module does "+body, len(s.commandFindings()), count)
	}
}
