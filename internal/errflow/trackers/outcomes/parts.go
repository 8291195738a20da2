package outcomes

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/state"
)

// This file finds the parts of a model's answer that are taken without a look at how many there are.
//
//	return resp.Message.Content[0].Text

// Pick is the use that takes a part of an answer, and panics unless that has as many as it Needs.
type Pick struct{ Needs int }

func (Pick) Note() string                       { return "a part is taken here" }
func (p Pick) IsAlike(other domain.Detail) bool { return other == domain.Detail(p) }

func init() { codec.Register(Pick{}) }

var (
	// answered marks a model's response or chunk, its message and its parts, and partOfParam those of a parameter.
	answered    = domain.MarkKind{Name: "answered", Spread: domain.UntilReturn}
	partOfParam = domain.MarkKind{Name: "part of a parameter", Spread: domain.UntilReturn}
	// passesAnswer marks a function that returns an answer unexamined, as the result in the mark's Param.
	passesAnswer = domain.MarkKind{Name: "returns an answer"}
	// passesParts marks one whose first result is the message or the parts of the parameter in the mark's Param.
	passesParts = domain.MarkKind{Name: "returns the parts of a parameter"}
	// examinesParts marks one that may find out whether a parameter has parts.
	examinesParts = domain.MarkKind{Name: "examines parts"}
	// asksForData marks an option that has the answer parsed, and asksForText a prompt that is defined with none.
	asksForData = domain.MarkKind{Name: "asks for data", Spread: domain.IntoElements}
	asksForText = domain.MarkKind{Name: "asks for text"}
)

// A place is where code uses something that holds parts.
type place struct {
	at   state.Point
	node ast.Node
	x    source.Operand
}

// A pick is a place that takes a part, itself or through a helper.
type pick struct {
	place
	Pick
	helper domain.Helper
}

// answer marks a value as what a model has answered at a node.
func (t *tracker) answer(at ast.Node, name string, v *domain.Value) *domain.Value {
	if t.answers == nil {
		t.answers = map[ast.Node]*cond.Func{}
	}
	t.answers[at] = t.Here().Func
	return v.Marked(domain.Mark{Kind: answered, Name: name, Step: t.Step(at, name+" can have no parts, with no error")})
}

func (t *tracker) noteAnswers(c *event.Call) {
	passed := c.Marks(passesAnswer)
	switch {
	case c.Func != nil && models.AsksForData(c.Func) && (len(c.Args) == 0 || c.Args[0].Const != strconv.Quote(models.TextFormat)):
		c.Results[0] = c.Results[0].Marked(domain.Mark{Kind: asksForData})
	case c.Func != nil && models.DefinesPrompt(c.Func) && !getsDataOption(c):
		c.Results[0] = c.Results[0].Marked(domain.Mark{Kind: asksForText})
	case c.Model.Role == models.RunStep && len(c.Args) > 0:
		passed = c.Args[len(c.Args)-1].MarksOf(passesAnswer)
	case runsModel(c):
		passed = []domain.Mark{{}}
	case c.Model.Role == models.RunAction:
		return // whatever its body says
	}
	for _, m := range passed {
		if isParsed(c) {
			break
		}
		c.Results[m.Param] = t.answer(c.Node, "the answer of "+c.Name, c.Results[m.Param])
	}
	for _, m := range c.Marks(passesParts) {
		c.Results[0] = c.Results[0].Marked(sourcesOf(c.Argument(m.Param))...)
	}
}

// runsModel reports whether a call gives a model's response whatever that holds. A flow may have examined it.
func runsModel(c *event.Call) bool {
	if !models.AnswersAsModel(c.Signature) || c.Receiver != nil && c.Receiver.Is(models.Flow) {
		return false
	}
	isNext := c.Func == nil && c.Value.HasMark(domain.ParamMark) && models.IsModelFunction(c.Signature)
	return c.Model.Role == models.RunAction || isNext
}

// isParsed reports whether Genkit may parse the answer of a call, and so fail on an empty one.
// Since it has partial responses, it does not parse one that has ended abnormally.
func isParsed(c *event.Call) bool {
	if c.Gives(models.ModelResponse) && models.HasPartialResponses(c.Signature.Results().At(0).Type()) {
		return false
	}
	return getsDataOption(c) || c.Receiver != nil && models.IsPrompt(c.Receiver.Type) && !c.Receiver.HasMark(asksForText)
}

func getsDataOption(c *event.Call) bool {
	return slices.ContainsFunc(c.Args, func(x source.Operand) bool { return x.HasMark(asksForData) })
}

// sourcesOf returns the marks that tell which answers or parameters x is a part of.
func sourcesOf(x source.Operand) (marks []domain.Mark) {
	if !x.HasMark(answered, partOfParam, domain.ParamMark) || !models.HoldsParts(x.Type) {
		return nil
	}
	for _, m := range x.MarksOf(answered, partOfParam, domain.ParamMark) {
		if m.Kind == domain.ParamMark {
			m.Kind = partOfParam
		}
		marks = append(marks, m)
	}
	return marks
}

