package outcomes

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// This file finds the HTTP responses that a model or an embedder decodes with no look at their code.
//
//	resp, err := client.Do(request)
//	…
//	err = json.NewDecoder(resp.Body).Decode(&reply)

// UnreadCode is the use that gets such a response for a Provider, which is "model" or "embedder".
type UnreadCode struct {
	event.InPackage
	Provider string
}

// The marks of functions.
var (
	// passesUnread marks one that returns a response whose code it has not read.
	passesUnread = domain.MarkKind{Name: "returns an unread response"}
	// passesBody marks one that gives its caller what is in the body of such a response, which it gets at the mark's step.
	passesBody = domain.MarkKind{Name: "returns the body of an unread response"}
	// ignoresCode marks one that does not read the code of the response in the mark's Param.
	ignoresCode = domain.MarkKind{Name: "ignores a code"}
	// decodes marks one that decodes a parameter, and readsVerdict one that asks decoded data whether it tells of a failure.
	decodes, readsVerdict = domain.MarkKind{Name: "decodes"}, domain.MarkKind{Name: "reads a verdict"}
)

// A read is that of a field, or of an element with a constant key.
type read struct {
	place
	names []string
}

func (r read) isOfFramework() bool {
	return gotype.Named(r.x.Type) != nil && models.IsFrameworkCore(gotype.Named(r.x.Type).Obj().Pkg())
}

// noteRead keeps the reads that may tell how a request has ended, or that have the means to.
func (t *tracker) noteRead(at ast.Expr, x, key source.Operand) {
	r := read{place: place{t.Here(), at, x}}
	if field, ok := at.(*ast.SelectorExpr); ok {
		r.names = []string{field.Sel.Name}
	} else if key.Const != "" {
		r.names = key.Phrases
	}
	if slices.ContainsFunc(r.names, guess.IsVerdict) || slices.ContainsFunc(r.names, guess.IsFinishReason) || reasonIn(x.Type, 0) != "" {
		t.reads = append(t.reads, r)
	}
}

// readsIn lists those of a function and of its literals.
func (t *tracker) readsIn(f *event.Function) []read {
	return domain.Filter(t.reads, func(r read) bool { return source.Within(r.node.Pos(), f.Syntax) })
}

// endCodes records the unread responses of a model or an embedder. Of any other function it tells its callers.
func (t *tracker) endCodes(f *event.Function) (marks []domain.Mark) {
	for i, param := range gotype.Parameters(f.Signature)[:f.Count] {
		number := f.Base + 1 + i
		is := reply{t, f, func(t *cond.Term) bool { return f.ParamOf(t) == number }}
		if models.HasRole(param.Type(), models.Response) && !is.isJudged() {
			marks = append(marks, domain.Mark{Kind: ignoresCode, Param: number})
		}
		if mayBeBody(param.Type()) && is.isDecoded() {
			marks = append(marks, domain.Mark{Kind: decodes})
		}
	}
	if t.readsVerdict(f) {
		return append(marks, domain.Mark{Kind: readsVerdict})
	}
	for _, c := range f.Calls {
		sources := c.Marks(passesBody)
		if c.HasMark(passesUnread) || c.Model.Has(models.PrintsURL) && c.Gives(models.Response) && !t.mayHaveOwnTransport(c) {
			sources = []domain.Mark{{Kind: passesBody}}
		}
		is := reply{t, f, func(t *cond.Term) bool { return t.Node() == c.Node }}
		if len(sources) == 0 || is.isJudged() {
			continue
		}
		m, provider := sources[0], models.ProviderOf(f.Signature)
		if source.NodeOf(m.Step) == nil {
			m.Step = t.Step(c.Node, "")
		}
		switch result := is.returnedAs(); {
		case models.HasRole(result, models.Response):
			marks = append(marks, domain.Mark{Kind: passesUnread})
		case provider != "" && (result != nil || is.isDecoded() && is.isLast(c)):
			t.Emit(event.NewUse(source.NodeOf(m.Step), UnreadCode{Provider: provider}, nil))
		case result != nil || is.isLast(c) && (is.isDecoded() || fillsParameter(c)):
			marks = append(marks, m)
		}
	}
	return marks
}

func mayBeBody(t types.Type) bool {
	return models.HasRole(t, models.Response) || gotype.IsText(t) || types.IsInterface(t) && gotype.HasMethod(t, "Read")
}

