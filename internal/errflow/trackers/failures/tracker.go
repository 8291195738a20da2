package failures

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// Track returns the tracker's observer.
func Track(in *interpreter.Interpreter) interpreter.Observer { return &tracker{in: in} }

type tracker struct {
	interpreter.Bystander
	in *interpreter.Interpreter

	attempts []*Attempt
	byTarget map[*ast.Ident]*Attempt
	byLoop   map[*interpreter.Loop][]*Attempt
	// latest is the attempt seen last. A switch can show it to have failed with no call of Assumed.
	latest *Attempt
}

// standsIn tags a plain error that is made in answer to a failure, so that its receivers are traced.
var standsIn = domain.TagKind{Name: "stands in for a failure", Notable: true}

func (t *tracker) Assigned(target ast.Expr, x interpreter.Operand) {
	id, _ := target.(*ast.Ident)
	var variable *types.Var
	if id != nil {
		variable = t.in.LocalVariable(id)
	}
	if variable == nil || !gotype.IsError(variable.Type()) {
		t.addToFailed(Reacted)
		return
	}
	function := t.in.Frame.Syntax
	if function == nil || !interpreter.Within(variable.Pos(), function) {
		t.addToFailed(Reacted)
		t.noteOverwrite(id, variable)
		return
	}
	if x.Nil == domain.NotNil {
		t.emitExit(id, Exit{Error: x}, t.attemptsAt(attemptsIn{variable}))
	} else if t.streamOf(id) == nil {
		t.addToFailed(TriedAnother)
	}
	switch isRewrapped := x.Nil == domain.NotNil && x.Expr != nil && len(t.errorsIn(x.Expr)) > 0; {
	case !isRewrapped && slices.ContainsFunc(x.Origins, mayMatter):
		t.begin(id, variable)
		t.latest.neverSucceeds = x.Nil == domain.NotNil
	case len(t.attemptsAt(attemptsIn{variable})) > 0:
		t.addTo(variable, Kept) // its place is taken, whichever path a later join comes by
		t.store(attemptsIn{variable})
	}
}

func mayMatter(o *domain.Origin) bool {
	return o.Kind() == domain.Classified || o.Symbol != "" || o.Provider != ""
}

func (t *tracker) noteOverwrite(id *ast.Ident, variable *types.Var) {
	if old := t.valueOf(id); old != nil && variable.Kind() == types.ResultVar {
		t.in.Emit(&interpreter.Use{Node: id, Use: domain.Use{Detail: Overwrite{variable}, Origins: old.Origins}}, 0)
	}
}

func (t *tracker) begin(id *ast.Ident, variable *types.Var) {
	if t.byTarget == nil {
		t.byTarget, t.byLoop = map[*ast.Ident]*Attempt{}, map[*interpreter.Loop][]*Attempt{}
	}
	a := t.byTarget[id]
	if a == nil {
		a = &Attempt{Target: id, Variable: variable, Stream: t.streamOf(id), index: len(t.attempts)}
		t.attempts, t.byTarget[id] = append(t.attempts, a), a
	}
	if loop := t.in.Frame.Loop; loop != nil && !slices.Contains(t.byLoop[loop], a) {
		t.byLoop[loop] = append(t.byLoop[loop], a)
	}
	a.Repeats, t.latest = t.history(a)&(Failed|MaySucceed) == Failed && a.Stream == nil, a
	t.setHistory(a, MaySucceed)
	t.store(attemptsIn{variable}, a.index)
}

// streamOf returns the loop over an iterator that declares or assigns id, or nil.
func (t *tracker) streamOf(id *ast.Ident) *ast.RangeStmt {
	if loop := t.stream(); loop != nil && (loop.Key == ast.Expr(id) || loop.Value == ast.Expr(id)) {
		return loop
	}
	return nil
}

