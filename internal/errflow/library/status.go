package library

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strconv"

	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// statusCall evaluates a function that gives or examines a status, or returns nil.
func (l *Library) statusCall(c *event.Call) []*domain.Value {
	operands := c.Operands()
	if c.Model.Role == models.NoRole || len(operands) == 0 {
		return nil
	}
	x, last := operands[0], operands[len(operands)-1]
	v := &domain.Value{Inputs: x.Inputs}
	hasStatus := domain.Only(domain.AnyStatus | domain.AnyContext)
	switch c.Model.Role {
	case models.Errorf, models.PublicErrorf:
		v = l.construct(c, domain.StatusErrorf, 1, l.SentinelsOf(x))
	case models.NewError:
		style := domain.OldError
		if !gotype.HasMethod(c.Signature.Results().At(0).Type(), "Unwrap") {
			style = domain.OldTextError
		}
		v = l.construct(c, style, 1, l.SentinelsOf(x))
	case models.NewPublicError:
		v = l.construct(c, domain.OldPublicError, 1, l.SentinelsOf(x))
	case models.WithCause:
		v = l.withCause(x, last)
	case models.WithDetails:
		v = x.Value
	case models.Base, models.SentinelOf:
		v.Origins = l.usedSentinels(c, l.SentinelsOf(x))
	case models.NewSentinel, models.Subtype:
		v.Origins = l.usedSentinels(c, l.subtypes(c, x, last))
	case models.SentinelStatus:
		v = statusOfSentinel(x)
	case models.HTTPCode:
		v.Probe = httpCodeProbe(x.Probe)
	case models.FromHTTPCode:
		v = statusOfCode(x)
	case models.StatusOf:
		l.noteExamination(c, x, hasStatus)
		v.Probe = domain.NewProbe(l.SubjectsOf(x), domain.StatusCases(domain.AnyClass)...)
	case models.Classified:
		l.noteExamination(c, x, hasStatus)
		v.Probe = domain.NewProbe(l.SubjectsOf(x), domain.StatusCases(domain.AnyClass)...)
		ok := domain.NewProbe(l.SubjectsOf(x), domain.Either(hasStatus, domain.Except(hasStatus.May).Recognised())...)
		return []*domain.Value{v, {Inputs: x.Inputs, Probe: ok}}
	case models.Convert:
		l.noteExamination(c, x, hasStatus)
		v = l.sameError(x)
		v.Origins = domain.ChangeOrigins(v.Origins, func(o *domain.Origin) { o.MayBeConverted = true })
	case models.PublicMessage:
		l.noteExamination(c, x, hasStatus)
		return []*domain.Value{v, {Inputs: x.Inputs, Probe: l.publicProbe(x)}}
	default:
		return nil
	}
	return []*domain.Value{v}
}

// statusOfSentinel is the name of a sentinel's status. For a parameter, callers decide.
func statusOfSentinel(sentinel source.Operand) *domain.Value {
	v := &domain.Value{Inputs: sentinel.Inputs}
	for _, o := range sentinel.Origins {
		if o.Param != 0 {
			v.Texts = append(v.Texts, o.With(func(o *domain.Origin) { o.AsText = true }))
		}
		if s, ok := o.Status(); ok {
			v.Phrases = append(v.Phrases, s.String())
		}
	}
	return v
}

// SentinelsOf returns the sentinels that x, a sentinel, a status name or an HTTP code, stands for.
func (l *Library) SentinelsOf(x source.Operand) (sentinels []*domain.Origin) {
	if x.IsNil() {
		return []*domain.Origin{domain.BaseSentinel(codes.Internal)}
	}
	atRunTime := domain.NewOrigin(domain.Classified, domain.AnyStatus, "")
	atRunTime.Bare = true
	if gotype.IsBasic(x.Type, types.IsInteger) {
		if code, _ := x.Int(); code >= 400 && code < 600 {
			return []*domain.Origin{domain.BaseSentinel(codes.FromHTTPCode(code))}
		}
		if params := x.MarksOf(domain.ParamMark); len(params) == 1 {
			atRunTime.StatusParam = params[0].Param
		}
		return []*domain.Origin{atRunTime}
	}
	for _, o := range slices.Concat(x.Origins, domain.Filter(x.Texts, isNoData)) {
		switch {
		case o.Bare:
			sentinels = append(sentinels, o)
		case o.Param != 0 && !x.Is(models.StatusError):
			sentinels = append(sentinels, atRunTime.With(func(s *domain.Origin) { s.StatusParam = o.Param }))
		default:
			sentinels = append(sentinels, atRunTime)
		}
	}
	if among := l.statusesOf(x.Probe); among != 0 && x.Const == "" {
		atRunTime.Narrowing = domain.Only(among)
	}
	if x.Probe == nil || x.Const != "" {
		for _, name := range x.Phrases {
			s, _ := codes.ParseStatus(name)
			sentinels = append(sentinels, domain.BaseSentinel(s))
		}
	}
	// A status that was chosen by examining something is not this code's own choice.
	if len(sentinels) == 0 || (len(x.Phrases) > 0 && x.Inputs&domain.Outside != 0) {
		sentinels = append(sentinels, atRunTime)
	}
	return sentinels
}

