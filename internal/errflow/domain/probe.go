package domain

import (
	"go/constant"
	"go/token"
	"slices"
	"strconv"

	"github.com/statuslint/statuslint/internal/errflow/codes"
)

// A Probe is what a value tells about errors: the result of errors.Is, the status
// of an error, the code of a response, or the result of the user's own predicate.
// Branching on the value narrows those errors. A nil Probe tells nothing.
type Probe struct {
	// At tells probes apart across passes over a loop.
	At    token.Pos
	Tests []Test
	// isChoice marks the probe of a variable that branches have given their values. It has one test.
	isChoice bool
}

// A Test is a probe's relation to one error.
type Test struct {
	// Subjects are the variables that hold the error.
	Subjects []Ref
	// Cases is empty if the relation could not be followed.
	Cases []Case
}

// A Case is one value that a probe can take, and what the error is then.
type Case struct {
	// Constant is the value in Go syntax, or "" if it could be any.
	Constant string
	When     Narrowing
}

// The constants of a boolean probe.
const (
	True  = "true"
	False = "false"
)

const (
	maxCases = 48
	maxTests = 4
)

// Either returns the cases of a boolean test.
func Either(onTrue, onFalse Narrowing) []Case { return []Case{{True, onTrue}, {False, onFalse}} }

// NewProbe makes the probe of one error, or nil if no variable holds it.
func NewProbe(at token.Pos, subjects []Ref, cases ...Case) *Probe {
	if len(subjects) == 0 {
		return nil
	}
	return &Probe{At: at, Tests: []Test{{subjects, cases}}}
}

// NewChoice makes the probe of a variable that has one of the cases where the error is as n says.
func NewChoice(subjects []Ref, cases []Case, n Narrowing) *Probe {
	test := Test{Subjects: subjects}
	for _, c := range cases {
		test.Cases = AddCase(test.Cases, Case{c.Constant, c.When.And(n)})
	}
	return &Probe{Tests: []Test{test}, isChoice: true}
}

// IsChoice reports whether a probe, which may be nil, comes from [NewChoice].
func (p *Probe) IsChoice() bool { return p != nil && p.isChoice }

// AddCase adds a case, or widens the one with the same constant.
func AddCase(cases []Case, c Case) []Case {
	if c.When.May == 0 {
		return cases
	}
	if len(cases) >= maxCases {
		c.Constant = ""
	}
	if i := slices.IndexFunc(cases, func(old Case) bool { return old.Constant == c.Constant }); i >= 0 {
		cases[i].When = cases[i].When.Or(c.When)
		return cases
	}
	return append(cases, c)
}

// When returns what holds if the boolean test has the given value.
func (t Test) When(value string) Narrowing {
	unfollowed := Narrowing{May: AnyClass, Matched: value == True}
	if len(t.Cases) == 0 {
		return unfollowed
	}
	var n Narrowing
	for _, c := range t.Cases {
		switch c.Constant {
		case value:
			n = n.Or(c.When)
		case "":
			n = n.Or(c.When.And(unfollowed))
		}
	}
	return n
}

// Possible returns what holds whichever value the test has.
func (t Test) Possible() (n Narrowing) {
	for _, c := range t.Cases {
		n = n.Or(c.When)
	}
	return n
}

// Overlaps reports whether the test is about any of the variables.
func (t Test) Overlaps(subjects []Ref) bool {
	return slices.ContainsFunc(t.Subjects, func(r Ref) bool { return slices.ContainsFunc(subjects, r.SameVariable) })
}

// AllTests returns the tests of a probe that may be nil.
func (p *Probe) AllTests() []Test {
	if p == nil {
		return nil
	}
	return p.Tests
}

// Subjects lists the variables that the probe is about.
func (p *Probe) Subjects() (all []Ref) {
	for _, t := range p.AllTests() {
		all = Union(all, t.Subjects, MaxAliases)
	}
	return all
}

// MapCases derives a probe by replacing each known case with what derive returns.
func (p *Probe) MapCases(at token.Pos, derive func(Case) []Case) *Probe {
	if p == nil {
		return nil
	}
	derived := &Probe{At: at}
	for _, t := range p.Tests {
		var cases []Case
		for _, c := range t.Cases {
			if c.Constant == "" {
				cases = AddCase(cases, c)
				continue
			}
			for _, d := range derive(c) {
				cases = AddCase(cases, d)
			}
		}
		derived.Tests = append(derived.Tests, Test{t.Subjects, cases})
	}
	return derived
}

