package endpoints

import (
	"context"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/endpoints/machine"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/genkit"
)

// A failure is an error that a library has made. Its atom has its text, the place where it arises, and its causes as parts.
type failure struct {
	class class
	// id tells one variable or call of errors.New from another. For a status error it lists the sentinels that it matches.
	id string
	// status is OK if there is none. If it is not known, statusFrom says why.
	status     codes.Status
	statusFrom machine.Source
	// isOld marks a status error of the old API.
	isPublic, isOld bool
	// made is the call of core.NewError, and isHarmless whether its text holds only constants and what the request has brought.
	made       token.Pos
	isHarmless bool
	// cause names a foreign call or one of Genkit's own failures.
	cause string
	// typ is its type, where that is known, and pkg the package of a foreign call or variable.
	typ types.Type
	pkg *types.Package
	// wraps counts the errors around it that only add text.
	wraps int
}

// A class is a kind of failure.
type class uint8

const (
	plain        class = iota // its text is all, beside any causes
	foreign                   // of a call that has no body
	variable                  // of a library, such as io.EOF
	cancellation              // context.Canceled or context.DeadlineExceeded
	atRunTime                 // of a model or another action
	sentinel
	statusError
	userFacing // of core.NewPublicError
	httpError  // of a framework, with the code in its atom
)

func failureOf(a *atom) (f failure, ok bool) {
	f, ok = a.Object.(failure)
	return f, ok
}

// isOpaque reports whether an error can be one of any class.
func isOpaque(a *atom) bool {
	f, _ := failureOf(a)
	return a.Kind == machine.Unknown || f.class == atRunTime
}

func hasClass(wanted class) func(*atom) machine.Verdict {
	return func(a *atom) machine.Verdict {
		if isOpaque(a) {
			return machine.Maybe
		}
		f, ok := failureOf(a)
		return machine.VerdictOf(ok && f.class == wanted)
	}
}

// fail returns a failure for each of some texts.
func (c call) fail(f failure, texts value, causes ...value) value {
	return c.AsText(texts).Map(func(text *atom) value {
		f.isHarmless = f.made.IsValid() && text.From == machine.Request
		return c.New(machine.Traits{Kind: machine.Object, Object: f, Text: text.Text, From: machine.Elsewhere, At: c.At}, causes...)
	})
}

// errorVariable returns the value of a library's variable that holds an error.
func (l *library) errorVariable(v *types.Var) value {
	f, traits := failure{class: variable, id: gotype.ID(v), pkg: v.Pkg()}, machine.Traits{Kind: machine.Object, Text: Hole, From: machine.Elsewhere}
	if s, ok := models.ContextStatus(v); ok {
		f, traits.Text = cancelled(s), contextTexts[s]
	} else if code, text := httpErrorVariable(v); code != 0 {
		f.class, f.typ, traits.Int, traits.Text = httpError, v.Type(), code, text
	} else if s, ok := models.BaseSentinel(v); ok {
		f, traits.Text = baseSentinel(s), s.Label()
	} else if known := l.facts.Variable(v); known != nil && known.AsSentinel() != nil {
		o := known.AsSentinel()
		f, traits.Text = failure{class: sentinel, id: strings.Join(o.Matches, idSeparator), status: o.Sentinel.Status}, o.Sentinel.Label
	}
	traits.Object = f
	return l.New(traits)
}

const idSeparator = "\n"

func baseSentinel(s codes.Status) failure { return failure{class: sentinel, id: s.String(), status: s} }

var contextTexts = map[codes.Status]string{codes.Cancelled: context.Canceled.Error(), codes.DeadlineExceeded: context.DeadlineExceeded.Error()}

func cancelled(s codes.Status) failure {
	return failure{class: cancellation, id: s.String(), status: s, cause: map[codes.Status]string{codes.Cancelled: "a cancellation", codes.DeadlineExceeded: "a deadline"}[s]}
}

// Equal tells whether an object is the same as another value.
func (l *library) Equal(object, other *atom) machine.Verdict {
	a, isFailure := failureOf(object)
	b, isOtherFailure := failureOf(other)
	if a.class > b.class {
		a, b = b, a
	}
	switch m, isMethod := object.Object.(method); {
	case isMethod:
		l.testedMethods = appendNew(l.testedMethods, other.Text)
		return l.Machine.Equal(l.Text(m.method)[0], other)
	case !isFailure:
		return machine.VerdictOf(object == other)
	case !isOtherFailure:
		return machine.No
	case a.class == foreign && b.class == variable && l.mayYield(a.pkg, b.pkg), b.class == atRunTime && (a.class == variable || a.class == cancellation):
		return machine.Maybe
	}
	return machine.VerdictOf(a.id != "" && a.id == b.id && a.class == b.class)
}

// mayYield reports whether a call of one package, or with nil of any, can fail with an error that another declares.
func (l *library) mayYield(callee, declarer *types.Package) bool {
	if callee == nil || callee == declarer {
		return true
	}
	if models.IsStandard(callee) {
		reads := slices.ContainsFunc(callee.Imports(), func(pkg *types.Package) bool { return pkg.Path() == "io" }) || callee.Path() == "io"
		return slices.Contains(callee.Imports(), declarer) || reads && strings.HasPrefix(declarer.Path(), "net") // a request's body fails so
	}
	if l.imports[callee] == nil {
		l.imports[callee] = importsOf(callee)
	}
	return l.imports[callee][declarer]
}

