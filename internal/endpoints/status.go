package endpoints

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/endpoints/machine"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/genkit"
)

// statusCall evaluates Genkit's functions for errors. For any other it returns nil.
func (c call) statusCall() []outcome {
	switch role := c.model.Role; role {
	case models.Errorf, models.PublicErrorf:
		f := c.newFormat(c.Args[1], c.Args[2])
		return c.Return(c.classify(failure{class: statusError, isPublic: role == models.PublicErrorf}, c.Args[0], f.text(), f.causes()...))
	case models.NewError:
		f := c.newFormat(c.Args[1], c.Args[2])
		c.l.wraps[c.At] = c.l.wraps[c.At] || f.lastError() != nil || !f.isExact || machine.Union(f.operands...).Has(machine.Unknown)
		return c.Return(c.classify(failure{class: statusError, isOld: true, made: c.At}, c.sentinelsOf(c.Args[0]), f.text(), f.lastError()...))
	case models.NewPublicError:
		return c.Return(c.classify(failure{class: userFacing, isPublic: true}, c.sentinelsOf(c.Args[0]), c.Args[1]))
	case models.Base:
		return c.Return(c.sentinelsOf(c.Args[0]))
	case models.SentinelOf:
		return c.Return(c.classify(failure{class: sentinel}, c.Args[0], c.Unknown(machine.Elsewhere)))
	case models.NewSentinel:
		return c.Return(c.subtypes(c.sentinelsOf(c.Args[0]), false))
	case models.Subtype:
		return c.Return(c.subtypes(c.Args[0], true))
	case models.SentinelStatus:
		return c.Return(c.l.statusName(c.Args[0]))
	case models.HTTPCode:
		return c.forEach(func(name *atom) []value { return []value{c.l.httpCode(value{name})} })
	case models.FromHTTPCode:
		return c.forEach(func(code *atom) []value {
			if code.Kind != machine.Int {
				return []value{c.Unknown(machine.RunTime)}
			}
			return []value{c.l.spell(codes.FromHTTPCode(code.Int))}
		})
	case models.StatusOf, models.Classified, models.Convert, models.PublicMessage:
		return c.examine()
	}
	return nil
}

// forEach returns an outcome for each result that the atoms of the first argument give.
func (c call) forEach(results func(*atom) []value) []outcome {
	return c.grouped(func(a *atom) [][]value { return [][]value{results(a)} })
}

func (c call) grouped(alternatives func(*atom) [][]value) []outcome {
	outcomes, given := []outcome{}, []value{}
	for _, a := range c.Args[0].Settled() {
		for _, results := range alternatives(a) {
			i := slices.IndexFunc(outcomes, func(o outcome) bool { return slices.EqualFunc(o.Results, results, slices.Equal) })
			if i < 0 {
				i, outcomes, given = len(outcomes), append(outcomes, outcome{Path: c.Path, Results: results}), append(given, nil)
			}
			given[i] = append(given[i], a)
		}
	}
	for i := range outcomes {
		outcomes[i] = outcomes[i].Given(0, given[i])
	}
	return outcomes
}

// examine evaluates status.Of and the like.
func (c call) examine() []outcome {
	return c.grouped(func(err *atom) (all [][]value) {
		for _, decider := range c.deciders(err) {
			f, _ := failureOf(decider)
			name, isKnown := c.l.statusName(value{decider}), !isOpaque(decider)
			flag := func(holds bool) value {
				if !isKnown {
					return c.Unknown(machine.Elsewhere)
				}
				return c.Bool(holds)
			}
			switch c.model.Role {
			case models.StatusOf:
				all = append(all, []value{name})
			case models.Classified:
				all = append(all, []value{name, flag(f.status != codes.OK)})
			case models.PublicMessage:
				for _, told := range c.publicMessage(err, decider) {
					all = append(all, []value{{told}, flag(told.At.IsValid())})
				}
			case models.Convert:
				converted := value{decider}
				if err.Kind != machine.Zero && isKnown && f.class != statusError {
					c.At = err.At
					converted = c.classify(failure{class: statusError, cause: f.cause}, c.sentinelsOf(name), c.errorText(value{err}), value{err})
				}
				all = append(all, []value{converted})
			}
		}
		return all
	})
}

// deciders returns the errors in a chain that can give it its status, as status.Of picks them. The error itself stands for none.
func (c call) deciders(err *atom) (all value) {
	for _, class := range []class{statusError, sentinel, cancellation} {
		found, verdict := c.search(err, hasClass(class))
		if all = machine.Union(all, found); verdict == machine.Yes || len(found) == 1 && isOpaque(found[0]) {
			return all
		}
	}
	return machine.Union(all, value{err})
}

