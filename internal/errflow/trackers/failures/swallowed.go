package failures

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

// This file finds the failures after which a function goes on with an empty result.
//
//	text, err := generate()
//	if err != nil {
//		log.Print(err)
//	}
//	return Letter{Body: text}, nil

// An aftermath is the code that runs once a call, a receive or a pass of a loop has failed.
type aftermath struct {
	function
	of  ast.Node
	err *cond.Term
	// edge is the one on which the failure is found, or nil if nothing tests it.
	edge   *cond.Edge
	blocks map[*cond.Block]bool
	// afterSuccess holds the blocks that can follow the test's other edges.
	afterSuccess map[*cond.Block]bool
	events       *event.Events
}

func (f function) noteSwallowed() {
	tested := map[*cond.Term]bool{}
	for e := range f.Tests() {
		err := e.Fact().Admits()
		if err == nil {
			continue
		}
		for _, choice := range err.Choices() {
			if values := f.On(e).ValuesOf(f.TestOf(e).Probe); !tested[choice] && len(values) > 0 && e.To.CanSucceed() {
				f.judgeAftermath(err, choice, e, e.To, values[0].Origins)
			}
			tested[choice] = true
		}
	}
	for _, a := range f.attempts {
		if c := f.CallOf(a.Term()); (a.Index > 0 || c != nil && c.IsStatement) && !tested[a.Term()] && !f.isLookedAt(a) {
			f.judgeAftermath(a.Term(), a.Term(), nil, a.At.Block, a.Origins)
		}
	}
}

// sourceOf returns the call, the receive or the loop that gives an error beside a result, or nil.
func sourceOf(err *cond.Term) ast.Node {
	isCallback := func(t *cond.Term) bool { return t.Op == cond.Closure }
	switch {
	case err.Op == cond.Field: // of an item that holds a result or an error
		err = err.Args[0].Plain()
	case err.Op == cond.Receive, err.Op == cond.Call && !err.Has(isCallback):
		return nil
	}
	if !slices.Contains([]cond.Op{cond.Result, cond.Call, cond.Element, cond.Receive}, err.Op) {
		return nil
	}
	return err.Node()
}

func (f function) judgeAftermath(err, choice *cond.Term, e *cond.Edge, start *cond.Block, origins []*domain.Origin) {
	a := aftermath{function: f, of: sourceOf(choice), err: err, edge: e}
	isJob := a.of == nil && f.isOnlyJob(f.CallOf(choice))
	if isJob {
		a.of = choice.Node()
	}
	_, isLoop := a.of.(*ast.RangeStmt)
	isBrokenStream := isLoop && choice.Op == cond.Element && f.ErrorIndex() >= 0
	if a.of == nil || isBrokenStream || f.BlockAt(a.of.Pos()) == nil || !slices.ContainsFunc(origins, mayBeOutage) {
		return
	}
	a.blocks = start.Nearby(func(next *cond.Edge) bool { return !next.Fact().Implies(a.rulesOut) })
	a.events, a.afterSuccess = f.In(a.blocks), a.blocks
	if e != nil && len(e.Others()) == 1 {
		a.afterSuccess = e.Others()[0].To.Nearby(func(next *cond.Edge) bool { return next != e })
	}
	isLogged, isKept := a.fateOfError(start)
	if isKept || a.reacts() || !a.succeeds() || a.isSilent() || a.hasDefault() || a.isChecked() {
		return
	}
	s := event.Swallow{Of: a.of, Result: domain.EmptyResult(f.Step(a.of, "").Place), IsLogged: isLogged, IsRead: e != nil, IsJob: isJob}
	if loop := f.BlockAt(a.of.Pos()).Loop; loop != nil && e != nil {
		s.Skips = a.blocks[loop.Head]
		for _, c := range f.Calls {
			if s.Skips && !a.blocks[c.At.Block] && loop.Contains(c.At.Block) && c.ErrorIndex() > 0 && f.Term(c.Node).IsMadeFrom(a.of) {
				s.Emptied = append(s.Emptied, c.Node)
			}
		}
	}
	givesResult := func(r *event.Return) bool {
		return len(r.Results) > 0 && r.Term(0).Kind != cond.Bool && r.Term(0).IsMadeFrom(a.of) // false is an answer
	}
	for _, r := range a.events.Returns {
		if isJob || a.isOwn(r.At.Block) && slices.ContainsFunc(f.Returns, givesResult) {
			s.Emptied = append(s.Emptied, r.Stmt)
		}
	}
	f.Emit(event.NewUse(placeOf(a.of), s, origins))
}