// HasType tells whether an object has a type.
func (l *library) HasType(a *atom, t types.Type) machine.Verdict {
	f, isFailure := failureOf(a)
	named := gotype.Named(t)
	isOwn := named != nil && l.IsRead(l.code.Program.Package(named.Obj().Pkg()))
	switch {
	case !isFailure:
		return machine.VerdictOf(types.IsInterface(t) || !isOwn)
	case genkit.IsError(t):
		return hasClass(statusError)(a)
	case genkit.IsSentinel(t):
		return hasClass(sentinel)(a)
	case models.HasRole(t, models.PublicError):
		return hasClass(userFacing)(a)
	case types.AssignableTo(errorType, t):
		return machine.Yes
	case f.class == httpError:
		return machine.VerdictOf(typeName(t) == typeName(f.typ) || types.IsInterface(t) && types.AssignableTo(f.typ, t))
	case f.class != foreign && f.class != atRunTime && f.class != cancellation:
	case gotype.HasMethod(t, "Timeout") && !isOwn:
		return machine.Maybe
	case types.IsInterface(t) && f.class != cancellation && (f.pkg == nil || !models.IsStandard(f.pkg)):
		return machine.Maybe
	case named != nil && !isOwn && !isHTTPErrorType(t) && f.class != cancellation && l.mayYield(f.pkg, named.Obj().Pkg()):
		return machine.Maybe
	}
	return machine.No
}

var errorType = types.Universe.Lookup("error").Type()

// Boxed turns a literal of a library's error type into a failure.
func (l *library) Boxed(a *atom) value {
	fields := gotype.Struct(a.Type)
	if fields == nil || !a.Parts[0].Has(machine.Pointer) || !models.IsStatusError(a.Type) && !isHTTPErrorType(a.Type) {
		return value{a}
	}
	field := func(name string) value {
		for i := range fields.NumFields() {
			if fields.Field(i).Name() == name {
				return l.Load(l.FieldOf(machine.Path{}, a.Parts[0], fields, i)).Settled()
			}
		}
		return nil
	}
	c := call{Call: machine.Call{Machine: l.Machine, At: a.At}, l: l}
	if isHTTPErrorType(a.Type) {
		return c.newHTTPError(a.Type, field("Code"), field("Message"))
	}
	f := failure{class: statusError, isPublic: slices.Contains(field("Public"), l.Bool(true)[0])}
	if f.isOld = !f.isPublic; models.HasRole(a.Type, models.PublicError) {
		f = failure{class: userFacing, isPublic: true}
	}
	return c.classify(f, c.sentinelsOf(field("Status")), field("Message"))
}

// fieldOfFailure returns nil for a field that is not followed.
func (l *library) fieldOfFailure(f failure, a *atom, field *types.Var) value {
	switch name := field.Name(); {
	case f.class == foreign:
	case name == "Message":
		return l.messageOf(a)
	case name == "Status":
		return l.statusName(value{a})
	case name == "HTTPCode":
		return l.httpCode(l.statusName(value{a}))
	case name == "Public" && f.class != atRunTime:
		return l.Bool(f.isPublic)
	case name == "Code" && f.class == httpError:
		return l.codeOf(a)
	case gotype.IsError(field.Type()):
		return machine.Union(append(slices.Clip(a.Parts), l.Nil())[0])
	}
	return nil
}

// messageOf is the text that a failure was given.
func (l *library) messageOf(a *atom) value {
	return machine.Union(l.Text(a.Text), l.assigned(a, "Message")).Map(func(text *atom) value {
		message := text.Text
		if message != a.Text && strings.HasPrefix(message, a.Text) { // it is added to, and each round would add more
			message = strings.TrimSuffix(a.Text, Hole) + Hole
		}
		return l.New(machine.Traits{Kind: machine.Text, Text: message, From: machine.Elsewhere, At: a.At})
	})
}

// assigned returns what a field of an object holds, if the program has read or set it.
func (l *library) assigned(a *atom, field string) value {
	if l.members[member{a, field}] == nil {
		return nil
	}
	return l.AsText(l.Load(l.members[member{a, field}]).Settled())
}

// call evaluates the methods of the libraries' errors.
func (f failure) call(c call, a *atom) []outcome {
	switch c.name() {
	case "Error":
		return c.Return(c.errorText(value{a}))
	case "Unwrap":
		return c.Return(c.unwrap(value{a}))
	case "WithCause", "WithInternal", "SetInternal", "Wrap":
		if len(a.Parts) == 0 && len(c.Args) == 2 {
			return c.Return(c.New(a.Traits, c.Args[1]))
		}
		return c.Return(value{a})
	case "WithDetails", "SetType", "SetMeta":
		return c.Return(value{a})
	case "StatusCode":
		return c.Return(c.l.codeOf(a))
	}
	return nil
}
