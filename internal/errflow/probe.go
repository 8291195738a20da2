package errflow

import (
	"go/constant"
	"go/token"
	"slices"
	"strconv"

	"github.com/statuslint/statuslint/internal/genkit"
)

// A probe is what a value tells about errors: the result of errors.Is, of
// status.Of, of a response's StatusCode, or of the user's own predicate.
// Branching on the value narrows those errors.
type probe struct {
	// at tells probes apart across passes over a loop.
	at    token.Pos
	tests []test
}

// A test is a probe's relation to one error.
type test struct {
	// subjects are the variables that hold the error.
	subjects []link
	// cases is empty if the relation could not be followed.
	cases []Case
}

// A Case is one value that a probe can take, and what the error is then.
type Case struct {
	// Constant is the value in Go syntax, or "" if it could be any.
	Constant string
	When     Narrowing
}

const (
	isTrue  = "true"
	isFalse = "false"

	maxCases = 48
	maxTests = 4
)

func newProbe(at token.Pos, subjects []link, cases ...Case) *probe {
	if len(subjects) == 0 {
		return nil
	}
	return &probe{at: at, tests: []test{{subjects, cases}}}
}

func addCase(cases []Case, c Case) []Case {
	if c.When.May == 0 {
		return cases
	}
	if len(cases) >= maxCases {
		c.Constant = ""
	}
	if i := slices.IndexFunc(cases, func(old Case) bool { return old.Constant == c.Constant }); i >= 0 {
		cases[i].When = cases[i].When.or(c.When)
		return cases
	}
	return append(cases, c)
}

// when returns what holds if the boolean test has the given value.
func (t test) when(value string) Narrowing {
	untraced := Narrowing{May: anyClass, Matched: value == isTrue}
	if len(t.cases) == 0 {
		return untraced
	}
	var n Narrowing
	for _, c := range t.cases {
		switch c.Constant {
		case value:
			n = n.or(c.When)
		case "":
			n = n.or(c.When.and(untraced))
		}
	}
	return n
}

func (t test) overlaps(subjects []link) bool {
	return slices.ContainsFunc(t.subjects, func(l link) bool { return slices.ContainsFunc(subjects, l.sameVariable) })
}

// mapCases derives a probe by replacing each known case with what derive returns.
func (p *probe) mapCases(at token.Pos, derive func(Case) []Case) *probe {
	if p == nil {
		return nil
	}
	derived := &probe{at: at}
	for _, t := range p.tests {
		var cases []Case
		for _, c := range t.cases {
			if c.Constant == "" {
				cases = addCase(cases, c)
				continue
			}
			for _, d := range derive(c) {
				cases = addCase(cases, d)
			}
		}
		derived.tests = append(derived.tests, test{t.subjects, cases})
	}
	return derived
}

func (p *probe) mapConstants(at token.Pos, derive func(string) string) *probe {
	return p.mapCases(at, func(c Case) []Case { return []Case{{derive(c.Constant), c.When}} })
}

// compare derives the probe of "p op operand", for a comparison or a division.
func (p *probe) compare(at token.Pos, op token.Token, operand constant.Value) *probe {
	text := operand.ExactString()
	return p.mapCases(at, func(c Case) []Case {
		left, err := strconv.ParseInt(c.Constant, 10, 64)
		numeric := err == nil && operand.Kind() == constant.Int
		holds := false
		switch {
		case op == token.EQL || op == token.NEQ:
			holds = (c.Constant == text) == (op == token.EQL)
			c.When.Matched = c.When.Matched || c.Constant == text
		case numeric && (op == token.LSS || op == token.LEQ || op == token.GTR || op == token.GEQ):
			holds = constant.Compare(constant.MakeInt64(left), op, operand)
			c.When.Matched = c.When.Matched || holds
		case numeric && op == token.QUO && constant.Sign(operand) != 0:
			return []Case{{constant.BinaryOp(constant.MakeInt64(left), token.QUO_ASSIGN, operand).ExactString(), c.When}}
		default:
			return []Case{{"", c.When}}
		}
		return []Case{{strconv.FormatBool(holds), c.When}}
	})
}

func (p *probe) negated(at token.Pos) *probe {
	if p == nil {
		return nil
	}
	negated := &probe{at: at}
	for _, t := range p.tests {
		negated.tests = append(negated.tests, test{t.subjects, []Case{{isTrue, t.when(isFalse)}, {isFalse, t.when(isTrue)}}})
	}
	return negated
}

// conjunction derives the probe of "p && q".
func conjunction(at token.Pos, p, q *probe) *probe {
	silent := test{cases: []Case{{isTrue, only(anyClass)}, {isFalse, only(anyClass)}}}
	both := &probe{at: at}
	add := func(left, right test) {
		if len(both.tests) < maxTests {
			holds := left.when(isTrue)
			both.tests = append(both.tests, test{union(left.subjects, right.subjects, maxAliases), []Case{
				{isTrue, holds.and(right.when(isTrue))},
				{isFalse, left.when(isFalse).or(holds.and(right.when(isFalse)))},
			}})
		}
	}
	rights := slices.Clone(q.allTests())
	for _, left := range p.allTests() {
		if i := slices.IndexFunc(rights, func(right test) bool { return right.overlaps(left.subjects) }); i >= 0 {
			add(left, rights[i])
			rights = slices.Delete(rights, i, i+1)
		} else {
			add(left, silent)
		}
	}
	for _, right := range rights {
		add(silent, right)
	}
	if len(both.tests) == 0 {
		return nil
	}
	return both
}

func (p *probe) allTests() []test {
	if p == nil {
		return nil
	}
	return p.tests
}

func (p *probe) subjects() (all []link) {
	for _, t := range p.allTests() {
		all = union(all, t.subjects, maxAliases)
	}
	return all
}

// joinProbes returns a probe that covers both, and a itself if it covers b.
func joinProbes(a, b *probe) *probe {
	if a == b || (a != nil && b != nil && a.at == b.at && a.at.IsValid()) {
		return a
	}
	subjects := union(a.subjects(), b.subjects(), maxAliases)
	if a != nil && !a.at.IsValid() && len(subjects) == len(a.subjects()) {
		return a
	}
	return newProbe(token.NoPos, subjects)
}

// statusCases relates status.Of to its argument, among the given classes.
func statusCases(among Classes) (cases []Case) {
	for rest := among &^ httpSuccess; rest != 0; rest &= rest - 1 {
		class, s := rest&-rest, genkit.OK
		if class != classNil {
			s = class.Answered().Statuses()[0]
		}
		cases = addCase(cases, Case{strconv.Quote(s.String()), only(class)})
	}
	return cases
}

// httpCases relates a status code to the response or error that holds it.
func httpCases() (cases []Case) {
	for _, code := range httpCodes {
		cases = append(cases, Case{strconv.Itoa(code), only(HTTPClasses(code))})
	}
	return cases
}

// classOfConstant is the inverse of statusCases and httpCases.
func classOfConstant(text string) Classes {
	if code, err := strconv.Atoi(text); err == nil {
		return HTTPClasses(code)
	}
	if s, ok := statusOfConstant(text); ok {
		return StatusClasses(s)
	}
	return anyClass
}

func statusOfConstant(text string) (genkit.Status, bool) {
	name, _ := strconv.Unquote(text)
	return genkit.ParseStatus(name)
}
