package rpc

import (
	"go/ast"
	"slices"

	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/state"
)

// The details of the tracker's uses.
type (
	// Reply puts the text of Origins into Result, an error for an RPC's client.
	Reply struct{ Protocol models.Protocol }
	// Blame answers Origins with Result, an error with a code that blames the server.
	Blame struct{ Code codes.Status }
	// Read looks for a protocol's status in Origins.
	Read struct {
		Protocol models.Protocol
		Function string
	}
	// ContextComparison compares Origins with an error of package context.
	ContextComparison struct{ Name string }
)

func (Reply) Note() string             { return "its text goes into an RPC error here" }
func (Blame) Note() string             { return "it gets an RPC code here" }
func (Read) Note() string              { return "it is tested here" }
func (ContextComparison) Note() string { return "it is compared here" }

func (d Reply) IsAlike(other domain.Detail) bool { return other == domain.Detail(d) }
func (d Blame) IsAlike(other domain.Detail) bool { return other == domain.Detail(d) }

func init() {
	for _, detail := range []domain.Detail{Reply{}, Blame{}, Read{}, ContextComparison{}} {
		codec.Register(detail)
	}
}

func protocolTag(p models.Protocol) domain.TagKind {
	return domain.TagKind{Name: p.Failure(), Notable: true}
}

func codeTag(code codes.Status) domain.TagKind { return domain.TagKind{Name: code.GoName()} }

// MadeFor returns the protocol of an RPC error that the program makes itself.
func MadeFor(o *domain.Origin) models.Protocol {
	for _, tag := range o.Tags {
		if p := models.ProtocolOfFailure(tag.Kind.Name); p != models.NoProtocol {
			return p
		}
	}
	return models.NoProtocol
}

// ProtocolOf returns the protocol of an RPC error, whether the program makes it or a call fails with it.
func ProtocolOf(o *domain.Origin) models.Protocol {
	return max(MadeFor(o), models.ProtocolOfFailure(o.Provider))
}

// CodeOf returns the code of an RPC error that the program makes, if it is a constant.
func CodeOf(o *domain.Origin) (codes.Status, bool) {
	for code := range codes.StatusCount {
		if o.Has(codeTag(code)) {
			return code, true
		}
	}
	return codes.Unknown, false
}

// hasCode marks a gRPC status, which is not yet an error. The mark's name is that of its code.
var hasCode = domain.MarkKind{Name: "has an RPC code"}

// newError evaluates a call that takes a code, and then a message or a cause.
func (t *tracker) newError(c *event.Call, v *domain.Value) *domain.Value {
	if len(c.Args) < 2 {
		return v
	}
	code, isConstant := constantCode(c.Args[0])
	made := t.made(c, code, isConstant)
	text := t.Message(c, c.Args[1:]).Texts
	t.emit(c.Node, Reply{models.ProtocolOf(c.Func.Pkg())}, text, made)
	if isConstant && blamesServer(code) {
		t.emit(c.Node, Blame{code}, t.failureAtHand(text), made)
	}
	switch {
	case c.Model.Role == models.NewRPCStatus && isConstant:
		return v.Marked(domain.Mark{Kind: hasCode, Name: code.String()})
	case c.Model.Role == models.NewRPCStatus:
		return v
	case gotype.IsError(c.Args[1].Type):
		causes := domain.Filter(c.Args[1].Origins, func(o *domain.Origin) bool { return o.Kind() != domain.Plain })
		made.AddCauses(domain.Filter(c.Args[1].Origins, func(o *domain.Origin) bool { return o.MayMatchAny || o.Kind() != domain.Plain || o.ID() != "" }))
		if slices.ContainsFunc(causes, func(o *domain.Origin) bool { return o.May&domain.AnyStatus != 0 }) {
			made.Sure = 0 // to Genkit the cause speaks
		}
		v = v.WithOrigins(domain.AllOrigins([]*domain.Origin{made}, asCauses(causes)))
	default:
		v = v.WithOrigins([]*domain.Origin{made})
	}
	if isConstant && code != codes.OK {
		return v.WithNilness(domain.NotNil)
	}
	return v
}

// errorOfStatus evaluates status.New(code, message).Err().
func (t *tracker) errorOfStatus(c *event.Call, v *domain.Value) *domain.Value {
	marks := c.Receiver.MarksOf(hasCode)
	code, isConstant := codes.Unknown, false
	if len(marks) == 1 {
		code, isConstant = codes.ParseStatus(marks[0].Name)
	}
	return v.WithOrigins([]*domain.Origin{t.made(c, code, isConstant)})
}