// publicMessage returns what status.PublicMessage gives. A message has a place if it is public.
func (c call) publicMessage(err, decider *atom) value {
	f, _ := failureOf(decider)
	switch found, verdict := c.search(err, hasClass(userFacing)); {
	case err.Kind == machine.Zero:
		return c.Text("")
	case f.isPublic:
		return c.l.messageOf(decider)
	case f.class != statusError && verdict == machine.Yes:
		return found.Map(c.l.messageOf)
	}
	return c.l.statusName(value{decider}).Map(func(name *atom) value {
		if s, ok := codes.ParseStatus(name.Text); ok {
			return c.Text(s.Label())
		}
		return c.AsText(value{name})
	})
}

// statusName returns the statuses that some errors have of their own.
func (l *library) statusName(errs value) value {
	return errs.Map(func(a *atom) value {
		switch f, _ := failureOf(a); {
		case a.Kind == machine.Zero:
			return l.Text(codes.OK.String())
		case a.Kind == machine.Unknown:
			return l.Unknown(max(a.From, machine.Elsewhere))
		case f.class == atRunTime:
			l.isStatusRead[a.At] = true
			return l.Unknown(machine.RunTime)
		case f.statusFrom != 0:
			return l.Unknown(f.statusFrom)
		case f.status != codes.OK:
			return machine.Union(l.spell(f.status), l.assigned(a, "Status"))
		}
		return l.spell(codes.Internal)
	})
}

// spell returns the name of a status in the Genkit at hand.
func (l *library) spell(s codes.Status) value {
	if s == codes.Internal && l.release().HasFormerInternal {
		return l.Text(codes.FormerInternal)
	}
	return l.Text(s.String())
}

// Constant returns a string of type t. That of a status follows the Genkit at hand, and not the one that the code is compiled with.
func (l *library) Constant(text string, t types.Type) value {
	if text == codes.FormerInternal && genkit.IsStatusName(t) {
		return l.spell(codes.Internal)
	}
	return l.Text(text)
}

// httpCode returns the codes of statuses. The atom of each keeps the status as its text.
func (l *library) httpCode(names value) value {
	return names.Map(func(name *atom) value {
		if name.Kind != machine.Text || strings.Contains(name.Text, Hole) {
			return l.Unknown(max(name.From, machine.Elsewhere))
		}
		s, _ := codes.ParseStatus(name.Text)
		return l.New(machine.Traits{Kind: machine.Int, Int: s.HTTPCode(), Text: s.String()})
	})
}

// sentinelsOf returns the base sentinels of some statuses.
func (c call) sentinelsOf(names value) value {
	return names.Settled().Map(func(name *atom) value {
		if name.Kind != machine.Text || strings.Contains(name.Text, Hole) {
			return c.fail(failure{class: sentinel, statusFrom: machine.RunTime}, c.Text(Hole))
		}
		s, _ := codes.ParseStatus(name.Text)
		if s == codes.OK {
			s = codes.Unknown
		}
		return c.fail(baseSentinel(s), c.Text(s.Label()))
	})
}

// classify returns an error like f for each sentinel.
func (c call) classify(f failure, sentinels, texts value, causes ...value) value {
	return sentinels.Map(func(a *atom) value {
		given, ok := failureOf(a)
		switch {
		case a.Kind == machine.Zero:
			given = baseSentinel(codes.Internal)
		case given.class == atRunTime:
			given.statusFrom = machine.RunTime
		case !ok || given.status == codes.OK && given.statusFrom == 0:
			given.statusFrom = machine.Elsewhere
		}
		f.id, f.status, f.statusFrom = given.id, given.status, given.statusFrom
		if f.class == statusError && slices.Equal(texts, c.Text("")) {
			return c.fail(f, c.Text(a.Text), causes...)
		}
		return c.fail(f, texts, causes...)
	})
}

func (c call) subtypes(parents value, matchesParent bool) value {
	return c.classify(failure{class: sentinel}, parents, c.Args[1]).Map(func(a *atom) value {
		f, _ := failureOf(a)
		if !matchesParent {
			f.id = ""
		}
		f.id = fmt.Sprint(c.At, a.Text, idSeparator, f.id)
		return c.With(a, func(t *machine.Traits) { t.Object = f })
	})
}
