package retries

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// This file tells whether two calls ask for the same. Each is spelled in one way, whatever variables and
// forwarding functions it goes through. "$2;" is a parameter, and "#7;" a term that is equal to itself alone.

// forwards marks a function that only returns the results of a call. The mark's Name has that spelled, a part on each line.
var forwards = domain.MarkKind{Name: "forwards"}

// maxSpelling bounds the bytes of a term, beyond which it is equal to itself alone.
const maxSpelling = 1000

var parameter = regexp.MustCompile(`\$\d+;`)

func spellParameter(number int) string { return fmt.Sprintf("$%d;", number) }

// spellCall returns the callee, and then the operand for each of its parameters.
// What the call earlier, which may be nil, has left in a variable whose address it got, counts for nothing.
func (f *function) spellCall(c, earlier *event.Call) []string {
	call := f.Term(c.Node).Plain()
	callee, operands := "", call.Args
	count := len(operands) // a function value, its arguments, and what it captures
	if c.Func != nil && len(operands) == len(c.Operands()) {
		callee, count = c.Func.Origin().FullName(), len(gotype.Parameters(c.Func.Signature()))
	}
	spelled := []string{callee}
	if c.Func != nil && c.Func.Signature().TypeParams().Len() > 0 {
		spelled[0] += " " + digest(types.TypeString(c.Signature.Results(), nil))
	}
	for i, operand := range operands {
		if operand = operand.Plain(); earlier != nil && operand.Op == cond.Filled && operand.Args[0].Plain().Node() == earlier.Node {
			if before := operand.Args[0].Plain().Args; i < len(before) {
				operand = before[i]
			}
		}
		text := "_"
		if !isIdle(c, i, operand) {
			text = f.spell(operand)
		}
		if i < count {
			spelled = append(spelled, text)
		} else {
			spelled[count] += "," + text
		}
	}
	if marks := c.Marks(forwards); len(marks) > 0 && callee != "" {
		return strings.Split(parameter.ReplaceAllStringFunc(marks[0].Name, func(param string) string {
			if n, _ := strconv.Atoi(param[1 : len(param)-1]); n < len(spelled) {
				return spelled[n]
			}
			return ""
		}), "\n")
	}
	return spelled
}

// isIdle reports whether an operand cannot change what a call asks for: a context, a delay, the name of a step,
// where to stream to, or a number that is only logged.
func isIdle(c *event.Call, index int, operand *cond.Term) bool {
	if c.Func == nil {
		index-- // the function value
	}
	if c.Func != nil && len(c.Args) == 1 && gotype.Signature(c.Args[0].Type) != nil && models.IsStreamCallback(gotype.Signature(c.Args[0].Type)) {
		return index == len(c.Operands())-1
	}
	return operand.Role == models.Context || c.Model.Role == models.RunStep && index < len(c.Args)-1 || operand.Role == models.Duration ||
		slices.ContainsFunc(c.Marks(ignores), func(m domain.Mark) bool { return index >= 0 && domain.Params(m.Param).Has(c.Summary.Base+1+index) })
}

func (f *function) spell(t *cond.Term) string {
	t = t.Plain()
	if _, ok := f.spellings[t]; !ok {
		f.spellings[t] = fmt.Sprintf("#%d;", len(f.spellings))
		if text := f.spellAnew(t); text != "" && len(text) <= maxSpelling {
			f.spellings[t] = text
		}
	}
	return f.spellings[t]
}

// spellAnew returns "" for a term that may have another value wherever it is computed again.
func (f *function) spellAnew(t *cond.Term) string {
	switch c := f.CallOf(t); t.Op {
	case cond.Const, cond.Global:
		return digest(t.Value)
	case cond.Param:
		if number := f.ParamOf(t); number != 0 {
			return spellParameter(number)
		}
		return ""
	case cond.Closure:
		return f.literals[t.Node()]
	case cond.Update:
		if guess.CountsAttempts(t.Name) {
			return f.spell(t.Args[0])
		}
	case cond.Call:
		if c != nil && isRepeatable(c) {
			return "(" + strings.Join(f.spellCall(c, nil), ",") + ")"
		}
		if c != nil || !slices.Contains([]string{"append", "len", "min", "max", "new"}, t.Name) {
			return ""
		}
	case cond.Field, cond.Index, cond.Literal, cond.Member, cond.Result, cond.Computed, cond.Not, cond.And, cond.Equal, cond.Less:
	default:
		return ""
	}
	parts := []string{fmt.Sprint(t.Op, t.Name, t.Index, int(t.Token))}
	for _, arg := range t.Args {
		parts = append(parts, f.spell(arg))
	}
	if literal, ok := t.Node().(*ast.CompositeLit); ok && f.Info.TypeOf(literal) != nil {
		// The term has neither the type nor the keys of a map.
		parts = append(parts, digest(types.TypeString(f.Info.TypeOf(literal), nil)))
		for _, element := range literal.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok && gotype.IsMap(f.Info.TypeOf(literal)) {
				parts = append(parts, f.spell(f.Term(pair.Key)))
			}
		}
	}
	return "(" + strings.Join(parts, ",") + ")"
}

// isRepeatable reports whether a call gives the same for the same operands, as one that makes an option or a request does.
func isRepeatable(c *event.Call) bool {
	switch {
	case isDraw(c) || c.Model.Role == models.GenerateValue || c.Receiver != nil && c.Receiver.Is(models.TextBuffer):
		return false
	case c.Model.Has(models.MakesRequest) || c.Model.IsPure() || c.Model.Role == models.Marshal:
		return true
	case c.Summary != nil:
		return c.Gives(models.Request) || !c.Takes(models.Context)
	}
	// Of code that is not read, only the constructors of a library count.
	return c.Func != nil && c.Receiver == nil && !c.IsStandard() && c.ErrorIndex() < 0 && len(c.Args) > 0
}

func digest(text string) string { return fmt.Sprintf("%.6x", sha256.Sum256([]byte(text))) }

// noteForwarding marks a function that is no more than another spelling of a call.
func (f *function) noteForwarding() {
	if f.ErrorIndex() < 0 || len(f.Blocks) > 1 || len(f.Returns) != 1 {
		return
	}
	call := f.Returns[0].Term(f.ErrorIndex()).Callee()
	c := f.CallOf(call)
	isApart := func(other *event.Call) bool {
		return !call.Has(func(t *cond.Term) bool { return t.Node() == other.Node })
	}
	if c == nil || c.Func == f.Self.Func || slices.ContainsFunc(f.Calls, isApart) || slices.ContainsFunc(f.Stores, changesState) {
		return
	}
	spelled := f.spellCall(c, nil)
	if text := strings.Join(spelled, "\n"); f.Outer != nil {
		f.literals[f.Syntax] = "(" + strings.Join(spelled, ",") + ")"
	} else if len(text) <= maxSpelling && !strings.Contains(text, "#") {
		f.add(domain.Mark{Kind: forwards, Name: text})
	}
}
