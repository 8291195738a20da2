package endpoints

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/endpoints/machine"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// errorCall evaluates the functions that make, wrap and examine errors. For any other it returns nil.
func (c call) errorCall() []outcome {
	switch c.model.Role {
	case models.NewText:
		return c.Return(c.fail(failure{id: fmt.Sprint(c.At)}, c.Args[0]))
	case models.FormatText:
		return c.Return(c.fail(failure{}, c.newFormat(c.Args[0], c.Args[1]).text()))
	case models.FormatWrapping:
		return c.Return(c.errorf(c.newFormat(c.Args[0], c.Args[1])))
	case models.Join:
		return c.Return(c.join())
	case models.Annotate, models.Wrap:
		i := max(0, slices.IndexFunc(c.operands(), func(x operand) bool { return gotype.IsError(x.typ) }))
		return []outcome{c.results(c.Path, c.Unknown(machine.Elsewhere), c.operands()[i].Map(func(cause *atom) value {
			return c.wrap(cause, c.Concat(c.Text(Hole+": "), c.errorText(value{cause})))
		}))}
	case models.ContextError:
		return c.Return(machine.Union(c.Nil(), c.contextErrors()))
	case models.Unwrap:
		return c.Return(c.unwrap(c.Args[0]))
	case models.Is:
		return c.decide(func(a *atom) (value, machine.Verdict) { return c.search(a, c.is(c.Args[1])) }, c.asBool)
	case models.As, models.AsType:
		return c.as()
	}
	return nil
}

func (c call) contextErrors() value {
	return machine.Union(c.fail(cancelled(codes.Cancelled), c.Text(contextTexts[codes.Cancelled])), c.fail(cancelled(codes.DeadlineExceeded), c.Text(contextTexts[codes.DeadlineExceeded])))
}

// errorf evaluates fmt.Errorf.
func (c call) errorf(f format) value {
	wrapped := f.wrapped()
	if len(wrapped) != 1 {
		return c.fail(failure{}, f.text(), f.causes()...)
	}
	return f.operands[wrapped[0]].Map(func(cause *atom) value {
		if cause.Kind == machine.Zero {
			return c.fail(failure{}, f.with(wrapped[0], cause).text())
		}
		return c.wrap(cause, f.with(wrapped[0], cause).text())
	})
}

// maxWraps bounds the wrappers of an error whose texts are kept.
const maxWraps = 2

// wrap returns an error that adds text to its cause. It arises where that does.
func (c call) wrap(cause *atom, texts value) value {
	f, _ := failureOf(cause)
	if cause.Kind == machine.Zero || f.wraps > maxWraps {
		return value{cause}
	}
	if f.wraps > 0 {
		cause = cause.Parts[0][0]
	}
	if f.wraps == maxWraps {
		texts = c.Concat(c.Text(Hole+": "), c.errorText(value{cause}))
	}
	if cause.At.IsValid() {
		c.At = cause.At
	}
	inner, _ := failureOf(cause)
	return texts.Map(func(text *atom) value {
		return c.New(machine.Traits{Kind: machine.Object, Object: failure{wraps: f.wraps + 1, cause: inner.cause}, Text: text.Text, From: machine.Elsewhere, At: c.At}, value{cause})
	})
}

// join evaluates errors.Join. Of a list whose length is not known, any error may come first.
func (c call) join() value {
	causes, isExact := c.Elements(c.Args[0])
	var joined value
	if !isExact || !slices.ContainsFunc(causes, func(v value) bool { return !v.Has(machine.Zero) }) {
		joined = c.Nil()
	}
	if causes = slices.DeleteFunc(causes, func(v value) bool { return len(v.NotNil()) == 0 }); len(causes) == 0 {
		return joined
	}
	return machine.Union(joined, c.fail(failure{}, c.Unknown(machine.Elsewhere), causes...))
}

// causesOf lists what an error wraps, in the order in which errors.As looks at it.
func (c call) causesOf(a *atom) []value {
	f, _ := failureOf(a)
	switch {
	case f.class == atRunTime:
		return []value{machine.Union(c.Load(c.l.actionErrors()), c.Nil())}
	case f.class == userFacing && c.l.release().HasStatus:
		c.At = a.At
		return []value{c.sentinelsOf(c.l.statusName(value{a}))}
	case f.isOld && !c.l.release().KeepsCauses:
		return nil
	case a.Kind == machine.Object:
		return a.Parts
	}
	causes := c.callMethod(a, "Unwrap")
	if causes.Has(machine.Slice) {
		elements, _ := c.Elements(causes)
		return elements
	}
	return []value{causes}
}

// callMethod returns the result of a method of the program's own error, or nil if there is none.
func (c call) callMethod(a *atom, name string, args ...value) (result value) {
	if method := c.Method(a, nil, name); method != nil && method[0].Func.Signature.Params().Len() == len(args) {
		for _, o := range c.Run(c.Path, method, append([]value{a.Parts[0]}, args...)...) {
			result = machine.Union(append(o.Results, result)...)
		}
	}
	return result
}

func (c call) unwrap(errs value) value {
	return errs.Map(func(a *atom) value {
		if a.Kind == machine.Unknown {
			return c.Unknown(a.From)
		}
		if causes := c.causesOf(a); len(causes) == 1 && len(causes[0]) > 0 {
			return causes[0]
		}
		return c.Nil()
	})
}

