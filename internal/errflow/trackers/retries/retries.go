// Package retries finds the calls that a loop or a library repeats after they have failed,
// works out which failures get there and what happens in between, and follows idempotency keys.
package retries

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// Retry is the use that repeats a call after it has failed with the use's origins.
type Retry struct {
	// Waited holds the failures after which it waits first.
	Waited domain.Classes
	// OnlyOfModels is set for a loop that goes on until a deadline, or also when it does not like
	// an answer. That is a retry if the call runs a model, and otherwise a way to wait.
	OnlyOfModels bool
	// Awaits is set if nothing but the time ends the attempts, as when waiting for something to appear.
	Awaits bool
	// Consulted holds the failures after which it first looks up how things stand, or need not.
	Consulted domain.Classes
	// Library is zero for a loop.
	Library Library
}

func (Retry) Note() string               { return "it is tried again here" }
func (Retry) IsAlike(domain.Detail) bool { return false }

func init() {
	codec.Register(Retry{})
	codec.Register(Rekey{})
	codec.Register(Resend{})
	codec.Register(setsKey{})
}

// Track returns the tracker's observer.
func Track(in *interpreter.Interpreter) interpreter.Observer {
	return &tracker{
		in: in, literals: map[token.Pos]*ast.FuncLit{},
		firstLookup: map[ast.Node]ast.Node{}, responses: map[*interpreter.Frame]ast.Expr{},
	}
}

type tracker struct {
	interpreter.Bystander
	in    *interpreter.Interpreter
	loops map[*interpreter.Loop]*loop
	// literals holds the function literals by their start, and firstLookup the first look-up in each function and loop.
	literals    map[token.Pos]*ast.FuncLit
	firstLookup map[ast.Node]ast.Node
	// responses holds the variable with the latest response of each function.
	responses map[*interpreter.Frame]ast.Expr
	// assigned is the value of the latest assignment.
	assigned ast.Expr
	// selected is the latest select statement.
	selected *ast.SelectStmt
	// statement is the one at hand.
	statement ast.Stmt
}

// A loop is what has been seen in a for statement.
type loop struct {
	*interpreter.Loop
	attempts []*attempt
	byCall   map[ast.Expr]*attempt
	keys     map[keyUse]bool
	resends  []resend
	// hasDeadline and awaits are the answers of runsUntilDeadline and endsOnlyInTime.
	hasDeadline, awaits bool
}

// An attempt is a call in a loop. A hidden variable holds how it last ended, and
// every test of its result narrows that variable, so what the variable holds when
// the call comes round again is what gets retried.
type attempt struct {
	call  *interpreter.Call
	ended domain.Ref
	// isResponse is whether the variable holds a response, and not an error.
	isResponse bool
	// repeated is the variable when the call is made again.
	repeated *domain.Value
	// waited holds the failures after which the loop waits, mended those that it acts on, and consulted those after which it looks something up.
	waited, mended, consulted domain.Classes
	// endsOnSuccess is whether the loop can be left because the call succeeded.
	endsOnSuccess bool
}

func (t *tracker) Looped(event interpreter.LoopEvent, l *interpreter.Loop) {
	switch event {
	case interpreter.Starts:
		t.start(l)
	case interpreter.Settles:
		t.emitRetries(t.loops[l])
	case interpreter.Breaks, interpreter.Returns:
		t.pending(func(around *loop, a *attempt, ended *domain.Value, failures domain.Classes) {
			if (l == nil || l == around.Loop) && failures == 0 && ended.Nil != domain.NotNil {
				a.endsOnSuccess = true
			}
		})
	}
}

func (t *tracker) start(l *interpreter.Loop) {
	if t.loops == nil {
		t.loops = map[*interpreter.Loop]*loop{}
	}
	if t.loops[l] == nil {
		seen := &loop{Loop: l, byCall: map[ast.Expr]*attempt{}, keys: map[keyUse]bool{}}
		seen.hasDeadline, seen.awaits = t.runsUntilDeadline(seen), t.endsOnlyInTime(seen)
		t.loops[l] = seen
	}
	for _, a := range t.loops[l].attempts {
		t.in.Hide(a.call.Node, nil) // the attempts of an earlier run of the loop are over
	}
	t.markSteps(l.Syntax)
	if stmt, ok := l.Syntax.(*ast.ForStmt); ok {
		if step, ok := stmt.Post.(*ast.IncDecStmt); ok {
			if counter, ok := t.in.RefTo(step.X); ok {
				t.in.Update(counter, func(v *domain.Value) *domain.Value { return t.freshened(v, stmt, counterSource) })
			}
		}
	}
}