// MapConstants derives the probe of a function of p's value.
func (p *Probe) MapConstants(at token.Pos, derive func(string) string) *Probe {
	return p.MapCases(at, func(c Case) []Case { return []Case{{derive(c.Constant), c.When}} })
}

// Compare derives the probe of "p op operand", for a comparison or a division.
func (p *Probe) Compare(at token.Pos, op token.Token, operand constant.Value) *Probe {
	text := operand.ExactString()
	if s, ok := StatusOfConstant(text); ok {
		text = strconv.Quote(s.String()) // a status can have an older spelling
	}
	return p.MapCases(at, func(c Case) []Case {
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

// Negated derives the probe of "!p".
func (p *Probe) Negated(at token.Pos) *Probe {
	if p == nil {
		return nil
	}
	negated := &Probe{At: at}
	for _, t := range p.Tests {
		negated.Tests = append(negated.Tests, Test{t.Subjects, Either(t.When(False), t.When(True))})
	}
	return negated
}

// Conjunction derives the probe of "p && q".
func Conjunction(at token.Pos, p, q *Probe) *Probe {
	silent := Test{Cases: Either(Only(AnyClass), Only(AnyClass))}
	both := &Probe{At: at}
	add := func(left, right Test) {
		if len(both.Tests) < maxTests {
			holds := left.When(True)
			cases := Either(holds.And(right.When(True)), left.When(False).Or(holds.And(right.When(False))))
			both.Tests = append(both.Tests, Test{Union(left.Subjects, right.Subjects, MaxAliases), cases})
		}
	}
	rights := slices.Clone(q.AllTests())
	for _, left := range p.AllTests() {
		if i := slices.IndexFunc(rights, func(right Test) bool { return right.Overlaps(left.Subjects) }); i >= 0 {
			add(left, rights[i])
			rights = slices.Delete(rights, i, i+1)
		} else {
			add(left, silent)
		}
	}
	for _, right := range rights {
		add(silent, right)
	}
	if len(both.Tests) == 0 {
		return nil
	}
	return both
}

// joinProbes returns a probe that covers both, and a itself if it covers b.
func joinProbes(a, b *Probe) *Probe {
	if a == b || (a != nil && b != nil && a.At == b.At && a.At.IsValid()) {
		return a
	}
	if a.IsChoice() && b.IsChoice() && slices.Equal(a.Subjects(), b.Subjects()) {
		joined := NewChoice(a.Subjects(), slices.Concat(a.Tests[0].Cases, b.Tests[0].Cases), Only(AnyClass))
		if slices.EqualFunc(joined.Tests[0].Cases, a.Tests[0].Cases, func(c, d Case) bool { return c.When.equal(d.When) }) {
			return a
		}
		return joined
	}
	subjects := Union(a.Subjects(), b.Subjects(), MaxAliases)
	if a != nil && !a.At.IsValid() && !a.isChoice && len(subjects) == len(a.Subjects()) {
		return a
	}
	return NewProbe(token.NoPos, subjects)
}

// StatusCases relates the name of a status to the error that has it, among the given classes.
func StatusCases(among Classes) (cases []Case) {
	for rest := among &^ HTTPSuccess; rest != 0; rest &= rest - 1 {
		class, s := rest&-rest, codes.OK
		if class != NilClass {
			s = class.Answered().Statuses()[0]
		}
		cases = AddCase(cases, Case{strconv.Quote(s.String()), Only(class)})
	}
	return cases
}

// HTTPCases relates an HTTP code to the response or error that holds it.
func HTTPCases() (cases []Case) {
	for _, code := range httpCodes {
		cases = append(cases, Case{strconv.Itoa(code), Only(HTTPClasses(code))})
	}
	return cases
}

// ClassOfConstant is the inverse of [StatusCases] and [HTTPCases].
func ClassOfConstant(text string) Classes {
	if code, err := strconv.Atoi(text); err == nil {
		return HTTPClasses(code)
	}
	if s, ok := StatusOfConstant(text); ok {
		return StatusClasses(s)
	}
	return AnyClass
}

// StatusOfConstant reads a status name in Go syntax.
func StatusOfConstant(text string) (codes.Status, bool) {
	name, _ := strconv.Unquote(text)
	return codes.ParseStatus(name)
}