// readParts follows an answer to its message and its parts, and notes the picks from those.
func (t *tracker) readParts(at ast.Expr, x, key source.Operand, v *domain.Value) *domain.Value {
	here := t.Here()
	switch {
	case key.Expr != nil:
		if len(sourcesOf(x)) > 0 {
			t.notePick(pick{place: place{here, at, x}, Pick: Pick{needs(here.Term(x.Expr), here.Term(key.Expr))}})
		}
	case !models.HoldsParts(t.Info.TypeOf(at)) || here.Term(at).Plain().Op != cond.Field: // or it has been assigned
	case models.IsStreamValue(x.Type):
		return t.answer(at, "a streamed answer", v)
	default:
		return v.Marked(sourcesOf(x)...)
	}
	return v
}

// needs returns how many parts there must be for parts[1] or parts[len(parts)-1]. For any other key it is 0.
func needs(parts, key *cond.Term) int {
	if key = key.Plain(); key.Token == token.SUB && key.Args[0].Plain().IsLength() && key.Args[0].Plain().Args[0].Is(parts) {
		n, _ := strconv.Atoi(key.Args[1].Value)
		return n
	}
	if n, err := strconv.Atoi(key.Value); err == nil {
		return n + 1
	}
	return 0
}

// notePick keeps the latest view of each pick.
func (t *tracker) notePick(p pick) {
	t.picks = slices.DeleteFunc(t.picks, func(old pick) bool { return old.node == p.node && old.x.Expr == p.x.Expr && old.Pick == p.Pick })
	if p.Needs > 0 && len(sourcesOf(p.x)) > 0 {
		t.picks = append(t.picks, p)
	}
}

// endParts records the function's unguarded picks, and returns what it does with answers for its callers.
func (t *tracker) endParts(f *event.Function) (marks []domain.Mark) {
	for _, p := range t.picks {
		if p.at.Frame != f.Frame {
			continue
		}
		for _, m := range t.unexamined(f, p.place, p.Needs) {
			if m.Kind == partOfParam {
				m.Kind = domain.ParamMark
			}
			// A chunk can have no parts either, as the last of Ollama's does.
			if m.Param == f.Base+f.Count && models.IsStreamCallback(f.Signature) {
				m = domain.Mark{Kind: answered, Name: "a chunk", Step: t.Step(f.Syntax, "a model can stream a chunk with no parts")}
			}
			u := event.MarkedUse(p.node, p.Pick, m)
			u.Helper = p.helper
			t.Emit(u)
		}
	}
	for _, r := range f.Returns {
		for i, x := range r.Results {
			for _, m := range t.unexamined(f, place{r.At, r.Stmt, x}, 1) {
				if m.Kind == answered {
					marks = append(marks, domain.Mark{Kind: passesAnswer, Param: i})
				} else if i == 0 && m.Param > f.Base && !x.HasMark(domain.ParamMark) {
					marks = append(marks, domain.Mark{Kind: passesParts, Param: m.Param})
				}
			}
		}
	}
	for i, param := range gotype.Parameters(f.Signature)[:f.Count] {
		if models.HoldsParts(param.Type()) && (inquiry{f: f, mark: domain.Mark{Param: f.Base + 1 + i}}).isMadeAnywhere() {
			return append(marks, domain.Mark{Kind: examinesParts})
		}
	}
	return marks
}

// unexamined returns the sources of what is used at a place that may have too few parts there.
func (t *tracker) unexamined(f *event.Function, p place, needs int) []domain.Mark {
	return domain.Filter(sourcesOf(p.x), func(m domain.Mark) bool {
		// Another function may have examined what it has left in a field or a variable.
		isInSight := m.Kind != answered
		for around := f.Func; around != nil; around = around.Outer {
			isInSight = isInSight || t.answers[source.NodeOf(m.Step)] == around
		}
		return isInSight && inquiry{f, m, f.Term(p.x.Expr).Plain()}.mayLack(p, needs)
	})
}

// An inquiry asks what a function has found out about the parts of one answer.
type inquiry struct {
	f    *event.Function
	mark domain.Mark
	// holder is what is used of it, or nil.
	holder *cond.Term
}

// mayLack reports whether an answer with too few parts gets to a place. A test that is not understood is taken to keep it away.
func (q inquiry) mayLack(p place, needs int) bool {
	if q.holder.Op == cond.Call && q.holder.Name == "append" {
		return false
	}
	known := q.shortCircuits(p)
	for b := p.at.Block; b != nil; b = around(b.Func) {
		for _, e := range cond.TestsIn(b.Since(b.Func.Blocks[0])) {
			isDecided := slices.ContainsFunc(e.From.Succs, func(way *cond.Edge) bool { return way.Guards(b) })
			if e.Guards(b) {
				known = append(known, e.Fact())
			} else if !isDecided && e.From.Index < b.Index && e.Fact().HasAtom(q.tells) {
				return false
			}
		}
	}
	isVague := func(atom cond.Fact) bool { _, isExact := q.holdsFor(atom, 0); return !isExact && q.tells(atom) }
	mayHaveExamined := func(c *event.Call) bool { return c.Node != p.node && q.f.Precedes(c.Node, p.node) && q.isHandedTo(c) }
	if slices.ContainsFunc(known, func(f cond.Fact) bool { return f.HasAtom(isVague) }) ||
		slices.ContainsFunc(q.f.In(p.at.Block.Since(q.f.Blocks[0])).Calls, mayHaveExamined) {
		return false
	}
	for count := range min(needs, 8) {
		rulesOut := func(atom cond.Fact) bool { holds, isExact := q.holdsFor(atom, count); return isExact && !holds }
		if !slices.ContainsFunc(known, func(f cond.Fact) bool { return f.Implies(rulesOut) }) {
			return true
		}
	}
	return false
}