// isOnlyJob reports whether a call, which may be nil, gives only an error and is what the function is for:
// whatever else it asks of a model or a server goes into that call, and not into its own result.
func (f function) isOnlyJob(job *event.Call) bool {
	if job == nil || job.ErrorIndex() != 0 || f.ErrorIndex() < 1 || job.IsDeferred {
		return false
	}
	return !slices.ContainsFunc(f.Attempts, func(other *event.Attempt) bool {
		isReturned := func(r *event.Return) bool { return r.Term(0).IsMadeFrom(other.Node) }
		return other.Node != job.Node && slices.ContainsFunc(other.Origins, mayBeOutage) &&
			(!f.Term(job.Node).IsMadeFrom(other.Node) || slices.ContainsFunc(f.Returns, isReturned))
	})
}

func placeOf(source ast.Node) ast.Node {
	if loop, ok := source.(*ast.RangeStmt); ok {
		return loop.X
	}
	return source
}

// Remote tags the error of a request to a database or a server.
var Remote = domain.TagKind{Name: "remote"}

func isRemote(c *event.Call) bool {
	if c.Summary != nil || c.Func == nil || c.ErrorIndex() < 0 {
		return false
	}
	isQuery := len(c.Results) == 2 && (models.IsRows(c.Signature.Results().At(0).Type()) || models.IsDatabase(c.Func.Pkg()))
	return isQuery || c.Model.Has(models.PrintsURL) || models.UsesSocket(c.Func)
}

// noteFetched marks the result of a call that asks a model or a server, unless it may be an empty one itself.
func (t tracker) noteFetched(c *event.Call) {
	asks := func(o *domain.Origin) bool { return o.AtRunTime || o.Incidental || o.Has(Remote) }
	mayBeEmpty := func(o *domain.Origin) bool { return o.Symbol.IsEmptyResult() || wiring.IsResultSymbol(o.Symbol) }
	if i := c.ErrorIndex(); i > 0 && slices.ContainsFunc(c.Results[i].Origins, asks) && !slices.ContainsFunc(c.Results[0].Contents().Texts, mayBeEmpty) {
		c.Results[0] = wiring.WithTexts(c.Results[0], fetchedTexts...)
	}
}

var fetchedTexts = []*domain.Origin{domain.TextOf(domain.Fetched)}

// mayBeOutage is false for an error that is about the data at hand.
func mayBeOutage(o *domain.Origin) bool { return mayMatter(o) || o.Incidental || o.Has(Remote) }

// rulesOut reports whether a fact shows that there is no failure, or picks out one that the code means to treat in its own way.
func (a aftermath) rulesOut(f cond.Fact) bool {
	if zero := f.Zero(); zero != nil {
		return zero.Is(a.err)
	}
	return f.Holds && f.Op != cond.More && f.Reads(a.err.Is) || f.Ended() != nil
}

// isOwn reports whether a block runs only after the failure.
func (a aftermath) isOwn(b *cond.Block) bool {
	return a.edge != nil && a.edge.Guards(b) || !a.afterSuccess[b]
}

// fateOfError reports whether the error goes to a log, and whether it goes anywhere else.
func (a aftermath) fateOfError(start *cond.Block) (isLogged, isKept bool) {
	events := a.In(start.Since(a.BlockAt(a.of.Pos())))
	events.Append(a.events)
	for s := range events.Sinks() {
		isItem := a.err.Op == cond.Field && s.Term.Is(a.err.Args[0])
		switch c := s.Call; {
		case c != nil && c.IsPredicate() || !isItem && !s.Term.Has(a.err.Is):
		case c != nil && (isLog(c) || onlyLogs(c)):
			isLogged = true
		default:
			return isLogged, true
		}
	}
	v := a.VariableOf(a.err)
	return isLogged, v != nil && a.IsCaptured(v) // a function literal, such as a deferred one, may deal with it
}

