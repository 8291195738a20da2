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
type Probe struct{ Tests []Test }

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
func NewProbe(subjects []Ref, cases ...Case) *Probe {
	isResponse := func(r Ref) bool { return r.Relation == OfTransport }
	own := Filter(subjects, func(r Ref) bool { return !isResponse(r) })
	if len(own) == 0 {
		return nil
	}
	p := &Probe{[]Test{{own, cases}}}
	if len(own) < len(subjects) && len(cases) > 0 {
		// Beside an error there is no response.
		response := Test{Subjects: Filter(subjects, isResponse)}
		for _, c := range cases {
			if c.When.May&NilClass != 0 {
				c.When = Only(AnyClass)
			} else {
				c.When = Only(0)
			}
			response.Cases = append(response.Cases, c)
		}
		p.Tests = append(p.Tests, response)
	}
	return p
}

// AddCase adds a case, or widens the one with the same constant.
func AddCase(cases []Case, c Case) []Case {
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
func (p *Probe) MapCases(derive func(Case) []Case) *Probe {
	if p == nil {
		return nil
	}
	derived := new(Probe)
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
func (p *Probe) MapConstants(derive func(string) string) *Probe {
	return p.MapCases(func(c Case) []Case { return []Case{{derive(c.Constant), c.When}} })
}

// Compare derives the probe of "p op text", for a comparison or a division. text is a constant in Go syntax.
func (p *Probe) Compare(op token.Token, text string) *Probe {
	operand := constant.MakeFromLiteral(text, token.INT, 0)
	if s, ok := StatusOfConstant(text); ok {
		text = strconv.Quote(s.String()) // a status can have an older spelling
	}
	return p.MapCases(func(c Case) []Case {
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
func (p *Probe) Negated() *Probe {
	if p == nil {
		return nil
	}
	negated := new(Probe)
	for _, t := range p.Tests {
		negated.Tests = append(negated.Tests, Test{t.Subjects, Either(t.When(False), t.When(True))})
	}
	return negated
}

// Conjunction derives the probe of "p && q".
func Conjunction(p, q *Probe) *Probe {
	silent := Test{Cases: Either(Only(AnyClass), Only(AnyClass))}
	both := new(Probe)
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

// JoinProbes returns a probe that covers both, and a itself if it covers b. A test that one of them lacks is no longer followed.
func JoinProbes(a, b *Probe) *Probe {
	if a == b {
		return a
	}
	joined := new(Probe)
	for _, t := range slices.Concat(a.AllTests(), b.AllTests()) {
		if joined.test(t.Subjects) != nil || len(joined.Tests) == maxTests {
			continue
		}
		var cases []Case
		if left, right := a.test(t.Subjects), b.test(t.Subjects); left != nil && right != nil && len(left.Cases) > 0 && len(right.Cases) > 0 {
			cases = slices.Clone(left.Cases)
			for _, c := range right.Cases {
				cases = AddCase(cases, c)
			}
		}
		joined.Tests = append(joined.Tests, Test{t.Subjects, cases})
	}
	if slices.EqualFunc(joined.Tests, a.AllTests(), func(t, u Test) bool { return equalCases(t.Cases, u.Cases) }) {
		return a
	}
	return joined
}

// CasesFor returns the cases of the test of some subjects, or nil.
func (p *Probe) CasesFor(subjects []Ref) []Case {
	for _, t := range p.AllTests() {
		if t.Overlaps(subjects) && len(t.Cases) > 0 {
			return t.Cases
		}
	}
	return nil
}

func (p *Probe) test(subjects []Ref) *Test {
	if i := slices.IndexFunc(p.AllTests(), func(t Test) bool { return slices.Equal(t.Subjects, subjects) }); i >= 0 {
		return &p.Tests[i]
	}
	return nil
}

func equalCases(a, b []Case) bool {
	return slices.EqualFunc(a, b, func(c, d Case) bool { return c.Constant == d.Constant && c.When.equal(d.When) })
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
