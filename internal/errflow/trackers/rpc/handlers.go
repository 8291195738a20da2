package rpc

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// Return is the detail of a use by which Origins leave a function that could be a handler.
type Return struct {
	// IDs are those under which it may be registered.
	IDs []string
	// Likely is the protocol that it looks written for, if any.
	Likely models.Protocol
	Kind   domain.Handlers
}

func (Return) Note() string { return "it leaves the handler here" }

func init() { codec.Register(Return{}) }

// behind holds the handlers that an interceptor wraps, by what it calls to go on.
var behind = map[models.TypeRole]domain.Handlers{
	models.RPCNext: everyHandler, models.RPCNextUnary: domain.UnaryHandlers, models.RPCNextStream: domain.StreamHandlers,
}

const everyHandler = domain.UnaryHandlers | domain.StreamHandlers

// errorsOf stands for what an interceptor gets from the handlers behind it.
var errorsOf = map[domain.Handlers]domain.Symbol{
	everyHandler: "errors of RPC handlers", domain.UnaryHandlers: "errors of unary handlers", domain.StreamHandlers: "errors of stream handlers",
}

// calledRole returns the role of the type of a function value that is called, and that can fail.
func (t *tracker) calledRole(c *event.Call) models.TypeRole {
	if c.Func != nil || c.ErrorIndex() < 0 {
		return models.NoTypeRole
	}
	return models.TypeOf(t.Info.TypeOf(c.Syntax().Fun))
}

// noteCallOfNext evaluates the call with which a server's interceptor goes on.
func (t *tracker) noteCallOfNext(c *event.Call) {
	if handlers := behind[t.calledRole(c)]; handlers != 0 {
		o := domain.NewOrigin(domain.Unknown, domain.AnyError, c.Name, t.Step(c.Node, "the interceptor gets it from "+c.Name))
		o.Symbol = errorsOf[handlers]
		c.ChangeError(func(v *domain.Value) *domain.Value { return v.WithOrigins([]*domain.Origin{o}) })
	}
}

// Ended judges a function by its results, since a deferred function may have translated what it returned.
func (t *tracker) Ended(f *event.Function) []domain.Mark {
	var failures []*domain.Origin
	if i := f.ErrorIndex(); i >= 0 {
		failures = f.Results[i].Origins
	}
	var wrapped domain.Handlers
	for _, c := range f.Calls {
		wrapped |= behind[t.calledRole(c)]
	}
	switch {
	case wrapped != 0 || slices.ContainsFunc(f.Calls, func(c *event.Call) bool { return t.calledRole(c) == models.RPCInvoker }):
		passesAll := func(o *domain.Origin) bool {
			return o.Symbol == errorsOf[wrapped] && o.Sure&domain.AnyStatus == domain.AnyStatus
		}
		if slices.ContainsFunc(failures, passesAll) {
			wrapped = 0
		}
		classifies := func(o *domain.Origin) bool { return o.Made == domain.Classified && !o.AtRunTime }
		t.emitSetup(f.Syntax, domain.Intercept{Translates: wrapped, Classifies: slices.ContainsFunc(failures, classifies)})
	case f.ErrorIndex() >= 0 && models.IsRPCHandler(f.Signature):
		t.noteHandler(f, failures)
	}
	return nil
}

func (t *tracker) noteHandler(f *event.Function, failures []*domain.Origin) {
	detail := Return{IDs: []string{t.FunctionID(f.Self)}, Kind: domain.UnaryHandlers}
	if models.ServesStream(f.Signature) {
		detail.Kind = domain.StreamHandlers
	}
	if fn, ok := f.Self.Func.(*types.Func); ok && fn.Exported() && f.Signature.Recv() != nil {
		detail.IDs, detail.Likely = append(detail.IDs, shapeID(fn)), models.LikelyProtocol(f.Signature)
	}
	for e, failed := range f.Failures() {
		t.emitAnswer(e.Node(), failed.Origins)
	}
	for _, r := range f.Returns {
		returned := r.Results[f.ErrorIndex()].Origins
		t.emitAnswer(r.Stmt, returned)
		t.emit(r.Stmt, detail, domain.MapOrigins(returned, func(o *domain.Origin) *domain.Origin {
			i := slices.IndexFunc(failures, o.Same)
			if i < 0 || o.Kind() == domain.Plain || o.Param != 0 {
				return nil
			}
			return o.Narrow(domain.Narrowing{May: failures[i].May, Sure: failures[i].Sure})
		}))
	}
	// One error that may be anything stands for the many plain ones.
	matter := domain.Filter(failures, func(o *domain.Origin) bool { return o.Kind() != domain.Plain || o.Lossy })
	matter = append(slices.Clip(matter), domain.NewOrigin(domain.Plain, domain.PlainClass, "a handler"))
	t.Supply(errorsOf[detail.Kind], matter)
	t.Supply(errorsOf[everyHandler], matter)
}

func (t *tracker) emitAnswer(at ast.Node, origins []*domain.Origin) {
	t.emit(at, domain.Answer{Function: t.Declaration().Name}, origins)
}

// setup marks a use that is about no error.
var setup = domain.MarkKind{Name: "sets up RPCs"}

func (t *tracker) emitSetup(at ast.Node, detail domain.Detail) {
	t.Emit(event.MarkedUse(at, detail, domain.Mark{Kind: setup}))
}
