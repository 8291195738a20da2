package rejections

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// This file finds the errors that say no more than that a look-up has missed.
//
//	dish, ok := menu[name]
//	if !ok {
//		return errors.New("no such dish") // misses by the parameter name
//	}

var (
	// Misses tags an error that tells of a failed look-up by the tag's inputs alone.
	Misses = domain.TagKind{Name: "misses", Notable: true, FollowsParts: true}
	// keyed tags the error of a query by the tag's inputs alone.
	keyed = domain.TagKind{Name: "keyed", FollowsParts: true}

	// missed marks the code that runs after a look-up has missed.
	missed = domain.MarkKind{Name: "a look-up has missed"}
	// queried marks a row, and its step is the query.
	queried = domain.MarkKind{Name: "queried", Spread: domain.UntilReturn}
	// mayBeEmpty marks the row of a query that is seen to be one that can find nothing.
	mayBeEmpty = domain.MarkKind{Name: "may be empty"}
)

// MissesFlowInput reports whether a flow returns o because a look-up by its input has missed.
func MissesFlowInput(o *domain.Origin) bool { return missInputs(o) == domain.FlowInput }

// missInputs returns the key of the look-up that o tells of, unless the code has ruled a miss out.
func missInputs(o *domain.Origin) domain.Params {
	if tag, ok := o.Tag(Misses); ok && o.Sure != 0 && !slices.Contains(o.Not, models.NoRowsID) {
		return tag.Inputs
	}
	return 0
}

// lookUps is the tracker's state for this file.
type lookUps struct {
	// pending is the key of a comma-ok index whose second value is about to be assigned.
	pending domain.Params
	// keys holds, for such a second value, what the key is computed from.
	keys map[types.Object]domain.Params
	// latest is the key of the miss that the last condition has shown, until the code tries something else.
	latest domain.Params
	// rows holds, for a query, its key as Inputs, and the mark mayBeEmpty.
	rows map[ast.Node]*domain.Value
}

func (t *tracker) Read(at ast.Expr, x, key interpreter.Operand, v *domain.Value) *domain.Value {
	if _, isCommaOK := t.in.Info.TypeOf(at).(*types.Tuple); isCommaOK && key.Value != nil && gotype.IsMap(x.Type) {
		t.pending = key.Inputs
	}
	return v
}

func (t *tracker) Assigned(target ast.Expr, x interpreter.Operand) {
	id, ok := target.(*ast.Ident)
	if !ok {
		return
	}
	variable := t.in.Info.ObjectOf(id)
	delete(t.keys, variable)
	if isSecondValue := x.Type == nil; isSecondValue && t.pending.AreAlone() {
		t.keys = with(t.keys, variable, t.pending)
	}
	if x.Type == nil || x.Expr != nil {
		t.pending = 0
	}
}

// noteMiss looks for a miss in a condition.
func (t *tracker) noteMiss(cond ast.Expr, holds bool) {
	var inputs domain.Params
	showsMiss := func(simple ast.Expr, holds bool) bool {
		key := t.keyOfMiss(simple, holds)
		inputs |= key
		return key != 0
	}
	t.latest = 0
	if interpreter.Implies(cond, holds, showsMiss) {
		t.latest = inputs
		t.in.Guard.Mark(missed)
	}
}

// keyOfMiss recognises
//
//	!ok
//	err == sql.ErrNoRows
//	errors.Is(err, sql.ErrNoRows)
func (t *tracker) keyOfMiss(cond ast.Expr, holds bool) domain.Params {
	switch cond := cond.(type) {
	case *ast.Ident:
		if !holds {
			return t.keys[t.in.Info.Uses[cond]]
		}
	case *ast.BinaryExpr:
		if (cond.Op == token.EQL) == holds && t.isNoRows(cond.Y) {
			return t.keyOfQuery(cond.X)
		}
	case *ast.CallExpr:
		fn := typeutil.StaticCallee(t.in.Info, cond)
		if holds && len(cond.Args) == 2 && t.in.Model(fn).Role == models.Is && t.isNoRows(cond.Args[1]) {
			return t.keyOfQuery(cond.Args[0])
		}
	}
	return 0
}

