package rpc

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// Return is the detail of a use by which Origins leave a function that could be a handler.
type Return struct {
	// IDs are those under which it may be registered.
	IDs []string
	// Likely is the protocol that it looks written for, if any.
	Likely models.Protocol
}

func (Return) Note() string { return "it leaves the handler here" }

func init() { codec.Register(Return{}) }

// handlerErrors stands for what an interceptor gets from the handler behind it.
const handlerErrors domain.Symbol = "errors of RPC handlers"

// A function is what the tracker knows of a function or a function literal.
type function struct {
	isHandler bool
	returns   []returned
	// callsHandler and callsServer are whether it runs the next step, as a server's or a client's interceptor does.
	callsHandler, callsServer bool
}

type returned struct {
	at      ast.Node
	origins []*domain.Origin
}

func (t *tracker) function() *function {
	frame := t.in.Frame
	if t.functions[frame] == nil {
		if t.functions == nil {
			t.functions = map[*interpreter.Frame]*function{}
		}
		t.functions[frame] = &function{isHandler: frame.Signature != nil && models.IsRPCHandler(frame.Signature)}
	}
	return t.functions[frame]
}

func (t *tracker) Stored(at ast.Node, _ []string, v *domain.Value) {
	if _, isReturn := at.(*ast.ReturnStmt); isReturn && len(v.Origins) > 0 && t.function().isHandler {
		t.function().returns = append(t.function().returns, returned{at, v.Origins})
	}
}

// noteCallOfNext evaluates the call with which an interceptor goes on.
func (t *tracker) noteCallOfNext(c *interpreter.Call, results []*domain.Value) {
	i := c.ErrorIndex()
	if c.Func != nil || i < 0 {
		return
	}
	switch models.TypeOf(t.in.Info.TypeOf(c.Syntax().Fun)) {
	case models.RPCInvoker:
		t.function().callsServer = true
	case models.RPCNext:
		t.function().callsHandler = true
		o := domain.NewOrigin(domain.Unknown, domain.AnyError, c.Name, t.in.Step(c.Node, "the interceptor gets it from "+c.Name))
		o.Symbol = handlerErrors
		results[i] = results[i].WithOrigins([]*domain.Origin{o})
	}
}

// Ended judges a function by its results, since a deferred function may have translated what it returned.
func (t *tracker) Ended() {
	f, frame := t.functions[t.in.Frame], t.in.Frame
	if f == nil {
		return
	}
	var failures []*domain.Origin
	if i := gotype.ErrorIndex(frame.Signature.Results()); i >= 0 {
		failures = frame.Results[i].Origins
	}
	switch {
	case f.callsHandler || f.callsServer:
		passesAll := func(o *domain.Origin) bool {
			return o.Symbol == handlerErrors && o.Sure&domain.AnyStatus == domain.AnyStatus
		}
		classifies := func(o *domain.Origin) bool { return o.Made == domain.Classified && !o.AtRunTime }
		t.emitSetup(frame.Syntax, domain.Intercept{
			Translates: f.callsHandler && !slices.ContainsFunc(failures, passesAll), Classifies: slices.ContainsFunc(failures, classifies),
		})
	case f.isHandler:
		t.noteReturns(f, failures)
	}
}

func (t *tracker) noteReturns(f *function, failures []*domain.Origin) {
	frame := t.in.Frame
	detail := Return{IDs: []string{t.in.FunctionID(&domain.Callee{Literal: frame.Syntax.Pos()})}}
	if decl, ok := frame.Syntax.(*ast.FuncDecl); ok {
		fn := t.in.Info.Defs[decl.Name].(*types.Func)
		detail.IDs = []string{t.in.FunctionID(&domain.Callee{Func: fn})}
		if fn.Exported() && decl.Recv != nil {
			detail.IDs, detail.Likely = append(detail.IDs, shapeID(fn)), models.LikelyProtocol(frame.Signature)
		}
	}
	for _, r := range f.returns {
		t.emitAnswer(r.at, r.origins)
		t.emit(r.at, detail, domain.MapOrigins(r.origins, func(o *domain.Origin) *domain.Origin {
			i := slices.IndexFunc(failures, o.Same)
			if i < 0 || o.Kind() == domain.Plain || o.Param != 0 {
				return nil
			}
			return o.Narrow(domain.Narrowing{May: failures[i].May, Sure: failures[i].Sure})
		}))
	}
	// One error that may be anything stands for the many plain ones.
	matter := domain.Filter(failures, func(o *domain.Origin) bool { return o.Kind() != domain.Plain || o.Lossy })
	t.in.Supply(handlerErrors, append(slices.Clip(matter), domain.NewOrigin(domain.Plain, domain.PlainClass, "a handler")))
}

func (t *tracker) emitAnswer(at ast.Node, origins []*domain.Origin) {
	t.emit(at, domain.Answer{Function: t.in.Declaration().Name}, origins)
}

// setup marks a use that is about no error.
var setup = domain.MarkKind{Name: "sets up RPCs"}

func (t *tracker) emitSetup(at ast.Node, detail domain.Detail) {
	t.in.Emit(&interpreter.Use{Node: at, Use: domain.Use{Detail: detail, Marks: []domain.Mark{{Kind: setup}}}}, 0)
}