func (t *tracker) made(c *event.Call, code codes.Status, isConstant bool) *domain.Origin {
	p := models.ProtocolOf(c.Func.Pkg())
	o := domain.NewOrigin(domain.Plain, domain.PlainClass, c.Name, t.Step(c.Node, c.Name+" makes a "+p.Failure()))
	o.AddTag(domain.Tag{Kind: protocolTag(p)})
	if isConstant {
		o.AddTag(domain.Tag{Kind: codeTag(code)})
	}
	return o
}

func constantCode(x source.Operand) (codes.Status, bool) {
	n, ok := x.Int()
	return codes.Status(n), ok && 0 <= n && n < int(codes.StatusCount)
}

func blamesServer(code codes.Status) bool { return code == codes.Internal || code == codes.Unknown }

// asCauses are errors inside an RPC error. Genkit still finds them, but they are not sure to decide anything.
func asCauses(origins []*domain.Origin) []*domain.Origin {
	return domain.NarrowOrigins(origins, domain.Narrowing{May: domain.AnyClass})
}

// failureAtHand returns the errors that a new one answers: those that it quotes, or
// that a condition has just found, or else the parameter of a translating function.
func (t *tracker) failureAtHand(quoted []*domain.Origin) []*domain.Origin {
	if errors := domain.Filter(quoted, (*domain.Origin).IsError); len(errors) > 0 {
		return errors
	}
	if failed := state.FirstFailed(t.Here().Tested()); failed != nil {
		return failed.Origins
	}
	if given := t.Here().ErrorArguments(); len(given) == 1 {
		return given[0].Origins
	}
	return nil
}

// Returning covers an RPC error that is made with no sight of the failure: in a variable, or by a helper that is not given it.
func (t *tracker) Returning(at ast.Node, x source.Operand) *domain.Value {
	if len(x.Origins) != 1 || MadeFor(x.Origins[0]) == models.NoProtocol {
		return x.Value
	}
	made := x.Origins[0]
	isGivenFailure := slices.ContainsFunc(x.Aliases, func(r domain.Ref) bool { return r.Relation != domain.SameError })
	isElsewhere := made.IsVariable || (len(made.Trail) > 1 && source.NodeOf(made.Trail[len(made.Trail)-1]) == at && !isGivenFailure)
	if code, ok := CodeOf(made); ok && blamesServer(code) && isElsewhere {
		if failed, _ := t.Here().Failure(); failed != nil {
			t.emit(at, Blame{code}, failed.Origins, made)
		}
	}
	return x.Value
}

// readStatus evaluates a function that gives an error's status or code, and perhaps whether it has one.
func (t *tracker) readStatus(c *event.Call) {
	if len(c.Args) != 1 {
		return
	}
	t.emit(c.Node, Read{models.ProtocolOf(c.Func.Pkg()), c.Name}, c.Args[0].Origins)
	if len(c.Results) == 2 {
		found, missed := domain.RPCErrorTest()
		c.Results[1] = &domain.Value{Inputs: c.Results[1].Inputs, Probe: domain.NewProbe(t.Here().SubjectsOf(c.Args[0]), domain.Either(found, missed)...)}
	}
}

// noteRequest gives a client's call the errors that it can fail with.
func (t *tracker) noteRequest(c *event.Call) {
	i := c.ErrorIndex()
	if i < 0 || c.Receiver == nil || c.Receiver.Type == nil || slices.ContainsFunc(c.Args, func(x source.Operand) bool { return gotype.ProducesErrors(x.Type) }) {
		return
	}
	p := models.CalledProtocol(c.Func, c.Receiver.Type)
	// A body that is read tells more, unless it is the generated one of a stream.
	if p == models.NoProtocol || (c.Summary != nil && len(c.Args) > 0) {
		return
	}
	failure := domain.NewOrigin(domain.Plain, domain.PlainClass, c.Name, t.Step(c.Node, c.Name+" can fail with a code that Genkit does not read"))
	failure.Provider = p.Failure()
	if p == models.GoogleAPI {
		failure.Narrowing = domain.Only(domain.PlainClass | domain.HTTPFailure)
	}
	origins := []*domain.Origin{failure}
	// gRPC turns a cancellation into a status of its own, and keeps no way back to it.
	if p != models.GRPC {
		cancelled := domain.NewOrigin(domain.Context, domain.AnyContext, c.Name, t.Step(c.Node, c.Name+" can fail with a cancellation or a deadline"))
		cancelled.Incidental = true
		origins = append(origins, cancelled)
	}
	c.Results[i] = c.Results[i].WithOrigins(origins)
}

func (t *tracker) emit(at ast.Node, detail domain.Detail, origins []*domain.Origin, result ...*domain.Origin) {
	t.Emit(&event.Use{Node: at, Use: domain.Use{Detail: detail, Origins: origins, Result: result}})
}
