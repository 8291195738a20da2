package endpoints

import (
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/endpoints/machine"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// foreignCall evaluates a call that has neither a body nor a model. It runs the functions that it is given, and hands on their errors.
func (c call) foreignCall() (outcomes []outcome) {
	from := machine.Elsewhere
	if c.model.IsPure() || c.model.Has(models.Parses) {
		from = c.SourceOf(c.inputs()...)
	}
	c.fillPointers(from)
	if handler := c.wrapsHandler(); handler != nil {
		return []outcome{c.results(c.Path, handler, machine.Union(c.Nil(), c.foreignErrors()))}
	}
	result, failures, paths := c.Unknown(from), c.foreignErrors(), []machine.Path{c.Path}
	for _, x := range c.operands() {
		switch signature := gotype.Signature(x.typ); {
		case gotype.IsError(x.typ) && !c.model.Has(models.DropsCauses):
			failures = machine.Union(failures, x.NotNil())
		case signature != nil && !isHandlerType(x.typ):
			var results, errs value
			paths, results, errs = c.runCallback(paths, x.value, signature, from)
			failures = machine.Union(failures, errs)
			if signature.Results().Len() > 0 && c.resultType() != nil && types.Identical(signature.Results().At(0).Type(), c.resultType()) {
				result = machine.Union(result, results)
			} else if types.Identical(x.typ, c.resultType()) {
				result = x.value // as from sync.OnceValue
			}
		}
	}
	if group := c.taskGroup(); group != nil && c.resultType() == nil {
		c.Store(group, failures.Filter(func(a *atom) bool { return a.At != c.At }))
	} else if group != nil {
		failures = c.Load(group)
	}
	if signature := gotype.Signature(c.resultType()); signature != nil && gotype.IsIterator(signature) {
		result = c.newIterator(failures)
	}
	for _, path := range paths {
		outcomes = append(outcomes, c.results(path, result, machine.Union(c.Nil(), failures)))
	}
	return outcomes
}

// inputs are the arguments but for the variables that a decoder fills.
func (c call) inputs() []value {
	if last := len(c.Args) - 1; last > 0 && c.model.Has(models.Parses) && gotype.IsAny(c.paramType(last)) {
		return c.Args[:last]
	}
	return c.Args
}

// fillPointers notes that the callee may set what it is given the address of.
func (c call) fillPointers(from machine.Source) {
	mayDecode := gotype.ErrorIndex(c.Signature.Results()) >= 0 && !c.model.Has(models.PureInArguments) || c.fullName() == "reflect.ValueOf"
	for _, x := range c.operands() {
		for _, a := range x.value {
			if a.Kind == machine.Boxed && gotype.IsPointer(a.Type) && gotype.IsAny(x.typ) && mayDecode {
				c.Store(a.Parts[0], c.Unknown(from))
			} else if gotype.IsPointer(x.typ) || c.model.Has(models.FillsMap) {
				c.Store(value{a}, c.Unknown(from))
			}
		}
	}
}

// runCallback calls a function twice, once or never, and returns the paths after that, with its first results and its errors.
func (c call) runCallback(paths []machine.Path, fn value, signature *types.Signature, from machine.Source) (after []machine.Path, results, errs value) {
	var args []value
	for param := range signature.Params().Variables() {
		if args = append(args, c.Unknown(from)); c.model.Role == models.StreamBody && gotype.HasMethod(param.Type(), "Write") {
			args[len(args)-1] = c.writer()
		}
	}
	after, fn = paths, fn.Filter(func(a *atom) bool { return a.Kind == machine.Func })
	for pass := 0; pass < maxItems && len(fn) > 0; pass++ {
		for _, path := range after {
			for _, o := range c.Run(path, fn, args...) {
				if i := gotype.ErrorIndex(signature.Results()); i >= 0 && i < len(o.Results) {
					errs = machine.Union(errs, o.Results[i].NotNil())
				}
				if len(o.Results) > 0 {
					results = machine.Union(results, o.Results[0])
				}
				after = addPath(after, o.Path)
			}
		}
	}
	return after, results, errs
}

// addPath adds a path unless one with the same response is there.
func addPath(paths []machine.Path, path machine.Path) []machine.Path {
	if slices.ContainsFunc(paths, func(p machine.Path) bool { return p.Exchange == path.Exchange && p.Panics() == path.Panics() }) {
		return paths
	}
	return append(slices.Clip(paths), path)
}

// taskGroup returns the variable that holds the errors of an errgroup's tasks, or nil. The groups of a function count as one.
func (c call) taskGroup() value {
	if !models.HasRole(receiverType(c.Func), models.TaskGroup) {
		return nil
	}
	owner := c.Caller
	for owner.Parent() != nil {
		owner = owner.Parent()
	}
	return c.Variable(owner, errorType, nil)
}

// foreignErrors returns those that the callee makes itself.
func (c call) foreignErrors() value {
	hole := c.Unknown(machine.Elsewhere)
	switch {
	case !gotype.ProducesErrors(c.Signature) && !gotype.ProducesErrors(c.resultType()):
		return nil
	case c.Func == nil || c.Func.Pkg() == nil || c.IsRead(c.l.code.Program.Package(c.Func.Pkg())):
		return c.New(machine.Traits{From: machine.Elsewhere, Int: 1, At: c.At})
	case c.model.Role == models.RunAction:
		return c.fail(failure{class: atRunTime, cause: c.label()}, hole)
	}
	f := failure{class: foreign, cause: c.label(), pkg: c.Func.Pkg()}
	errs := c.fail(f, hole)
	mayBeCancelled := c.takesContext() || c.model.Role == models.ScanRow || c.name() == "Err" && models.IsDatabase(c.Func.Pkg())
	// The lint has read a library that uses Genkit.
	if s, i := c.l.facts.Summary(c.Func.Origin()), gotype.ErrorIndex(c.Signature.Results()); s != nil && i >= 0 && i < len(s.Results) {
		mayBeCancelled = mayBeCancelled && slices.ContainsFunc(s.Results[i].Origins, func(o *domain.Origin) bool { return o.Kind() == domain.Context || o.Kind() == domain.Unknown })
		for _, o := range s.Results[i].Origins {
			if status, ok := o.Status(); ok {
				known := failure{class: statusError, id: strings.Join(o.Matches, idSeparator), status: status, isPublic: o.Public, isOld: !o.Public, cause: f.cause}
				errs = machine.Union(errs, c.fail(known, hole))
			} else if o.Kind() == domain.Classified {
				errs = machine.Union(errs, c.fail(failure{class: atRunTime, cause: f.cause}, hole))
			}
		}
	}
	if mayBeCancelled {
		errs = machine.Union(errs, c.fail(cancelled(codes.Cancelled), hole), c.fail(cancelled(codes.DeadlineExceeded), hole))
	}
	return errs
}

func (c call) takesContext() bool {
	return !c.model.Has(models.KeepsContext|models.Parses) && slices.ContainsFunc(c.operands(), func(x operand) bool {
		return models.HasRole(x.typ, models.Context) || c.model.Has(models.PrintsURL) && models.HasRole(x.typ, models.Request)
	})
}

// label names the callee as in "sql.DB.Query".
func (c call) label() string {
	return c.Func.Pkg().Name() + strings.TrimPrefix(c.fullName(), c.Func.Pkg().Path())
}

// An iterator is a library's. Its parts are the errors that it may end with, and its items.
type iterator struct{}

func (c call) newIterator(failures value) value {
	items := c.Unknown(machine.Elsewhere)
	if len(c.Args) == 1 && c.Args[0].Has(machine.Slice) {
		elements, _ := c.Elements(c.Args[0])
		items = machine.Union(elements...)
	}
	return c.Object(iterator{}, failures, items)
}

// call runs the body of a loop for some items, and then for an error.
func (iterator) call(c call, a *atom) (outcomes []outcome) {
	signature := gotype.Signature(c.paramType(0))
	yield := func(path machine.Path, err value) (goOn []machine.Path) {
		args := slices.Repeat([]value{c.Unknown(machine.Elsewhere)}, signature.Params().Len())
		if i := gotype.ErrorIndex(signature.Params()); i >= 0 {
			args[i] = err
		} else if len(args) > 0 && len(a.Parts[1]) > 0 {
			args[len(args)-1] = a.Parts[1]
		}
		for _, o := range c.Run(path, c.Args[0], args...) {
			if outcomes = append(outcomes, outcome{Path: o.Path}); !o.Panics() && !slices.Equal(o.Results[0], c.Bool(false)) {
				goOn = append(goOn, o.Path)
			}
		}
		return goOn
	}
	paths := []machine.Path{c.Path}
	for range maxItems {
		for _, path := range paths {
			for _, next := range yield(path, c.Nil()) {
				paths = addPath(paths, next)
			}
		}
	}
	for _, path := range paths {
		if len(a.Parts[0]) > 0 && gotype.ErrorIndex(signature.Params()) >= 0 {
			yield(path, a.Parts[0])
		}
	}
	return append(outcomes, outcome{Path: c.Path})
}

// maxItems is enough for a stream to begin and to go on.
const maxItems = 2
