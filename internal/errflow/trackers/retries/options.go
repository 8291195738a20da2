package retries

import (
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

// An option of a retry library is a value whose marks say what it sets, so it is followed through
// variables, slices and helpers. It has no inputs: where a value has some, it may set anything.

// A Policy is what the options of a library's call come to.
type Policy struct {
	Settings Settings
	// Options and Filters are the parameters through which callers add options and predicates.
	Options, Filters domain.Params
}

// Settings is a set of what options can say.
type Settings uint16

const (
	hurries    Settings = 1 << iota // the wait is zero
	zeroDelay                       // it is zero together with fixedDelay
	fixedDelay                      // nothing is added to the delay
	pauses                          // there is a wait
	once                            // there is one attempt
	counted                         // the attempts are limited in number
	timed                           // they are limited in time
	unknown                         // some options could not be followed
)

func optionKind(name string) domain.MarkKind {
	return domain.MarkKind{Name: name, Spread: domain.IntoElements | domain.IntoDerived | domain.IntoGlobals}
}

var (
	// sets has its Settings in the mark's Param.
	sets = optionKind("sets")
	// accepts, requires and excludes are the parts of a filter: its classes, and the IDs that errors.Is must and must not find.
	accepts, requires, excludes = optionKind("accepts"), optionKind("requires"), optionKind("excludes")
	// asksParam is a filter whose predicate is a parameter.
	asksParam = optionKind("asks a parameter")
)

func setting(s Settings) *domain.Value {
	return &domain.Value{Marks: []domain.Mark{{Kind: sets, Param: int(s)}}}
}

// option returns the value of a call that makes an option, or nil.
func (t *tracker) option(c *event.Call) *domain.Value {
	var s Settings
	switch c.Model.Role {
	case models.RetryFilter:
		return t.filter(c.Args[0])
	case models.NewRetrier:
		return domain.Join(t.settingsOf(c.Args), setting(0))
	case models.RetryOption:
	case models.RetryAttempts:
		s = pick(hasConstant(c, 1), once, pick(hasConstant(c, 0), 0, counted))
	case models.RetryRepeats:
		s = pick(hasConstant(c, 0), once, counted)
	case models.RetryDeadline:
		s = pick(hasConstant(c, 0), 0, timed)
	case models.RetryInterval:
		s = pick(hasConstant(c, 0), hurries, pauses)
	case models.RetryDelay:
		s = pick(hasConstant(c, 0), zeroDelay, pauses)
	case models.RetryStrategy:
		// What it is given tunes the wait, and is no filter.
		v := t.settingsOf(c.Args).With(func(v *domain.Value) { v.Inputs = 0 })
		return domain.Join(v, setting(pick(slices.ContainsFunc(c.Args, t.isFixedDelay), fixedDelay, pauses)))
	default:
		return nil
	}
	// A function among the arguments is a callback, unless it is itself an option.
	args := domain.Filter(c.Args, func(x source.Operand) bool {
		return gotype.Signature(x.Type) == nil || x.Callee != nil || x.HasMark(sets)
	})
	return domain.Join(t.settingsOf(args), setting(s))
}

func pick(condition bool, ifSo, otherwise Settings) Settings {
	if condition {
		return ifSo
	}
	return otherwise
}

func hasConstant(c *event.Call, n int) bool {
	return slices.ContainsFunc(c.Args, func(x source.Operand) bool { return x.Const == strconv.Itoa(n) })
}

func (t *tracker) isFixedDelay(x source.Operand) bool {
	if x.Callee == nil {
		return false
	}
	fn, _ := x.Callee.Func.(*types.Func)
	return t.Model(fn).Role == models.FixedDelay
}

// filter returns the option that lets through what a predicate accepts.
func (t *tracker) filter(predicate source.Operand) *domain.Value {
	if predicate.IsNil() {
		return domain.Nothing
	}
	if params := predicate.MarksOf(domain.ParamMark); len(params) == 1 && predicate.Inputs == domain.ParamSet(params[0].Param) {
		return &domain.Value{Marks: []domain.Mark{{Kind: asksParam, Param: params[0].Param}}, Inputs: predicate.Inputs}
	}
	s := t.SummaryOf(predicate.Callee)
	if s == nil || len(s.Verdicts) != 1 {
		return &domain.Value{Marks: []domain.Mark{{Kind: accepts}}}
	}
	accepted := domain.Test{Cases: s.Verdicts[0].Cases}.When(domain.True)
	marks := []domain.Mark{{Kind: accepts, Classes: accepted.Sure}}
	add := func(kind domain.MarkKind, ids []string) {
		for _, id := range ids {
			if _, isStatus := codes.ParseStatus(id); !isStatus { // the classes tell those
				marks = append(marks, domain.Mark{Kind: kind, Name: id})
			}
		}
	}
	add(requires, accepted.Is)
	add(excludes, accepted.Not)
	if len(marks) > domain.MaxMarks/2 {
		marks = []domain.Mark{{Kind: accepts}} // they would crowd out other options
	}
	return &domain.Value{Marks: marks}
}

// settingsOf gathers what some arguments say about a retry.
func (t *tracker) settingsOf(args []source.Operand) *domain.Value {
	all := domain.Nothing
	for _, x := range args {
		role := models.TypeOf(x.Type)
		if x.Concrete != nil {
			role = models.TypeOf(x.Concrete)
		}
		v := &domain.Value{Marks: x.MarksOf(sets, accepts, requires, excludes, asksParam, mends, waits, domain.ParamMark), Inputs: x.Inputs}
		switch {
		case role == models.NoWait:
			v = setting(hurries)
		case role == models.NoRetry:
			v = setting(once)
		case role == models.Context || gotype.IsBasic(x.Type, types.IsNumeric|types.IsBoolean):
			continue
		case x.Callee != nil:
			v.Inputs = 0
		}
		all = domain.Join(all, v)
	}
	return all
}

// configure applies options to a retry and to its use.
func (r *Retry) configure(u *event.Use, options *domain.Value) {
	p := &r.Library.Policy
	p.Options, p.Filters = 0, 0
	for _, m := range options.Marks {
		filter := domain.Only(domain.AnyClass)
		switch m.Kind {
		case sets:
			p.Settings |= Settings(m.Param)
		case waits:
			p.Settings |= pauses
		case domain.ParamMark:
			p.Options |= domain.ParamSet(m.Param)
		case asksParam:
			p.Filters |= domain.ParamSet(m.Param)
		case mends:
			filter = domain.Except(m.Classes)
		case accepts:
			filter = domain.Only(m.Classes).Recognised()
		case requires:
			filter.Is = []string{m.Name}
		case excludes:
			filter.Not = []string{m.Name}
		}
		u.Origins = domain.NarrowOrigins(u.Origins, filter)
	}
	if options.Inputs != p.Options|p.Filters || len(options.Marks) == domain.MaxMarks {
		p.Settings, p.Options, p.Filters = p.Settings|unknown, 0, 0
	}
	isZero := p.has(hurries) || (p.has(zeroDelay) && p.has(fixedDelay))
	endsWithContext := r.Library.Traits&models.Unlimited != 0 && !p.has(unknown) && p.Options == 0
	r.Waited, r.Awaits = domain.AnyClass, (p.has(timed) || endsWithContext) && !p.has(counted)
	if isZero && !p.has(pauses|unknown) && p.Options == 0 {
		r.Waited = 0
	}
	if p.has(once) || (p.has(unknown) && r.Library.Traits&models.TakesFilter != 0) {
		u.Origins = nil
	}
}

func (p Policy) has(settings Settings) bool { return p.Settings&settings != 0 }

// IsOpen reports whether callers may yet pass a filter.
func (r Retry) IsOpen() bool {
	return r.Library.Traits&models.TakesFilter != 0 && r.Library.Policy.Options|r.Library.Policy.Filters != 0
}

// inheritOptions applies the options that a helper's caller passes.
func (t *tracker) inheritOptions(u *event.Use, retry *Retry, c *event.Call) {
	p := retry.Library.Policy
	if p.Options|p.Filters == 0 {
		return
	}
	var options []source.Operand
	for param := 1; param <= domain.MaxParams; param++ {
		if p.Options.Has(param) {
			options = append(options, c.Argument(param))
		}
		if p.Filters.Has(param) {
			options = append(options, source.Operand{Value: t.filter(c.Argument(param))})
		}
	}
	// Nobody could judge an open retry in the helper.
	u.Helper.FiltersStatuses = u.Helper.FiltersStatuses && !retry.IsOpen()
	retry.configure(u, t.settingsOf(options))
}