func (t *tracker) isNoRows(expr ast.Expr) bool {
	v := gotype.GlobalVariable(t.in.Info, expr)
	return v != nil && gotype.ID(v) == models.NoRowsID
}

func (t *tracker) keyOfQuery(err ast.Expr) (inputs domain.Params) {
	ref, ok := t.in.RefTo(err)
	if !ok || t.in.Read(ref) == nil {
		return 0
	}
	for _, o := range t.in.Read(ref).Origins {
		tag, _ := o.Tag(keyed)
		inputs |= tag.Inputs
	}
	return inputs
}

// Compared notes that an error which differs from sql.ErrNoRows is no longer sure to tell of a miss.
func (t *tracker) Compared(at token.Pos, op token.Token, x, y interpreter.Operand) *domain.Probe {
	if !t.isNoRows(y.Expr) {
		return nil
	}
	equal, unequal := domain.Only(domain.PlainClass).Recognised(), domain.Narrowing{May: domain.AnyClass, Sure: domain.AnyClass &^ domain.PlainClass}
	equal.Is = []string{models.NoRowsID}
	if op == token.NEQ {
		equal, unequal = unequal, equal
	}
	return domain.NewProbe(at, t.in.SubjectsOf(x), domain.Either(equal, unequal)...)
}

// selectsColumns matches a query that gives no row if nothing fits. One that counts or inserts always gives one.
var selectsColumns = regexp.MustCompile(`(?is)^\s*select\s[^(]*\sfrom\s.*\swhere\s`)

// noteQuery takes the key of a query from its arguments to its row, and from there to the error of Scan.
func (t *tracker) noteQuery(c *interpreter.Call, results []*domain.Value) {
	switch c.Model.Role {
	case models.QueryRow:
		row := &domain.Value{}
		for _, x := range c.Args {
			if models.TypeOf(x.Type) != models.Context {
				row.Inputs |= x.Inputs
			}
			if x.Constant != nil && x.Constant.Kind() == constant.String && selectsColumns.MatchString(constant.StringVal(x.Constant)) {
				row = row.Marked(domain.Mark{Kind: mayBeEmpty})
			}
		}
		t.rows = with(t.rows, ast.Node(c.Node), row)
		results[0] = results[0].Marked(domain.Mark{Kind: queried, Step: t.in.Step(c.Node, "")})
	case models.ScanRow:
		for _, m := range c.Receiver.MarksOf(queried) {
			row := t.rows[interpreter.NodeOf(m.Step)]
			if row == nil || !row.Inputs.AreAlone() {
				continue
			}
			results[0] = changeMadeAt(c.Node, results[0], func(o *domain.Origin) {
				o.AddTag(domain.Tag{Kind: keyed, Inputs: row.Inputs})
				if len(row.Marks) > 0 {
					o.AddTag(domain.Tag{Kind: Misses, Inputs: row.Inputs})
				}
			})
		}
	}
}

// missAtHand returns the key of the miss that leads here, or that the text of a new error tells of.
func (t *tracker) missAtHand(dropped []*domain.Origin) domain.Params {
	if t.latest != 0 && slices.Contains(t.in.Guard.Marks, missed) {
		return t.latest
	}
	if len(dropped) == 1 {
		return missInputs(dropped[0])
	}
	return 0
}

func (t *tracker) miss(o *domain.Origin, at ast.Node, key domain.Params) {
	o.AddTag(domain.Tag{Kind: Misses, Inputs: key})
	o.Trail = []domain.Step{t.in.Step(at, "a look-up misses, and the error has no status")}
}

// with sets an entry of a map that may be nil: most declarations need none.
func with[K comparable, V any](m map[K]V, key K, value V) map[K]V {
	if m == nil {
		m = map[K]V{}
	}
	m[key] = value
	return m
}