// fillsParameter reports whether a call may decode into what the caller of the function at hand has passed.
func fillsParameter(c *event.Call) bool {
	return c.HasMark(passesBody) && slices.ContainsFunc(c.Args, func(x source.Operand) bool {
		return x.HasMark(domain.ParamMark) && (gotype.IsAny(x.Type) || gotype.IsPointer(x.Type))
	})
}

// readsVerdict reports whether a function asks a body if the request has failed, as reply.Error != nil does.
func (t *tracker) readsVerdict(f *event.Function) bool {
	return slices.ContainsFunc(f.Calls, func(c *event.Call) bool { return c.HasMark(readsVerdict) && !c.Takes(models.Context) }) ||
		slices.ContainsFunc(t.readsIn(f), func(r read) bool {
			return slices.ContainsFunc(r.names, guess.IsVerdict) && !r.isOfFramework() && !models.IsStandardType(r.x.Type)
		})
}

// mayHaveOwnTransport reports whether a client may have a transport of this package, which can turn a code into an error.
func (t *tracker) mayHaveOwnTransport(c *event.Call) bool {
	return c.Receiver != nil && t.Here().Term(c.Receiver.Expr).Value != "net/http.DefaultClient" && slices.ContainsFunc(t.Types.Scope().Names(), func(name string) bool {
		declared, ok := t.Types.Scope().Lookup(name).(*types.TypeName)
		return ok && gotype.HasMethod(declared.Type(), "RoundTrip")
	})
}

// A reply is a response, or what comes of its body, in one function.
type reply struct {
	t  *tracker
	f  *event.Function
	is func(*cond.Term) bool
}

// isIn reports whether a term is made of the reply, and not just of another one that was asked for with it.
func (r reply) isIn(t *cond.Term) bool {
	enters := func(t *cond.Term) bool {
		c := r.f.CallOf(t)
		if t.Op != cond.Call || c == nil {
			return t.Kind != cond.Error || t.Op == cond.Call
		}
		return !asks(c) || slices.ContainsFunc(t.Args, func(arg *cond.Term) bool {
			return arg.Role == models.Response || arg.Op == cond.Field && arg.Args[0].Role == models.Response
		})
	}
	for part := range t.Parts(enters) {
		if r.is(part) && (part.Kind != cond.Error || part != t.Plain() && part.Op == cond.Call) {
			return true
		}
	}
	return false
}

// asks reports whether a call may make a request.
func asks(c *event.Call) bool {
	return c.Gives(models.Response) || c.HasMark(passesBody) || c.Takes(models.Context) && c.ErrorIndex() >= 0 && c.Func != nil
}

// isLast reports whether no request follows the one that gives the reply, which may then be a mere preparation.
func (r reply) isLast(request *event.Call) bool {
	return !slices.ContainsFunc(r.f.Calls, func(c *event.Call) bool {
		return c != request && request.At.Block.Dominates(c.At.Block) && r.f.Precedes(request.Node, c.Node) && asks(c) && !r.isIn(r.f.Term(c.Node))
	})
}

// isJudged reports whether the code of the response is read, or the response goes to someone who may read it.
func (r reply) isJudged() bool {
	isIt := func(x source.Operand, t *cond.Term) bool {
		return x.Is(models.Response) && (r.isIn(t) || t.Op == cond.Shared || t.Op == cond.Captured)
	}
	for s := range r.f.Sinks() {
		isIgnored := func(m domain.Mark) bool { return m.Param == s.Call.Summary.Base+1+s.Index }
		if s.Return == nil && isIt(s.Operand, s.Term) && (s.Call == nil || !slices.ContainsFunc(s.Call.Marks(ignoresCode), isIgnored)) {
			return true
		}
	}
	return slices.ContainsFunc(r.t.readsIn(r.f), func(read read) bool { return isIt(read.x, read.at.Term(read.x.Expr)) })
}

func (r reply) isDecoded() bool {
	return slices.ContainsFunc(r.f.Calls, func(c *event.Call) bool {
		return (c.Parses() && c.ErrorIndex() >= 0 || c.HasMark(decodes)) && slices.ContainsFunc(c.Operands(), func(x source.Operand) bool { return r.isIn(r.f.Term(x.Expr)) })
	})
}

// returnedAs returns the type of the function's first result if that can be made of the reply, and otherwise nil.
func (r reply) returnedAs() types.Type {
	if r.f.Signature.Results().Len() == 0 || r.f.ErrorIndex() == 0 || !slices.ContainsFunc(r.f.Returns, func(ret *event.Return) bool { return r.isIn(ret.Term(0)) }) {
		return nil
	}
	return r.f.Signature.Results().At(0).Type()
}