// statusesOf returns the statuses that the probe of an error's status can be, or 0 if that is not known.
func (l *Library) statusesOf(p *domain.Probe) (statuses domain.Classes) {
	tests := p.AllTests()
	if len(tests) == 0 || l.Read(tests[0].Subjects[0]) == nil {
		return 0
	}
	for _, o := range l.Read(tests[0].Subjects[0]).Origins {
		for _, c := range tests[0].Cases {
			if c.When.May&o.May != 0 {
				statuses |= domain.ClassOfConstant(c.Constant) & domain.AnyStatus
			}
		}
	}
	return statuses
}

func (l *Library) usedSentinels(c *event.Call, sentinels []*domain.Origin) []*domain.Origin {
	step := l.Step(c.Node, c.Name+" gives a sentinel")
	return domain.MapOrigins(sentinels, func(o *domain.Origin) *domain.Origin { return o.Through(step, c.Name) })
}

func (l *Library) subtypes(c *event.Call, parent, label source.Operand) []*domain.Origin {
	at := l.Step(c.Node, "").Place
	id := fmt.Sprintf("%s:%d:%d", l.Types.Path(), at.Line, at.Column)
	return domain.ChangeOrigins(l.SentinelsOf(parent), func(o *domain.Origin) {
		o.Trail, o.Matches = nil, slices.Concat([]string{id}, o.Matches)
		if c.Model.Role == models.NewSentinel {
			o.Matches = o.Matches[:1] // it has no parent
		}
		if o.Sentinel != nil {
			o.Sentinel = &domain.Sentinel{Status: o.Sentinel.Status}
			if len(label.Phrases) == 1 {
				o.Sentinel.Label = label.Phrases[0]
			}
		}
	})
}

// classified returns the origins of a new status error.
func (l *Library) classified(at ast.Expr, name string, sentinels []*domain.Origin, format string, public bool, causes []*domain.Origin) []*domain.Origin {
	return domain.AllOrigins(domain.MapOrigins(sentinels, func(sentinel *domain.Origin) *domain.Origin {
		o := domain.NewOrigin(domain.Classified, 0, name, l.Step(at, "a status is chosen here"))
		o.TakeStatus(sentinel)
		o.AddCauses(causes)
		o.Format, o.Public, o.UserFacing = format[:min(len(format), domain.MaxPhraseBytes)], public, models.HasRole(l.Info.TypeOf(at), models.PublicError)
		return o
	}))
}

func (l *Library) withCause(x, cause source.Operand) *domain.Value {
	l.keep(x.Value, cause)
	for _, u := range l.constructionsOf(x.Value) {
		if relabel := u.Construction.Relabel; relabel != nil && !isOwnWords(relabel) {
			relabel.Origins = domain.AllOrigins(relabel.Origins, cause.Origins)
		}
	}
	return x.With(func(v *domain.Value) {
		v.Origins = domain.ChangeOrigins(v.Origins, func(o *domain.Origin) { o.AddCauses(cause.Origins) })
		v.Inputs |= cause.Inputs
		v.Aliases = l.ViewOf(cause, domain.Derived)
	})
}

// isOwnWords reports whether a new error has a public message that quotes no other. With
// a cause, that is how Genkit has a boundary change a status on purpose.
func isOwnWords(relabel *event.Use) bool {
	return relabel.Result[0].Public && !slices.ContainsFunc(relabel.Origins, (*domain.Origin).IsError)
}

func (l *Library) publicProbe(x source.Operand) *domain.Probe {
	private := domain.Only(domain.AnyClass)
	private.Not = []string{domain.PublicID}
	return domain.NewProbe(l.SubjectsOf(x), domain.Either(publicStatus(), private)...)
}

func httpCodeProbe(status *domain.Probe) *domain.Probe {
	return status.MapConstants(func(name string) string {
		s, _ := domain.StatusOfConstant(name)
		return strconv.Itoa(s.HTTPCode())
	})
}

// statusOfCode is the name of the status that stands for an HTTP code.
func statusOfCode(code source.Operand) *domain.Value {
	nameOf := func(text string) string {
		n, _ := strconv.Atoi(text)
		return codes.FromHTTPCode(n).String()
	}
	if code.Const != "" {
		return &domain.Value{Phrases: []string{nameOf(code.Const)}}
	}
	return &domain.Value{Inputs: code.Inputs, Probe: code.Probe.MapConstants(func(text string) string { return strconv.Quote(nameOf(text)) })}
}

// MemberOfError evaluates a field or method that tells the status or text of an error or a response, or returns nil.
func (l *Library) MemberOfError(x source.Operand, name string) *domain.Value {
	probe := func(cases []domain.Case) *domain.Probe { return domain.NewProbe(l.SubjectsOf(x), cases...) }
	role := models.MemberOf(x.Type, name)
	if role == models.NoMemberRole {
		return nil
	}
	v := &domain.Value{Inputs: x.Inputs}
	switch role {
	case models.StatusMember:
		v.Probe = probe(domain.StatusCases(domain.AnyError))
	case models.AnsweredMember:
		v.Probe = httpCodeProbe(probe(domain.StatusCases(domain.AnyError)))
	case models.MessageMember:
		v.Texts, v.Probe = x.Origins, l.Examined(x)
	case models.PublicMember:
		v.Probe = l.publicProbe(x)
	case models.ResponseCode:
		v.Probe = probe(domain.HTTPCases())
	case models.ResponseDetail:
		v.Probe = l.Examined(x)
	}
	return v
}
