package retries

import (
	"go/ast"
	"go/types"
	"slices"
	"strconv"

	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// A Library is the part of a [Retry] that is made by a function with the role [models.Retry].
type Library struct {
	// Path is its import path, or "" for a declared function, which may heed the wrappers of any library.
	Path   string
	Traits models.Traits
	// Control names its function that decides what is tried again.
	Control string
	Policy  Policy
}

// stopped tags an error that tells a library to give up, and invited one that tells it to go on.
func stopped(library string) domain.TagKind {
	return domain.TagKind{Name: "stops the retries of " + library, Wraps: true}
}

var invited = domain.TagKind{Name: "invites a retry", Wraps: true}

// Repeats reports whether the wrappers around an error let it reach the next attempt.
func (r Retry) Repeats(o *domain.Origin) bool {
	switch {
	case r.Library.Traits&models.NeedsInvitation != 0:
		return o.Has(invited)
	case r.Library.Path != "":
		return !o.Has(stopped(r.Library.Path))
	}
	return !slices.ContainsFunc(o.Wrappers(), func(t domain.Tag) bool { return t.Kind != invited })
}

// mayRepeat is [Retry.Repeats] for an origin that may stand for others.
func (r Retry) mayRepeat(o *domain.Origin) bool {
	return r.Repeats(o) || (o.IsPlaceholder() && len(o.Wrappers()) == 0)
}

// Built sees &backoff.PermanentError{Err: err}.
func (t *tracker) Built(e event.NewError) *domain.Value {
	if models.TypeOf(e.Type) != models.FinalError {
		return e.Value
	}
	return e.Value.Tagged(stopped(gotype.Named(e.Type).Obj().Pkg().Path()))
}

func (t *tracker) noteLibrary(c *event.Call) {
	switch i := c.ErrorIndex(); {
	case c.Model.Has(models.StopsRetries):
		c.Results[i] = c.Results[i].Tagged(stopped(c.Func.Pkg().Path()))
	case c.Model.Has(models.InvitesRetry):
		c.Results[i] = c.Results[i].Tagged(invited)
	case c.Model.Role == models.Retry:
		t.emitLibraryRetry(c)
		if i >= 0 {
			c.Results[i] = c.Results[i].WithOrigins(domain.AllOrigins(domain.ChangeOrigins(c.Results[i].Origins, unwrap)))
		}
	default:
		if option := t.option(c); option != nil {
			c.Results[0] = option
		}
	}
}

// unwrap takes off the wrappers, as the libraries do before they return an error.
func unwrap(o *domain.Origin) {
	o.Tags = domain.Filter(o.Tags, func(t domain.Tag) bool { return !t.Kind.Wraps })
}

func (t *tracker) emitLibraryRetry(c *event.Call) {
	args := c.RoleArguments()
	at := slices.IndexFunc(args, func(x source.Operand) bool { return gotype.ProducesErrors(x.Type) })
	if at < 0 {
		return
	}
	operation, options := args[at], slices.Delete(slices.Clone(args), at, at+1)
	if c.Receiver != nil {
		options = append(options, *c.Receiver) // retry.New(options...).Do(operation)
	}
	retry := Retry{Library: Library{Traits: c.Model.Traits}}
	if c.Model.Has(models.Declared) {
		// Nothing is known of its options, but a predicate among them must be a filter.
		options, retry.Library.Traits = nil, models.TakesFilter
		for _, x := range c.Args {
			if gotype.IsPredicate(x.Type) {
				options = append(options, source.Operand{Value: t.filter(x)})
			}
		}
	} else {
		retry.Library.Path, retry.Library.Control = c.Func.Pkg().Path(), controlOf(c.Func.Pkg())
	}
	u := &event.Use{Node: c.Node, Use: domain.Use{
		Origins: operation.Origins, Helper: domain.Helper{Name: c.Name, Step: t.Step(c.Node, retry.Note())},
	}}
	retry.configure(u, t.settingsOf(options))
	if !t.repeatsFunction(u, retry, operation) {
		u.Origins = nil
	}
	if param := retry.Library.Policy.Options; param != 0 && len(u.Origins) > 0 && !operation.HasMark(domain.ParamMark) {
		u.Result, u.Marks = u.Origins, []domain.Mark{{Kind: domain.ParamMark, Param: param.First()}}
	}
	t.Emit(u)
}

// controlOf names the function of a library that decides what is tried again. A filter is the handiest.
func controlOf(library *types.Package) (control string) {
	for _, name := range library.Scope().Names() {
		fn, _ := library.Scope().Lookup(name).(*types.Func)
		switch model := models.Of(fn); {
		case model.Role == models.RetryFilter:
			return library.Name() + "." + name
		case model.Has(models.StopsRetries | models.InvitesRetry):
			control = library.Name() + "." + name
		}
	}
	return control
}

// repeatsFunction completes the use in which a helper or a library calls fn
// until it succeeds, and reports whether that is a retry.
func (t *tracker) repeatsFunction(u *event.Use, retry Retry, fn source.Operand) bool {
	if fn.HasMark(waits) {
		retry.Waited = domain.AnyClass
		retry.Library.Policy.Settings |= pauses
	}
	for _, m := range fn.MarksOf(mends) {
		retry.Mended |= m.Classes
	}
	retry.Consulted |= consultedBy(fn.Marks)
	retry.OnlyOfModels = retry.OnlyOfModels || (retry.Awaits && fn.HasMark(fetches))
	u.Detail, u.Origins = retry, domain.Filter(u.Origins, retry.mayRepeat)
	if len(u.Origins) > 0 && !retry.IsOpen() {
		t.Emit(event.MarkedUse(u.Node, Rekey{}, fn.MarksOf(makesKey)...))
		t.Emit(event.MarkedUse(u.Node, Resend{}, fn.MarksOf(changesBody)...))
	}
	if isPoll(fn.Marks, u.Origins) {
		return false
	}
	if retry.Mended != 0 {
		u.Origins = domain.NarrowOrigins(u.Origins, domain.Except(retry.Mended))
	}
	// The calls in a function literal that differ from one attempt to the next are not made again.
	u.Origins = domain.Filter(u.Origins, func(o *domain.Origin) bool {
		return !slices.ContainsFunc(o.Trail, func(step domain.Step) bool { return slices.Contains(t.varying, source.NodeOf(step)) })
	})
	return true
}

// A StatusList is the use that tells Genkit's retry middleware to repeat some statuses.
type StatusList struct {
	event.InPackage
	Statuses domain.Classes
}

func (f *function) noteStatusLists() {
	emit := func(at ast.Node, names ...string) {
		var list StatusList
		for _, name := range names {
			s, _ := codes.ParseStatus(name)
			list.Statuses |= domain.StatusClasses(s)
		}
		f.Emit(event.NewUse(at, list, nil))
	}
	for _, s := range f.Stores {
		if !slices.Contains(s.Names, "Statuses") || !models.IsRetryMiddleware(s.Owner.Type) || s.Expr == nil {
			continue
		}
		// A list that is written out has a use for each entry.
		list := s.Term()
		if list.Op != cond.Literal {
			emit(s.Expr, s.Phrases...)
			continue
		}
		for _, entry := range list.Args {
			if name, err := strconv.Unquote(entry.Value); err == nil {
				emit(entry.Node(), name)
			}
		}
	}
}