// around returns the block in which a function literal stands, or nil.
func around(f *cond.Func) *cond.Block {
	if f.Outer == nil {
		return nil
	}
	return f.Outer.BlockAt(f.Syntax.Pos())
}

// shortCircuits returns what the left sides of && and || have shown at a place.
func (q inquiry) shortCircuits(p place) (known []cond.Fact) {
	var terms []*cond.Term
	events := q.f.ByBlock[p.at.Block.Index]
	for s := range events.Sinks() {
		terms = append(terms, s.Term)
	}
	for _, s := range events.Stores {
		terms = append(terms, s.Term())
	}
	for _, e := range p.at.Block.Succs {
		terms = append(terms, e.Condition())
	}
	for part := range (&cond.Term{Args: terms}).Parts(nil) {
		isHere := func(t *cond.Term) bool { return t.Node() == p.node }
		if part.Op == cond.And && part.Args[1].Has(isHere) && !part.Args[0].Has(isHere) {
			known = append(known, cond.Fact{Term: part.Args[0], Holds: true})
		}
	}
	return known
}

// holdsFor evaluates a comparison of the number of parts.
func (q inquiry) holdsFor(atom cond.Fact, count int) (holds, isExact bool) {
	areParts := func(t *cond.Term) bool {
		t = t.Plain()
		return t.Op == cond.Field && t.Name == models.PartsField && q.isMadeFrom(t) || t.Is(q.holder) && !t.IsPointer
	}
	if x := (cond.Fact{Term: atom.Term, Holds: true}).Zero(); x != nil && areParts(x) {
		return atom.Holds == (count == 0), true
	}
	for part := range atom.Parts(nil) {
		if part.IsLength() && areParts(part.Args[0]) {
			return atom.HoldsFor(part, count)
		}
	}
	return false, false
}

// tells reports whether a simple condition may depend on whether there are parts, as resp.Text() != "" does.
func (q inquiry) tells(atom cond.Fact) bool {
	if x := (cond.Fact{Term: atom.Term, Holds: true}).Zero(); x != nil {
		x = x.Plain()
		if x.Role == models.ModelResponse || x.Op == cond.Field && x.Name == models.MessageField || x.IsPointer && q.holder != nil && x.Is(q.root()) {
			return false // resp.Message != nil
		}
	}
	return q.isMadeFrom(atom.Term)
}

// root returns the response, the chunk or the message that the holder is read from, or nil.
func (q inquiry) root() *cond.Term {
	root := q.holder
	for root != nil && root.Op == cond.Field && (root.Name == models.PartsField || root.Name == models.MessageField) {
		root = root.Args[0].Plain()
	}
	return root
}

// isMadeFrom reports whether a term is computed from the answer. It does not look behind an error.
func (q inquiry) isMadeFrom(t *cond.Term) bool {
	root := q.root()
	enters := func(t *cond.Term) bool {
		return t.Kind != cond.Error && (t.Op != cond.Field || !models.SaysNothingOfParts(t.Name))
	}
	for part := range t.Parts(enters) {
		isSource := part.Node() != nil && part.Node() == source.NodeOf(q.mark.Step) || q.mark.Param != 0 && q.f.ParamOf(part) == q.mark.Param
		if enters(part) && (isSource || root != nil && part.Is(root)) {
			return true
		}
	}
	return false
}

// isHandedTo reports whether a callee gets the answer, and may examine it.
func (q inquiry) isHandedTo(c *event.Call) bool {
	mayExamine := c.HasMark(examinesParts) && !c.HasFormula() || c.Summary == nil && !c.IsStandard() && !c.Logs()
	if !mayExamine || c.Func != nil && models.IsFrameworkCore(c.Func.Pkg()) {
		return false
	}
	return slices.ContainsFunc(c.Operands(), func(x source.Operand) bool {
		return !gotype.IsBasic(x.Type, types.IsInteger) && !x.IsError() && q.isMadeFrom(q.f.Term(x.Expr))
	})
}

// isMadeAnywhere reports whether the function may examine the answer.
func (q inquiry) isMadeAnywhere() bool {
	for e := range q.f.Tests() {
		if e.Fact().HasAtom(q.tells) {
			return true
		}
	}
	return slices.ContainsFunc(q.f.Calls, q.isHandedTo)
}
