package retries

import (
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/models"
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
func (t *tracker) Built(e interpreter.NewError) *domain.Value {
	if models.TypeOf(e.Type) != models.FinalError {
		return e.Value
	}
	return e.Value.Tagged(stopped(gotype.Named(e.Type).Obj().Pkg().Path()))
}

func (t *tracker) noteLibrary(c *interpreter.Call, results []*domain.Value) {
	switch i := c.ErrorIndex(); {
	case c.Model.Has(models.StopsRetries):
		results[i] = results[i].Tagged(stopped(c.Func.Pkg().Path()))
	case c.Model.Has(models.InvitesRetry):
		results[i] = results[i].Tagged(invited)
	case c.Model.Role == models.Retry:
		t.emitLibraryRetry(c)
		if i >= 0 {
			results[i] = results[i].WithOrigins(domain.AllOrigins(domain.ChangeOrigins(results[i].Origins, unwrap)))
		}
	default:
		if option := t.option(c); option != nil {
			results[0] = option
		}
	}
}

// unwrap takes off the wrappers, as the libraries do before they return an error.
func unwrap(o *domain.Origin) {
	o.Tags = domain.Filter(o.Tags, func(t domain.Tag) bool { return !t.Kind.Wraps })
}

func (t *tracker) emitLibraryRetry(c *interpreter.Call) {
	args := c.RoleArguments()
	at := slices.IndexFunc(args, func(x interpreter.Operand) bool { return gotype.ProducesErrors(x.Type) })
	if at < 0 {
		return
	}
	operation, options := args[at], slices.Delete(slices.Clone(args), at, at+1)
	retry := Retry{Library: Library{Traits: c.Model.Traits}}
	if c.Model.Has(models.Declared) {
		// Nothing is known of its options, but a predicate among them must be a filter.
		options, retry.Library.Traits = nil, models.TakesFilter
		for _, x := range c.Args {
			if isPredicate(x.Type) {
				options = append(options, interpreter.Operand{Value: t.filter(x)})
			}
		}
	} else {
		retry.Library.Path, retry.Library.Control = c.Func.Pkg().Path(), controlOf(c.Func.Pkg())
	}
	u := &interpreter.Use{Node: c.Node, Use: domain.Use{
		Origins: operation.Origins, Helper: domain.Helper{Name: c.Name, Step: t.in.Step(c.Node, retry.Note())},
	}}
	retry.configure(u, t.settingsOf(options))
	if !t.repeatsFunction(u, retry, operation) {
		u.Origins = nil
	}
	t.in.Emit(u, 0)
}

// isPredicate reports whether t is a function from an error to a bool.
func isPredicate(t types.Type) bool {
	signature := gotype.Signature(t)
	return signature != nil && gotype.ErrorIndex(signature.Params()) >= 0 &&
		signature.Results().Len() == 1 && gotype.IsBasic(signature.Results().At(0).Type(), types.IsBoolean)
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