// reacts reports whether anything is done about the failure, other than to log it, wait, clean up or empty a variable.
func (a aftermath) reacts() bool {
	acts := func(c *event.Call) bool {
		isHousekeeping := c.IsStandard() && len(c.Args) == 0 || c.Model.Role == models.Wait
		isValue := len(c.Results) > 0 && c.ErrorIndex() < 0 && !c.Takes(models.Context) && !takesExchange(c)
		return a.isOwn(c.At.Block) && !onlyLogs(c) && !isHousekeeping && !isValue
	}
	sets := func(s *event.Store) bool {
		isDeclaration := s.IsLocal() && s.Old == nil
		return a.isOwn(s.At.Block) && (s.IsAssignment && !isDeclaration && !a.isEmpty(s.Term()) || !s.IsAssignment && s.Owner.Value != nil)
	}
	return slices.ContainsFunc(a.events.Calls, acts) || slices.ContainsFunc(a.events.Stores, sets)
}

// logsAlone marks a function that does nothing but write to a log.
var logsAlone = domain.MarkKind{Name: "only logs"}

func onlyLogs(c *event.Call) bool { return c.Logs() && !takesExchange(c) || c.HasMark(logsAlone) }

func (f function) loggingMarks() []domain.Mark {
	acts := func(c *event.Call) bool {
		return !onlyLogs(c) && (!c.IsStandard() || takesExchange(c) || c.ErrorIndex() >= 0)
	}
	keeps := func(s *event.Store) bool {
		return s.IsAssignment && !s.IsLocal() || s.Owner.Type != nil && gotype.IsChannel(s.Owner.Type)
	}
	if !slices.ContainsFunc(f.Calls, onlyLogs) || slices.ContainsFunc(f.Calls, acts) || slices.ContainsFunc(f.Stores, keeps) {
		return nil
	}
	return []domain.Mark{{Kind: logsAlone}}
}

func takesExchange(c *event.Call) bool {
	for _, x := range c.Operands() {
		if x.Type != nil && models.AnswersClients(x.Type) {
			return true
		}
	}
	return false
}

// succeeds reports whether the function can end well, and no return tells of the failure or gives a default.
func (a aftermath) succeeds() (ok bool) {
	index := a.ErrorIndex()
	for _, r := range a.events.Returns {
		if index >= 0 && r.Results[index].Nil == domain.NotNil {
			if a.isOwn(r.At.Block) {
				return false
			}
			continue
		}
		for i := range r.Results {
			if a.isOwn(r.At.Block) && (a.hasOwnFlag(r) || !a.isEmpty(r.Term(i)) && !r.Term(i).IsMadeFrom(a.of) && !a.onlyEchoes(r, i)) {
				return false
			}
		}
		ok = true
	}
	return ok
}

// isEmpty reports whether a term is zero, or a collection or a struct with nothing in it.
func (a aftermath) isEmpty(t *cond.Term) bool {
	switch t = t.Plain(); t.Op {
	case cond.Literal, cond.Member:
		return !slices.ContainsFunc(t.Args, func(part *cond.Term) bool { return !a.isEmpty(part) })
	case cond.Call:
		return t.Name == "make" || t.Name == "new" && len(t.Args) == 1 && t.Args[0].Op != cond.Const
	}
	return t.IsZero()
}

// onlyEchoes reports whether each field of a result is empty, or is what a success has there too.
func (a aftermath) onlyEchoes(r *event.Return, i int) bool {
	isEchoed := func(member *cond.Term) bool {
		return slices.ContainsFunc(a.Returns, func(other *event.Return) bool {
			given := memberOf(other.Term(i), member.Name)
			return !a.blocks[other.At.Block] && given != nil && given.Is(member.Args[0])
		})
	}
	result := r.Term(i).Plain()
	return result.Op == cond.Literal && !slices.ContainsFunc(result.Args, func(member *cond.Term) bool {
		return !a.isEmpty(member) && (member.Op != cond.Member || !isEchoed(member))
	})
}

// memberOf returns what a literal has in a field, or nil.
func memberOf(literal *cond.Term, name string) *cond.Term {
	for _, member := range literal.Plain().Args {
		if member.Op == cond.Member && member.Name == name {
			return member.Args[0]
		}
	}
	return nil
}