func (t *tracker) Read(at ast.Expr, x, key interpreter.Operand, v *domain.Value) *domain.Value {
	if gotype.IsChannel(x.Type) {
		t.in.Frame.Mark(domain.Mark{Kind: draws})
		if models.TypeOf(gotype.Element(x.Type)) == models.Time {
			t.noteWait()
		}
	}
	if at == x.Expr && gotype.Signature(x.Type) != nil && t.pacesItself(x) {
		t.noteWait()
	}
	if l := t.in.Frame.Loop; l != nil && at == x.Expr && gotype.IsBasic(x.Type, types.IsInteger) {
		return t.freshened(v, l.Syntax, counterSource).Marked(t.stepOf(l.Syntax)) // for attempt := range 3
	}
	return v
}

func (t *tracker) Called(c *interpreter.Call, results []*domain.Value) {
	t.noteKeys(c, results)
	t.noteBodies(c, results)
	t.noteRequest(c, results)
	t.notePolling(c, results)
	t.noteLiteral()
	t.noteLibrary(c, results)
	t.noteLookup(c, results)
	t.noteTimeouts(c, results)
	t.noteRemedy(c, results)
	if t.isDraw(c.Func, c.PlainName()) {
		t.in.Frame.Mark(domain.Mark{Kind: draws})
	}
	if isWait(c) {
		t.noteWait()
	}
	if t.in.Frame.Loop != nil {
		t.noteAttempt(t.loops[t.in.Frame.Loop], c, results)
	}
}

func (t *tracker) Inherited(u *interpreter.Use, arg interpreter.Operand) bool {
	switch detail := u.Detail.(type) {
	case setsKey:
		t.noteKey(u.Node, arg.Value)
		return false
	case Retry:
		t.inheritOptions(u, &detail)
		return t.repeatsFunction(u, detail, arg)
	}
	return true
}

// noteAttempt ties the results of a call in a loop to the call's hidden variable.
func (t *tracker) noteAttempt(l *loop, c *interpreter.Call, results []*domain.Value) {
	errorResult := c.ErrorIndex()
	if errorResult < 0 || errorResult >= len(results) || results[errorResult].Alias != nil {
		return
	}
	a := l.byCall[c.Node]
	if a == nil {
		a = &attempt{ended: t.in.Hidden(c.Node)}
		l.byCall[c.Node], l.attempts = a, append(l.attempts, a)
	}
	a.call, a.repeated = c, t.in.Read(a.ended)
	tellsCode := func(o *domain.Origin) bool { return o.Provider != "" || o.Kind() == domain.Classified }
	a.isResponse = models.TypeOf(c.Signature.Results().At(0).Type()) == models.Response && !slices.ContainsFunc(results[errorResult].Origins, tellsCode)
	tie := func(i int, relation domain.Relation) {
		alias := domain.Hidden(a.ended.Cell, relation)
		results[i] = results[i].With(func(v *domain.Value) { v.Alias = &alias })
	}
	ended := results[errorResult]
	if a.isResponse {
		ended = results[0]
		tie(0, domain.SameError)
		tie(errorResult, domain.OfTransport)
	} else {
		tie(errorResult, domain.SameError)
	}
	// A flag beside the error may say whether to try again.
	for i, v := range results {
		if v.Probe == nil && gotype.IsBasic(c.Signature.Results().At(i).Type(), types.IsBoolean) {
			results[i] = v.With(func(v *domain.Value) { v.Probe = domain.NewProbe(c.Node.Pos(), []domain.Ref{a.ended}) })
		}
	}
	t.in.Hide(c.Node, domain.NilValue.WithOrigins(ended.Origins))
}

// maxPendingAttempts bounds the attempts of a loop that a statement can react to. They are the latest.
const maxPendingAttempts = 32

// pending calls visit for each attempt of the enclosing loops that has ended, with the failures it can have here.
func (t *tracker) pending(visit func(l *loop, a *attempt, ended *domain.Value, failures domain.Classes)) {
	for around := t.in.Frame.Loop; around != nil; around = around.Outer {
		l := t.loops[around]
		for _, a := range l.attempts[max(0, len(l.attempts)-maxPendingAttempts):] {
			if ended := t.in.Read(a.ended); ended != nil {
				visit(l, a, ended, classesOf(ended))
			}
		}
	}
}

const counterSource = "the loop's counter"

func (t *tracker) Compared(at token.Pos, op token.Token, x, y interpreter.Operand) *domain.Probe {
	if y.IsNil() && judgesErrors(x.Type) {
		return domain.NewProbe(at, t.pendingEnds()) // what gets past an optional filter depends on whether one is set
	}
	return t.counterProbe(at, op, x, y)
}