// maxChain bounds the causes below causes that are searched.
const maxChain = 8

// search returns what may be the first match in the chain of an error, and whether there is one.
func (c call) search(a *atom, matches func(*atom) machine.Verdict) (found value, verdict machine.Verdict) {
	seen := map[*atom]machine.Verdict{}
	var visit func(a *atom, depth int) machine.Verdict
	visit = func(a *atom, depth int) machine.Verdict {
		if a.Kind == machine.Zero || depth > maxChain {
			return machine.No
		} else if known, ok := seen[a]; ok {
			return known
		}
		verdict := matches(a)
		if seen[a] = verdict; verdict&machine.Yes != 0 {
			found = machine.Union(found, value{a})
		}
		if f, _ := failureOf(a); verdict == machine.Yes || verdict == machine.Maybe && f.class == atRunTime {
			return verdict
		}
		for _, cause := range c.causesOf(a) {
			var below machine.Verdict
			for _, b := range cause {
				below |= visit(b, depth+1)
			}
			if verdict |= below; below == machine.Yes {
				verdict = machine.Yes
				break
			}
		}
		seen[a] = verdict
		return verdict
	}
	verdict = visit(a, 0)
	return found, verdict
}

// is matches as errors.Is does.
func (c call) is(targets value) func(*atom) machine.Verdict {
	return func(a *atom) (verdict machine.Verdict) {
		f, _ := failureOf(a)
		for _, target := range targets {
			same := c.Equal(a, target)
			switch want, _ := failureOf(target); {
			case want.class == sentinel && (f.class == atRunTime || f.statusFrom != 0):
				same = machine.Maybe
			case want.class == sentinel && (f.class == sentinel || f.class == statusError):
				id, _, _ := strings.Cut(want.id, idSeparator)
				same = machine.VerdictOf(slices.Contains(strings.Split(f.id, idSeparator), id))
			case same != machine.Yes:
				if says := c.callMethod(a, "Is", value{target}); slices.Equal(says, c.Bool(true)) {
					same = machine.Yes
				} else if says != nil && !slices.Equal(says, c.Bool(false)) {
					same = machine.Maybe
				}
			}
			verdict |= same
		}
		return verdict
	}
}

// decide returns an outcome for the errors in the first argument that pass a test, and one for those that fail it.
func (c call) decide(test func(*atom) (value, machine.Verdict), complete func(o outcome, found value, holds bool) outcome) []outcome {
	var found value
	pass, fail := c.Args[0].Partition(func(a *atom) machine.Verdict {
		matches, verdict := test(a)
		found = machine.Union(found, matches)
		return verdict
	})
	outcomes := []outcome{}
	for i, errs := range []value{pass, fail} {
		if errs != nil {
			outcomes = append(outcomes, complete(outcome{Path: c.Path}.Given(0, errs), found, i == 0))
		}
	}
	return outcomes
}

// asBool completes the outcome of a test that only says whether it holds.
func (c call) asBool(o outcome, _ value, holds bool) outcome {
	o.Results = []value{c.Bool(holds)}
	return o
}

// as evaluates errors.As and errors.AsType.
func (c call) as() []outcome {
	t := c.resultType()
	if c.model.Role == models.As {
		if len(c.Args[1]) != 1 || !gotype.IsPointer(c.Args[1][0].Type) {
			return nil
		}
		t = gotype.Pointee(c.Args[1][0].Type)
	}
	return c.decide(func(a *atom) (value, machine.Verdict) { return c.search(a, c.hasType(t)) }, func(o outcome, found value, holds bool) outcome {
		found = c.Unbox(found.Map(func(a *atom) value {
			if c.HasType(a, t) == machine.No { // its method As has made it
				return c.Unknown(machine.Elsewhere)
			}
			return value{a}
		}), t)
		switch o.Results = []value{c.Bool(holds)}; {
		case c.model.Role == models.AsType && holds:
			o.Results = []value{found, c.Bool(true)}
		case c.model.Role == models.AsType:
			o.Results = []value{c.Nil(), c.Bool(false)}
		case holds:
			return o.Storing(1, found)
		}
		return o
	})
}

func (c call) hasType(t types.Type) func(*atom) machine.Verdict {
	return func(a *atom) machine.Verdict {
		if verdict := c.HasType(a, t); verdict != machine.No || c.Method(a, nil, "As") == nil {
			return verdict
		}
		return machine.Maybe
	}
}

// errorText returns what the method Error gives. Each text knows where its error arises.
func (c call) errorText(errs value) value {
	return errs.Map(func(a *atom) value {
		text := c.l.messageOf(a)
		switch f, isFailure := failureOf(a); {
		case f.class == userFacing:
			text = c.Concat(c.l.statusName(value{a}), c.Text(": "), text)
		case f.class == httpError && strings.Contains(typeName(f.typ), "/echo/"):
			text = c.Concat(c.Text("code="), c.l.codeOf(a), c.Text(", message="), text)
		case !isFailure:
			text = c.AsText(machine.Union(c.callMethod(a, "Error")))
		}
		if len(text) == 0 {
			text = c.Text(Hole)
		}
		return text.Map(func(text *atom) value { return c.located(text, a.At) })
	})
}

func (c call) located(text *atom, at token.Pos) value {
	return c.With(text, func(t *machine.Traits) { t.From, t.At = machine.Elsewhere, at })
}
