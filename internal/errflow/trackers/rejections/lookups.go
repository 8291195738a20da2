package rejections

import (
	"go/ast"
	"regexp"
	"slices"
	"strconv"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// This file finds the errors that say no more than that a look-up has missed.
//
//	dish, ok := menu[name]
//	if !ok {
//		return errors.New("no such dish") // misses by the parameter name
//	}

var (
	// Misses tags an error that tells of a failed look-up by the tag's inputs alone.
	Misses = domain.TagKind{Name: "misses", Notable: true}
	// keyed tags the error of a query by the tag's inputs alone.
	keyed = domain.TagKind{Name: "keyed"}

	// queried marks a row, and its step is the query.
	queried = domain.MarkKind{Name: "queried", Spread: domain.UntilReturn}
	// mayBeEmpty marks the row of a query that is seen to be one that can find nothing.
	mayBeEmpty = domain.MarkKind{Name: "may be empty", Spread: domain.UntilReturn}
)

// MissesFlowInput reports whether a flow returns o because a look-up by its input has missed.
func MissesFlowInput(o *domain.Origin) bool { return missInputs(o) == domain.FlowInput }

// missInputs returns the key of the look-up that o tells of, unless the code has ruled a miss out.
func missInputs(o *domain.Origin) domain.Params {
	if tag, ok := o.Tag(Misses); ok && o.Sure != 0 && !slices.ContainsFunc(o.Not, models.IsNoRows) {
		return tag.Inputs
	}
	return 0
}

func (t *tracker) Read(at ast.Expr, x, key source.Operand, v *domain.Value) *domain.Value {
	if key.Value != nil && key.Inputs.AreAlone() && gotype.IsMap(x.Type) {
		t.noteKey(at, key.Inputs)
	}
	return v
}

func (t *tracker) noteKey(at ast.Node, inputs domain.Params) {
	if t.keys == nil {
		t.keys = map[ast.Node]domain.Params{}
	}
	t.keys[at] = inputs
}

// keyOfMiss returns the key of the look-up that an edge shows to have missed, or 0.
//
//	!ok
//	errors.Is(err, sql.ErrNoRows)
func (t *tracker) keyOfMiss(e *cond.Edge) (inputs domain.Params) {
	showsMiss := func(f cond.Fact) bool {
		var key domain.Params
		if _, target, ok := f.Match(); ok && models.IsNoRows(target.Value) {
			for _, v := range t.Here().ValuesOf(t.Here().TestOf(e).Probe) {
				for _, o := range v.Origins {
					tag, _ := o.Tag(keyed)
					key |= tag.Inputs
				}
			}
		} else if f.Op == cond.OK && !f.Holds {
			key = t.keys[f.Node()]
		}
		inputs |= key
		return key != 0
	}
	if !e.Fact().Implies(showsMiss) {
		return 0
	}
	return inputs
}

// selectsColumns matches a query that gives no row if nothing fits. One that counts or inserts always gives one.
var selectsColumns = regexp.MustCompile(`(?is)^\s*select\s[^(]*\sfrom\s.*\swhere\s`)

// noteQuery takes the key of a query from its arguments to its row, and from there to the error of Scan.
func (t *tracker) noteQuery(c *event.Call) {
	switch c.Model.Role {
	case models.QueryRow:
		marks := []domain.Mark{{Kind: queried, Step: t.Step(c.Node, "")}}
		for _, x := range c.Args {
			if query, _ := strconv.Unquote(c.At.Term(x.Expr).Value); selectsColumns.MatchString(query) {
				marks = append(marks, domain.Mark{Kind: mayBeEmpty})
			}
		}
		t.noteKey(c.Node, source.InputsOf(domain.Filter(c.Args, func(x source.Operand) bool { return !x.Is(models.Context) })))
		c.Results[0] = c.Results[0].Marked(marks...)
	case models.ScanRow:
		for _, m := range c.Receiver.MarksOf(queried) {
			key := t.keys[source.NodeOf(m.Step)]
			if !key.AreAlone() {
				continue
			}
			c.Results[0] = changeMadeAt(c.Node, c.Results[0], func(o *domain.Origin) {
				o.AddTag(domain.Tag{Kind: keyed, Inputs: key})
				if c.Receiver.HasMark(mayBeEmpty) {
					o.AddTag(domain.Tag{Kind: Misses, Inputs: key})
				}
			})
		}
	}
}