// judgesErrors reports whether t is a function that takes an error and gives a flag.
func judgesErrors(t types.Type) bool {
	signature := gotype.Signature(t)
	return signature != nil && signature.Results().Len() > 0 && gotype.IsBasic(signature.Results().At(0).Type(), types.IsBoolean) &&
		slices.ContainsFunc(gotype.Parameters(signature), func(param *types.Var) bool { return gotype.IsError(param.Type()) })
}

func (t *tracker) pendingEnds() (ends []domain.Ref) {
	t.pending(func(_ *loop, a *attempt, _ *domain.Value, _ domain.Classes) { ends = append(ends, a.ended) })
	return ends
}

// counterProbe gives the probe of "counter op bound". One side of it holds for the
// first or the last attempt only, and so says nothing of what is retried.
func (t *tracker) counterProbe(at token.Pos, op token.Token, counter, bound interpreter.Operand) *domain.Probe {
	isCounter := slices.ContainsFunc(counter.Marks, func(m domain.Mark) bool { return m.Name == counterSource })
	if !isCounter || op == token.QUO || !gotype.IsBasic(counter.Type, types.IsInteger) {
		return nil
	}
	isStart := bound.Constant != nil && constant.Compare(bound.Constant, token.LEQ, constant.MakeInt64(1))
	onTrue, onFalse := domain.Only(domain.AnyClass), domain.Narrowing{May: domain.AnyClass}
	if op == token.EQL || (op != token.NEQ && isStart == (op == token.LSS || op == token.LEQ)) {
		onTrue, onFalse = onFalse, onTrue
	}
	return domain.NewProbe(at, t.pendingEnds(), domain.Either(onTrue, onFalse)...)
}

func (t *tracker) isCounted(l *loop) bool {
	if over, ok := l.Syntax.(*ast.RangeStmt); ok {
		return gotype.IsBasic(t.in.Info.TypeOf(over.X), types.IsInteger)
	}
	post := l.Syntax.(*ast.ForStmt).Post
	_, isCall := post.(*ast.ExprStmt)
	return post != nil && !isCall
}

// retryOf reports whether the call comes round again because it failed.
func (t *tracker) retryOf(l *loop, a *attempt) (retry Retry, ok bool) {
	retry = Retry{Waited: a.waited, Awaits: l.awaits, Consulted: a.consulted | consultedBy(domain.MarksOf(t.in.Frame.Marks, keyed))}
	retry.OnlyOfModels = l.hasDeadline || (retry.Awaits && isFetch(a.call))
	if isFetch(a.call) {
		retry.Consulted |= Conflict
	}
	if a.call.Summary != nil {
		retry.Consulted |= consultedBy(a.call.Summary.Marks)
	}
	switch {
	case a.repeated == nil || t.isPolled(l, a):
		return retry, false
	case a.isResponse:
		maySucceed := func(o *domain.Origin) bool { return o.May&domain.HTTPSuccess == domain.HTTPSuccess }
		return retry, !slices.ContainsFunc(a.repeated.Origins, maySucceed)
	case a.repeated.Nil == domain.NotNil:
		return retry, true
	}
	retry.OnlyOfModels = true
	mayBeModel := func(o *domain.Origin) bool { return o.AtRunTime || (o.Symbol != "" && o.Param == 0) }
	return retry, a.endsOnSuccess && t.isCounted(l) && slices.ContainsFunc(a.repeated.Origins, mayBeModel)
}

func (t *tracker) emitRetries(l *loop) {
	var changes *variation
	var retried []ast.Node
	var onlyFails bool
	for _, a := range l.attempts {
		retry, ok := t.retryOf(l, a)
		if ok && changes == nil {
			changes = t.variationOf(l.Syntax)
		}
		onlyFails = onlyFails || (ok && failsBeforeRepeat(a))
		u := &interpreter.Use{Node: a.call.Node, Use: domain.Use{Detail: retry}}
		if ok && !changes.affects(a.call.Node) {
			u.Origins = domain.NarrowOrigins(a.repeated.Origins, domain.Except(a.mended))
			if !retry.OnlyOfModels || runsModel(u.Origins) {
				retried = append(retried, a.call.Node)
			}
		}
		t.in.Emit(u, 0)
	}
	t.emitKeys(l, retried)
	for _, r := range l.resends {
		if onlyFails {
			t.emitResend(r.at, []domain.Mark{r.change})
		}
	}
}

// failsBeforeRepeat reports whether a call comes round again only after it has failed.
func failsBeforeRepeat(a *attempt) bool {
	if a.isResponse {
		return classesOf(a.repeated)&domain.HTTPSuccess == 0
	}
	return a.repeated.Nil == domain.NotNil
}

func runsModel(origins []*domain.Origin) bool {
	return slices.ContainsFunc(origins, func(o *domain.Origin) bool { return o.AtRunTime })
}
