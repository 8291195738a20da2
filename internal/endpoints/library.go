package endpoints

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/statuslint/statuslint/internal/endpoints/machine"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/genkit"
)

// The machine's types that every model uses.
type (
	value   = machine.Value
	atom    = machine.Atom
	outcome = machine.Outcome
)

// A library is the machine's for one program.
type library struct {
	*machine.Machine
	*Program
	api genkit.API
	// hasAskedRelease is whether anything has depended on api.
	hasAskedRelease bool

	routers map[any]*router
	members map[member]value
	// wraps marks the calls of core.NewError that may be given an error.
	wraps map[token.Pos]bool
	// isStatusRead marks the calls of models and other actions whose error is asked for its status.
	isStatusRead map[token.Pos]bool
	imports      map[*types.Package]map[*types.Package]bool

	// The rest is that of the latest round.
	routerList []*router
	// served holds the handlers that servers have been given.
	served    []*atom
	flows     []value
	endpoints []Endpoint
	limits    []Limit
	// testedMethods are those that the method of the request at hand has been compared with.
	testedMethods []string
}

func newLibrary(p *Program, api genkit.API) *library {
	l := &library{Program: p, api: api, routers: map[any]*router{}, members: map[member]value{}, wraps: map[token.Pos]bool{},
		isStatusRead: map[token.Pos]bool{}, imports: map[*types.Package]map[*types.Package]bool{}}
	l.Machine = machine.New(p.code, l)
	return l
}

func (l *library) release() genkit.API {
	l.hasAskedRelease = true
	return l.api
}

// setUp runs the program until it serves.
func (l *library) setUp(roots []*ssa.Function) {
	for _, r := range l.routerList {
		r.routes, r.uses = nil, nil
		clear(r.byPath)
	}
	l.served, l.flows, l.endpoints, l.limits = nil, nil, nil, nil
	for _, fn := range roots {
		l.Start(fn)
		l.noteLimit(fn.Pos(), fn.Name())
	}
}

func (l *library) noteLimit(at token.Pos, what string) {
	if l.Limit != "" {
		l.limits = appendNew(l.limits, Limit{l.position(at), what + " was not followed in full: " + l.Limit})
	}
}

func (l *library) position(at token.Pos) token.Position { return l.code.Program.Fset.Position(at) }

// A call is the machine's, with the model of its callee.
type call struct {
	machine.Call
	l     *library
	model models.Function
}

// A callable is an object that has methods, or that is a function.
type callable interface {
	// call returns nil if it has no model for the method.
	call(c call, self *atom) []outcome
}

// Call evaluates a call of an object, of a function that has a model, or of any other.
func (l *library) Call(mc machine.Call) (outcomes []outcome) {
	c := call{mc, l, l.declared.Of(mc.Func)}
	if c.Func == nil {
		return c.onObject(c.Value)
	}
	if c.Func.Signature().Recv() == nil || !c.Args[0].Has(machine.Object) {
		return c.byModel()
	}
	for _, receiver := range c.Args[0].NotNil() {
		c.Args = append([]value{{receiver}}, c.Args[1:]...)
		for _, o := range c.onObject(receiver) {
			outcomes = append(outcomes, o.Given(0, value{receiver}))
		}
	}
	return outcomes
}

func (c call) onObject(a *atom) []outcome {
	if object, ok := a.Object.(callable); ok {
		if outcomes := object.call(c, a); outcomes != nil {
			return outcomes
		}
	}
	return c.byModel()
}

func (c call) byModel() []outcome {
	if c.model.Role == models.Exit {
		return nil
	}
	for _, evaluate := range []func() []outcome{c.errorCall, c.statusCall, c.textCall, c.actionCall, c.routerCall, c.responseCall} {
		if outcomes := evaluate(); outcomes != nil {
			return outcomes
		}
	}
	return c.foreignCall()
}

// name is that of the callee alone, or "" for a function value.
func (c call) name() string {
	if c.Func == nil {
		return ""
	}
	return c.Func.Name()
}

// fullName is that of the callee, as in "net/http.ServeMux.Handle".
func (c call) fullName() string {
	if c.Func == nil || c.Func.Pkg() == nil {
		return ""
	}
	return models.FullName(c.Func)
}

// paramType is the type of an argument. A receiver is the first.
func (c call) paramType(i int) types.Type {
	params := c.Signature.Params()
	if i -= len(c.Args) - params.Len(); i >= 0 {
		return params.At(i).Type()
	}
	return receiverType(c.Func)
}

// An operand is an argument, or an element of the last if that is variadic.
type operand struct {
	value
	typ types.Type
}

func (c call) operands() (all []operand) {
	for i, arg := range c.Args {
		if i < len(c.Args)-1 || !c.Signature.Variadic() {
			all = append(all, operand{arg, c.paramType(i)})
			continue
		}
		elements, _ := c.Elements(arg)
		for _, element := range elements {
			all = append(all, operand{element, gotype.Element(c.paramType(i))})
		}
	}
	return all
}

// resultType is that of the first result, or nil.
func (c call) resultType() types.Type {
	if c.Signature.Results().Len() == 0 {
		return nil
	}
	return c.Signature.Results().At(0).Type()
}

// results returns the outcome in which each result is v, and any error is err.
func (c call) results(path machine.Path, v, err value) outcome {
	o := outcome{Path: path}
	for result := range c.Signature.Results().Variables() {
		if o.Results = append(o.Results, v); gotype.IsError(result.Type()) {
			o.Results[len(o.Results)-1] = err
		}
	}
	return o
}

func receiverType(fn *types.Func) types.Type {
	if fn == nil || fn.Signature().Recv() == nil {
		return nil
	}
	return fn.Signature().Recv().Type()
}

func isString(t types.Type) bool { return gotype.IsBasic(t, types.IsString) }

// typeName spells the named type that t is or points to as "net/http.Request", or is "".
func typeName(t types.Type) string {
	if named := gotype.Named(t); named != nil && named.Obj().Pkg() != nil {
		return gotype.ID(named.Obj())
	}
	return ""
}

// Global returns the value of a library's variable.
func (l *library) Global(g *ssa.Global) value {
	variable, ok := g.Object().(*types.Var)
	switch {
	case ok && gotype.IsError(variable.Type()):
		return l.errorVariable(variable)
	case ok && gotype.ID(variable) == "net/http.DefaultServeMux":
		return l.Object(l.defaultMux())
	}
	return l.Unknown(machine.Elsewhere)
}

// A member names the variable that is a field of an object.
type member struct {
	object *atom
	name   string
}

// Field returns a pointer to a field of an object.
func (l *library) Field(path machine.Path, a *atom, field *types.Var) value {
	var v value
	switch object := a.Object.(type) {
	case failure:
		v = l.fieldOfFailure(object, a, field)
	case request:
		v = l.fieldOfRequest(object, field)
	case writer:
		if x, _ := path.Exchange.(exchange); field.Name() == collectedErrors {
			return l.collected(a, x.hasCollected)
		}
		v = l.fieldOfWriter(object, field)
	case *router:
		v = l.Nil()
	}
	if v == nil {
		v = l.Unknown(machine.Elsewhere)
	}
	at := member{a, field.Name()}
	l.members[at] = l.Variable(at, field.Type(), v)
	return l.members[at]
}

// Stored notes the handler of an http.Server.
func (l *library) Stored(field *types.Var, v value) {
	if field.Name() == "Handler" && field.Pkg().Path() == "net/http" {
		l.serve(v)
	}
}
