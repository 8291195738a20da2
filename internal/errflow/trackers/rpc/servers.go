package rpc

import (
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// unintercepted marks a server that is made with no interceptor, and an option that adds none.
var unintercepted = domain.MarkKind{Name: "has no interceptor"}

func addNoInterceptor(options []source.Operand) bool {
	return !slices.ContainsFunc(options, func(x source.Operand) bool { return !isUnintercepted(x) })
}

// isUnintercepted distrusts a list of options, to which others may have been appended.
func isUnintercepted(x source.Operand) bool {
	return x.HasMark(unintercepted) && !x.HasMark(intercepted) && gotype.Element(x.Type) == nil
}

// intercepted marks any other server, so that a variable which may hold either is not trusted.
var intercepted = domain.MarkKind{Name: "may have an interceptor"}

func withInterception(v *domain.Value, options []source.Operand) *domain.Value {
	if addNoInterceptor(options) {
		return v.Marked(domain.Mark{Kind: unintercepted})
	}
	return v.Marked(domain.Mark{Kind: intercepted})
}

// markOption evaluates a library's own option for a server, which may bundle others.
func markOption(c *event.Call) {
	isOption := func(t types.Type) bool { return models.TypeOf(t) == models.RPCServerOption }
	if len(c.Results) == 1 && models.ProtocolOf(c.Func.Pkg()) != models.NoProtocol && isOption(c.Signature.Results().At(0).Type()) {
		c.Results[0] = withInterception(c.Results[0], domain.Filter(c.Args, func(x source.Operand) bool { return isOption(x.Type) || isOption(gotype.Element(x.Type)) }))
	}
}

// noteRegistration records a call that hands a service or one handler to a server.
func (t *tracker) noteRegistration(c *event.Call) {
	p, index := models.RegisteredProtocol(c.Func)
	if p == models.NoProtocol || index >= len(c.Args) || t.isGenerated(c) {
		return
	}
	detail := domain.Register{Protocol: uint8(p), Handlers: t.handlersOf(c.Args[index])}
	if p == models.Connect {
		detail.Unintercepted = addNoInterceptor(c.Args[index+1:])
	} else {
		detail.Unintercepted = isUnintercepted(c.Operands()[0])
	}
	t.emitSetup(c.Node, detail)
}

// isGenerated reports whether a registration only passes on the service of the function around it, whose callers register it.
func (t *tracker) isGenerated(c *event.Call) bool {
	outer, ok := t.Info.Defs[t.Declaration()].(*types.Func)
	if !ok || c.Model.Role != models.RegisterRPC {
		return false
	}
	p, _ := models.RegisteredProtocol(outer)
	return p != models.NoProtocol
}

// handlersOf returns the IDs of a function, or of the handlers among the methods of a service.
func (t *tracker) handlersOf(service source.Operand) (ids []string) {
	if gotype.Signature(service.Type) != nil && service.Callee != nil {
		return []string{t.FunctionID(service.Callee)}
	}
	inside := service.Type
	if types.IsInterface(inside) && service.Concrete != nil {
		inside = service.Concrete
	}
	for selection := range types.NewMethodSet(inside).Methods() {
		switch method := selection.Obj().(*types.Func); {
		case !method.Exported() || !models.IsRPCHandler(method.Signature()):
		case types.IsInterface(method.Signature().Recv().Type()):
			ids = append(ids, shapeID(method))
		default:
			ids = append(ids, t.FunctionID(&domain.Callee{Func: method}))
		}
	}
	return ids
}

// shapeID stands for every method with this name and these parameters, where only an interface is registered.
func shapeID(method *types.Func) string {
	id := method.Name()
	for param := range method.Signature().Params().Variables() {
		id += " " + types.Unalias(param.Type()).String()
	}
	return id
}