// stream returns the innermost loop if it ranges over an iterator that yields errors.
func (t *tracker) stream() *ast.RangeStmt {
	if t.in.Frame.Loop == nil {
		return nil
	}
	loop, ok := t.in.Frame.Loop.Syntax.(*ast.RangeStmt)
	if !ok || !gotype.ProducesErrors(t.in.Info.TypeOf(loop.X)) {
		return nil
	}
	return loop
}

func (t *tracker) Read(at ast.Expr, x, _ interpreter.Operand, v *domain.Value) *domain.Value {
	loop := t.stream()
	if loop == nil || loop.X != at {
		return v
	}
	takesError := func(target ast.Expr) bool {
		return target != nil && types.ExprString(target) != "_" && gotype.IsError(t.in.Info.TypeOf(target))
	}
	if !takesError(loop.Key) && !takesError(loop.Value) {
		t.in.Emit(&interpreter.Use{Node: at, Use: domain.Use{Detail: Unread{}, Origins: x.Origins}}, 0)
	}
	return v
}

// Looped forgets what an earlier run of a loop, in a loop around it, has left.
func (t *tracker) Looped(event interpreter.LoopEvent, l *interpreter.Loop) {
	if event == interpreter.Starts {
		for _, a := range t.byLoop[l] {
			t.setHistory(a, 0)
		}
	}
}

func (t *tracker) Assumed(cond ast.Expr, _ bool) {
	for _, variable := range t.errorsIn(cond) {
		for _, a := range t.attemptsAt(attemptsIn{variable}) {
			t.noteFailure(a, a.Stream != nil)
		}
	}
}

// noteFailure notes that an attempt has failed, if its error is known to be there or if it suffices that it may be.
func (t *tracker) noteFailure(a *Attempt, maySuffice bool) {
	v, h := t.valueOf(a.Target), t.history(a)
	switch {
	case v == nil || len(v.Origins) == 0 || !h.Has(MaySucceed) || !t.isCurrent(a):
		return
	case v.Nil == domain.NotNil:
		t.setHistory(a, h&^MaySucceed|Failed)
	case maySuffice:
		t.add(a, Failed)
	default:
		return
	}
	// The newest comes first, so that it is the oldest that a full list lacks.
	key := failedIn{t.in.Frame.Syntax}
	older := slices.DeleteFunc(t.load(key), func(i int) bool { return i == a.index })
	t.store(key, append([]int{a.index}, older[:min(len(older), domain.MaxMarks/2)]...)...)
}

func (t *tracker) Reached(stmt ast.Stmt) {
	if t.latest == nil {
		return
	}
	if !t.latest.neverSucceeds {
		t.noteFailure(t.latest, false)
	}
	switch stmt := stmt.(type) {
	case *ast.AssignStmt:
		for _, value := range stmt.Rhs {
			t.noteMentions(value, Kept)
		}
	case *ast.DeclStmt, *ast.SendStmt, *ast.GoStmt, *ast.DeferStmt, *ast.ReturnStmt:
		t.noteMentions(stmt, Kept)
	}
}

func (t *tracker) Called(c *interpreter.Call, _ []*domain.Value) {
	if t.latest == nil {
		return
	}
	results, use := c.Signature.Results(), Kept
	switch {
	case c.Func != nil && results.Len() == 1 && gotype.IsBasic(results.At(0).Type(), types.IsBoolean):
		return // a predicate, whose answer narrows the error
	case c.Logs() && c.Model.Role != models.Write, c.Summary != nil && c.Summary.Logged != 0 && results.Len() == 0:
		use = Logged
	case results.Len() == 0 || c.ErrorIndex() >= 0:
		t.addToFailed(Reacted)
	}
	for _, x := range c.Operands() {
		if x.Expr != nil {
			t.noteMentions(x.Expr, use)
		}
	}
}

func (t *tracker) Built(e interpreter.NewError) *domain.Value { return t.traced(e.Value) }

func (t *tracker) Returning(_ ast.Node, x interpreter.Operand) *domain.Value {
	return t.traced(x.Value)
}

