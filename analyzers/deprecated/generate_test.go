package deprecated_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/codes"
)

const (
	corePath   = `"github.com/firebase/genkit/go/core"`
	statusPath = `"github.com/firebase/genkit/go/core/status"`

	// mayRemain marks a generated call that need not have a safe fix.
	mayRemain = "/* may remain */"
)

// An importForm is one way in which a file can reach the two packages.
type importForm struct{ imports, core, declarations, lineEnd string }

var importForms = []importForm{
	{corePath, "core.", "", "\n"},
	{corePath, "core.", "", "\r\n"},
	{"old " + corePath, "old.", "", "\n"},
	{corePath, "core.", "status := 0; _ = status", "\n"},
	{corePath + "\n\tst " + statusPath, "core.", "_ = st.OK", "\n"},
	{corePath + "\n\t. " + statusPath, "core.", "_ = OK", "\n"},
}

// A generator writes calls of the old constructors.
type generator struct {
	*rand.Rand
	form importForm
	// remains is set when the current call may have no safe fix.
	remains bool
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// file returns a file whose init function prints count errors, numbered from first.
func (g *generator) file(first, count int) string {
	var calls strings.Builder
	for id := first; id < first+count; id++ {
		g.remains = false
		call, mark := g.call(), ""
		if g.remains {
			mark = mayRemain
		}
		fmt.Fprintf(&calls, "\t\tobserve.Print(%d, %s%s)\n", id, mark, call)
	}
	return strings.ReplaceAll(fmt.Sprintf(`package main

import (
	"errors"
	"fmt"
	"io"

	"example.com/migration/observe"
	%s
)

func init() {
	%s
	const shared, percent = "shared %%v", "5%% off"
	word, empty := "50%%d " + fmt.Sprint(errors.New("off")), ""
	set, unset := observe.Maybe(true, io.EOF), observe.Maybe(false, io.EOF)
	name, list := %sStatusFromHTTPCode(429), []any{word, set}
	_, _, _, _ = empty, unset, name, list
	if checked := observe.Maybe(true, observe.Path); checked != nil {
%s	}
}
`, g.form.imports, g.form.declarations, g.form.core, calls.String()), "\n", g.form.lineEnd)
}

func (g *generator) call() string {
	if g.IntN(3) > 0 {
		return fmt.Sprintf("%sNewError(%s, %s)", g.form.core, g.status(), g.formatAndOperands())
	}
	details := g.pick("nil", "nil", `map[string]any{"n": observe.Next()}`)
	return fmt.Sprintf("%sNewPublicError(%s, %s, %s)", g.form.core, g.status(), g.message(), details)
}

func (g *generator) status() string {
	s := codes.Status(1 + g.IntN(int(codes.StatusCount)-1)).String()
	switch g.IntN(30) {
	case 0:
		g.remains = true
		return g.pick(g.form.core+"OK", `"TEAPOT"`)
	case 1, 2, 3:
		name := g.pick("name", g.form.core+"StatusFromHTTPCode(400+observe.Next()%5)", g.form.core+"AsGenkitError(observe.Classified).Status")
		g.remains = strings.Contains(name, "Next") // the call may change an operand
		return name
	case 4, 5, 6:
		return g.pick(strconv.Quote(s), g.form.core+"StatusName("+strconv.Quote(s)+")", "("+g.form.core+s+")")
	}
	return g.form.core + s
}

func (g *generator) message() string {
	switch g.IntN(20) {
	case 0:
		g.remains = true
		return `""`
	case 1, 2, 3, 4, 5, 6, 7:
		return "fmt.Sprintf(" + g.formatAndOperands() + ")"
	case 8, 9, 10, 11:
		return g.pick("word", "percent", "set.Error()", `word + " and 9%"`, `"a\t" + word + percent + fmt.Sprint(observe.Next())`)
	}
	return g.spell(g.pick("no dish", "100% gone", "%v%%", "%"))
}

func (g *generator) formatAndOperands() string {
	switch g.IntN(40) {
	case 0:
		g.remains = true
		return `"%v %v", list...`
	case 1:
		return "shared, " + g.operand()
	case 2:
		return g.spell(g.pick("x %[1", "x %v %v", "x", "x %[3]v")) + ", " + g.operand()
	}

	format, operands := g.pick("x", "100%% é", "load:\n\t", `"a\b"`), []string{}
	for range g.IntN(4) {
		verb := g.pick("%v", "%v", "%v", "%v", "%s", "%s", "%w", "%q", "%+v", "%T", "%10v", "%*v", "%[1]v")
		if verb == "%w" && strings.Contains(format, "%w") {
			verb = "%v" // a join would make the fixes of all public errors unsafe
		}
		switch {
		case verb == "%*v":
			operands = append(operands, "6", g.operand())
		case verb != "%[1]v" || len(operands) == 0:
			operands = append(operands, g.operand())
		}
		format += " " + verb
	}
	// A format that is not constant may be empty, and a call may change another operand.
	prefix := g.pick("", "", "", "", "", "", "empty + ")
	g.remains = g.remains || prefix != "" || len(operands) > 1 && slices.Contains(operands, "observe.Next()")
	return strings.Join(append([]string{prefix + g.spell(format)}, operands...), ", ")
}

func (g *generator) operand() string {
	if g.IntN(25) == 0 {
		g.remains = true
		return g.pick("observe.Boxed", "observe.NextError()", `errors.New("made")`, "observe.Verbose{}")
	}
	return g.pick("checked", "checked", "checked", "set", "unset", "nil", "io.EOF", "any(set)", "word", "observe.Next()", "checked.Error()",
		"observe.Path", "observe.NilPointer", "observe.Classified", "observe.Public", "observe.Cancelled")
}

// spell writes text as one of the constant expressions that mean it.
func (g *generator) spell(text string) string {
	switch g.IntN(6) {
	case 0:
		return "`" + text + "`"
	case 1:
		return strings.NewReplacer("%", `\x25`, "v", `\u0076`).Replace(strconv.QuoteToASCII(text))
	case 2:
		runes := []rune(text)
		cut := g.IntN(len(runes) + 1)
		return fmt.Sprintf("(%q + %q)", string(runes[:cut]), string(runes[cut:]))
	}
	return strconv.Quote(text)
}