// isSilent reports whether the function sends its result itself, and after the failure sends nothing.
// That is no success, but for a handler of HTTP: it then answers 200.
func (a aftermath) isSilent() bool {
	isUpgrade := func(c *event.Call) bool {
		return c.Summary == nil && takesExchange(c) && c.Takes(models.Request) && len(c.Results) == 2
	}
	answersHTTP := slices.ContainsFunc(gotype.Parameters(a.Signature), func(param *types.Var) bool {
		return models.IsResponseWriter(param.Type()) || models.HasRole(param.Type(), models.Exchange)
	})
	if a.Signature.Results().Len() > min(a.ErrorIndex()+1, 1) || answersHTTP && !slices.ContainsFunc(a.Calls, isUpgrade) {
		return false
	}
	isSkipped := func(b *cond.Block, t *cond.Term) bool { return b != nil && !a.blocks[b] && t.IsMadeFrom(a.of) }
	return slices.ContainsFunc(a.Uses, func(u *event.Use) bool {
		_, sends := u.Detail.(domain.Send)
		call, isCall := u.Node.(*ast.CallExpr)
		return sends && isCall && isSkipped(a.BlockAt(call.Pos()), a.Term(call))
	}) || slices.ContainsFunc(a.Stores, func(s *event.Store) bool {
		return s.Owner.Value != nil && s.Owner.Type != nil && gotype.IsChannel(s.Owner.Type) && isSkipped(s.At.Block, s.Term())
	})
}

// hasDefault reports whether a success adds its result to another value, or puts it in that one's place:
//
//	title := "Untitled"
//	if text, err := generate(); err == nil {
//		title = text
func (a aftermath) hasDefault() bool {
	return slices.ContainsFunc(a.Stores, func(s *event.Store) bool {
		if !s.IsAssignment || s.IsLocal() && s.Old == nil || a.blocks[s.At.Block] || !s.Term().IsMadeFrom(a.of) {
			return false
		}
		old := a.Term(s.Node).Plain()
		if old.Op == cond.Field && old.Args[0].Plain().Op == cond.Literal {
			return memberOf(old.Args[0], old.Name) != nil && !a.isEmpty(memberOf(old.Args[0], old.Name))
		}
		if old.Op == cond.Field || old.Op == cond.Index {
			call, isCall := a.of.(*ast.CallExpr)
			return isCall && (a.Term(call).Has(old.Is) || slices.ContainsFunc(a.Term(call).Plain().Args, old.Args[0].Is)) // it is rewritten
		}
		return slices.ContainsFunc(old.Choices(), func(t *cond.Term) bool { return !a.isEmpty(t) && !t.IsMadeFrom(a.of) })
	})
}

// isChecked reports whether the function goes on to ask if it has a result, or reads a flag or a count that a success sets.
func (a aftermath) isChecked() bool {
	start := a.BlockAt(a.of.Pos())
	followsSuccess := func(t *cond.Term) bool { return t.Block() != nil && !a.blocks[t.Block()] && start.Dominates(t.Block()) }
	isTally := func(t *cond.Term) bool {
		return t.Op == cond.Merge && (t.Kind == cond.Bool || t.Kind == cond.Integer) && slices.ContainsFunc(t.Choices(), followsSuccess)
	}
	return slices.ContainsFunc(cond.TestsIn(a.blocks), func(e *cond.Edge) bool {
		return (a.edge == nil || e.From != a.edge.From) && (e.Checks(a.of) || e.Fact().Reads(isTally))
	}) || slices.ContainsFunc(a.events.Calls, func(c *event.Call) bool {
		return slices.ContainsFunc(checkedOperands(c), func(x source.Operand) bool { return x.Expr != nil && a.Term(x.Expr).IsMadeFrom(a.of) })
	})
}

// checksParam marks a function that has code of its own for the case that the parameter in the mark's Param is empty.
var checksParam = domain.MarkKind{Name: "asks whether a parameter is empty"}

func checkedOperands(c *event.Call) (checked []source.Operand) {
	if c.Func != nil && models.PicksNonZero(c.Func) {
		return c.Args
	}
	for _, m := range c.Marks(checksParam) {
		if c.Summary != nil && (c.Func == nil || !models.IsFramework(c.Func.Pkg())) {
			checked = append(checked, c.Argument(m.Param))
		}
	}
	return checked
}

func (f function) checkingMarks() (marks []domain.Mark) {
	var checked domain.Params
	for e := range f.Tests() {
		for atom := range e.Fact().Atoms() {
			if x := atom.Zero(); x != nil && x.Kind == cond.Other && x.Role == models.NoTypeRole && e.Guards(e.To) {
				for part := range x.Parts(func(t *cond.Term) bool { return t.Op != cond.Result }) {
					checked |= domain.ParamSet(f.ParamOf(part))
				}
			}
		}
	}
	for param := f.Frame.Base + 1; param <= f.Frame.Base+f.Count; param++ {
		if checked.Has(param) {
			marks = append(marks, domain.Mark{Kind: checksParam, Param: param})
		}
	}
	return marks
}