// traced tags a plain error if it may stand in for a failure or for the end of a context.
func (t *tracker) traced(v *domain.Value) *domain.Value {
	if len(v.Origins) != 1 || !v.Origins[0].IsRoutine() {
		return v
	}
	isUnanswered := func(a *Attempt) bool { return t.history(a)&(Failed|MaySucceed|Logged|Kept) == Failed }
	if !t.in.Guard.ContextEnded && !slices.ContainsFunc(t.failed(), isUnanswered) {
		return v
	}
	return v.Tagged(standsIn)
}

func (t *tracker) Left(stmt *ast.ReturnStmt, results []interpreter.Operand) {
	i := gotype.ErrorIndex(t.in.Frame.Signature.Results())
	if i < 0 || t.latest == nil {
		return
	}
	failed := t.failed()
	for _, a := range failed {
		isAnyFailure := slices.ContainsFunc(t.valueOf(a.Target).Origins, func(o *domain.Origin) bool { return !o.Matched })
		if results[i].Nil != domain.NotNil && !t.history(a).Has(MaySucceed) && isAnyFailure {
			a.HasAlternative = true
		}
	}
	t.emitExit(stmt, Exit{Error: results[i], Others: slices.Concat(results[:i], results[i+1:])}, failed)
}

// emitExit records an exit for the first of the attempts that it can be an answer to.
func (t *tracker) emitExit(at ast.Node, exit Exit, attempts []*Attempt) {
	use := &interpreter.Use{Node: at}
	for _, a := range attempts {
		h := t.history(a)
		returned, _ := exit.Error.Expr.(*ast.Ident)
		isShadowed := returned != nil && returned.Name == a.Variable.Name() && t.in.LocalVariable(returned) != a.Variable
		isOpen := h.Has(Failed) && (!h.Has(MaySucceed) || a.Repeats || a.Stream != nil || isShadowed)
		if isOpen && !t.in.Guard.ContextEnded && (!h.Has(Kept) || len(exit.Error.Origins) == 0) {
			exit.Attempt, exit.History, use.Origins = a, h, t.valueOf(a.Target).Origins
			break
		}
	}
	use.Detail = exit
	t.in.Emit(use, 0)
}

// failed lists the failed attempts of the function at hand whose variables still hold their errors.
func (t *tracker) failed() []*Attempt {
	return domain.Filter(t.attemptsAt(failedIn{t.in.Frame.Syntax}), t.isCurrent)
}

func (t *tracker) isCurrent(a *Attempt) bool {
	return slices.Contains(t.load(attemptsIn{a.Variable}), a.index)
}

// addToFailed adds to the history of the attempts that are sure to have failed here.
func (t *tracker) addToFailed(flags History) {
	for _, a := range t.failed() {
		if !t.history(a).Has(MaySucceed) {
			t.add(a, flags)
		}
	}
}

func (t *tracker) addTo(variable *types.Var, flags History) {
	for _, a := range t.attemptsAt(attemptsIn{variable}) {
		t.add(a, flags)
	}
}

func (t *tracker) noteMentions(root ast.Node, use History) {
	for _, variable := range t.errorsIn(root) {
		t.addTo(variable, use)
	}
}

// errorsIn lists the local error variables that root mentions.
func (t *tracker) errorsIn(root ast.Node) (variables []*types.Var) {
	if t.latest == nil {
		return nil
	}
	for n := range ast.Preorder(root) {
		if id, ok := n.(*ast.Ident); ok {
			if v := t.in.LocalVariable(id); v != nil && gotype.IsError(v.Type()) {
				variables = append(variables, v)
			}
		}
	}
	return variables
}

// valueOf returns nil for a variable that has no value on this path.
func (t *tracker) valueOf(id *ast.Ident) *domain.Value {
	if ref, ok := t.in.RefTo(id); ok {
		return t.in.Read(ref)
	}
	return nil
}
