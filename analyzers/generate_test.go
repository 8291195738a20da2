package analyzers_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A generator writes a package of functions that have the mistakes which safe fixes mend.
type generator struct {
	*rand.Rand
	// These allow code that makes fixes unsafe.
	joins, formats, sharesDetails bool
	helpers                       strings.Builder
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// file returns a package with count functions for each check. Their names start with the check's.
func (g *generator) file(pkg string, count int) string {
	var functions, runs strings.Builder
	for i := range count {
		for _, kind := range []struct {
			check string
			body  func(name string) string
		}{{"wrapverb", g.flattening}, {"sentinel", g.comparisons}, {"deprecated", g.oldConstructor}} {
			name := fmt.Sprintf("%s_%s_%d", kind.check, pkg, i)
			fmt.Fprintf(&functions, "func %s(i int) (branch int, result error) {\nerr := input(i)\n_ = err\n%s\n}\n\n", name, kind.body(name))
			fmt.Fprintf(&runs, "trial.Run(%q, %[1]s)\n", name)
		}
	}
	input := "func input(i int) error { return trial.Input(i) }"
	if g.formats {
		input = `type loud struct{ error }
func (l loud) Format(s fmt.State, verb rune) { fmt.Fprintf(s, "%s as %c", l.Error(), verb) }
func input(i int) error { if i == 1 { return loud{io.EOF} }; return trial.Input(i) }`
	}
	return fmt.Sprintf(`package %s

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"

	"example.com/migration/trial"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/core/status"
)

var _, _, _, _, _, _ = context.Canceled, errors.New, fmt.Sprint, io.EOF, maps.Clone[map[int]int], status.OK
var _ core.Func[int, int]

type box struct{ err error }

func (b *box) reset() int { b.err = nil; return 0 }

%s

%s%s
func init() {
%s}
`, pkg, input, &functions, &g.helpers, &runs)
}

// flattening guards an error more or less well, turns it into text, and sends the result on.
func (g *generator) flattening(name string) string {
	subject := g.pick("err", "err", "err", "b.err")
	made := strings.ReplaceAll(g.pick(
		`fmt.Errorf("a: %v", @)`, `fmt.Errorf("a: %v", @)`, `fmt.Errorf("a: %s", @)`, `fmt.Errorf("a: %q", @)`,
		`fmt.Errorf("%d: %s", trial.Step("before"), @.Error())`, `fmt.Errorf("%v %d", @.Error(), b.reset())`,
		`errors.New("a: " + @.Error())`, `status.Errorf(status.ErrInternal, "a: %v", @)`,
	), "@", subject)

	routes := []string{"return 1, @", "return 1, @", "return 1, @", "return 1, @", "return 1, @", "e := @; return 1, e", `return 1, fmt.Errorf("b: %w", @)`, "result = @; return 1, result",
		"if errors.Is(@, status.ErrNotFound) { return 3, nil }", "if status.Of(@) == status.Aborted { return 4, nil }"}
	if g.joins {
		fmt.Fprintf(&g.helpers, "func %s_join(a, b error) error { return errors.Join(a, b) }\n", name)
		routes = append(routes,
			"return 1, errors.Join(@, trial.Input(9))",
			"all := []error{@}; return 1, errors.Join(append(all, trial.Input(9))...)",
			"c := make(chan error, 1); c <- @; return 1, errors.Join(<-c, trial.Input(9))",
			"out := new(error); *out = @; return 1, errors.Join(*out, trial.Input(9))",
			"var boxed any = @; return 1, errors.Join(boxed.(error), trial.Input(9))",
			"return 1, "+name+"_join(@, trial.Input(9))",
			`e := func() error { return @ }; return 1, fmt.Errorf("%w %w", e(), trial.Input(9))`,
			"defer func() { result = errors.Join(result, trial.Input(9)) }(); return 1, @")
	}
	use := g.pick("", "", "", "", "", "", "", "", `fmt.Sprint(i); `, "@ = input(i + 1); ", "b.reset(); ", "func() { @ = input(i + 1) }(); ", "p := &@; *p = nil; ") +
		strings.ReplaceAll(g.pick(routes...), "@", made)
	guarded := g.pick(
		"if @ != nil { $ }", "if @ != nil { $ }", "if @ != nil { $ }", "if @ != nil { $ }", "if @ != nil { $ }",
		"if @ == nil { return 0, nil }; if i >= 0 { $ }", "if @ != nil || i == 0 { $ }",
		"if i > 2 && !(@ == nil) { $ }", "if @ == nil { branch = 2 } else { $ }", "if @ == nil { branch = 2 }; if i >= 0 { $ }",
		"switch { case @ == nil: ; default: $ }", "switch { case i == 0: fallthrough; case @ != nil: $ }",
		"if errors.Is(@, io.EOF) { $ }", "if @ != nil { for n := range 2 { if n == 1 { $ }; @ = input(i + 1) } }")
	return "b := &box{err}\n_ = b\n" + strings.ReplaceAll(strings.ReplaceAll(guarded, "$", use), "@", subject) + "\nreturn branch, nil"
}

// comparisons takes a numbered branch for some errors, and branch 0 for the rest.
func (g *generator) comparisons(name string) string {
	targets := []string{"status.ErrNotFound", "status.ErrAborted", "trial.ErrGone", "trial.ErrClosed", "trial.ErrAlias", "io.EOF", "nil"}
	g.Shuffle(len(targets), func(i, j int) { targets[i], targets[j] = targets[j], targets[i] })
	targets = targets[:1+g.IntN(3)]

	var body strings.Builder
	if g.IntN(4) == 0 {
		for i, target := range targets {
			fmt.Fprintf(&body, "case %s: return %d, nil\n", target, i+1)
		}
		return "switch err {\n" + body.String() + "}\nreturn 0, nil"
	}
	for i, target := range targets {
		predicate := fmt.Sprintf("%s_is%d", name, i)
		test := g.pick("err == @", "err == @", "@ == err", "!(err != @)", "errors.Is(err, @)", predicate+"(err)", "input(i) == @")
		if strings.HasPrefix(test, predicate) {
			fmt.Fprintf(&g.helpers, "func %s(err error) bool { return err == %s }\n", predicate, target)
		}
		fmt.Fprintf(&body, "if %s { return %d, nil }\n", strings.ReplaceAll(test, "@", target), i+1)
	}
	return body.String() + "return 0, nil"
}

// oldConstructor makes an error with the old API, and then uses it.
func (g *generator) oldConstructor(name string) string {
	code := g.pick("core.NOT_FOUND", "core.ABORTED", "core.ABORTED", "core.StatusFromHTTPCode(400 + i)", `[]core.StatusName{"ABORTED", "OK", "TEAPOT"}[i%3]`)
	if g.IntN(3) == 0 {
		made := "core.NewPublicError(" + code + ", " + g.pick(`"no"`, `fmt.Sprintf("no %d", i)`, `"ab"[:i%2]`) + ", nil)"
		if g.joins {
			made = strings.ReplaceAll(g.pick("@", "errors.Join(@, trial.Input(8))"), "@", made)
		}
		return "return 0, " + made
	}
	uses := []string{"", "", `e.Details["k"] = i`, `if i > 3 { e.Details = map[string]any{} }; e.Details["k"] = i`, `d := e.Details; d["k"] = i`,
		`func(d map[string]any) { d["k"] = i }(e.Details)`, `maps.Copy(e.Details, map[string]any{"k": i})`, "branch = len(e.Details)",
		"if e.Details != nil { branch = 1 }", `_ = e.Details["stack"].(string)`, "branch = e.HTTPCode", `e.Status = "INTERNAL"; branch = e.HTTPCode`,
		"branch = (&core.GenkitError{Status: e.Status}).HTTPCode"}
	if g.sharesDetails {
		fmt.Fprintf(&g.helpers, "var %s_tag = func(e *core.GenkitError) { e.Details[\"k\"] = 1 }\n", name)
		uses = []string{"", name + "_tag(e)"}
	}
	operands := g.pick(`"x"`, `"x: %v", err`, `"x: %s", err`, `"%d %v", trial.Step("a"), input(trial.Step("b"))`, `"%q %d", b.err, b.reset()`)
	body := fmt.Sprintf("e := core.NewError(%s, %s)\n%s\nreturn branch, e", code, operands, g.pick(uses...))
	return "b := &box{err}\n_ = b\n" + g.pick("", "if err == nil { return 0, nil }\n") + body
}
