package errflow

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/genkit"
)

// An attempt is a call in a loop. A hidden cell holds how it last ended, and
// every test of its result narrows that cell, so what the cell holds when the
// call comes round again is what gets retried.
type attempt struct {
	call *call
	cell cell
	// isResponse is whether the cell holds a response, and not an error.
	isResponse bool
	// repeated is the cell when the call is made again.
	repeated *Value
	// waited holds the failures after which the loop waits, and mended those that it acts on.
	waited, mended Classes
	// endsOnSuccess is whether the loop can be left because the call succeeded.
	endsOnSuccess bool
}

// A keyUse is an idempotency key that differs each time its source is evaluated.
type keyUse struct {
	at     ast.Node
	source Mark
	// inCall is whether the key is made and used inside the call at.
	inCall bool
}

// transient holds the failures that pass with time.
var transient = anyContext | StatusClasses(genkit.Unknown, genkit.DeadlineExceeded, genkit.ResourceExhausted, genkit.Aborted,
	genkit.Internal, genkit.Unavailable) | HTTPClasses(408, 429, 500, 502, 503, 504)

// noteAttempt ties the results of a call in a loop to the call's hidden cell.
func (in *interpreter) noteAttempt(c *call, results []*Value) {
	l := in.frame.loop
	if l == nil || in.env == nil {
		return
	}
	in.noteRemedy(c)
	errorResult := c.errorIndex()
	if errorResult < 0 || errorResult >= len(results) || results[errorResult].alias != nil {
		return
	}
	a := l.byCall[c.syntax()]
	if a == nil {
		a = &attempt{cell: in.cellOf(c.node)}
		l.byCall[c.syntax()], l.attempts = a, append(l.attempts, a)
	}
	a.call, a.repeated = c, in.env.get(a.cell)
	a.isResponse = isResponse(c.signature.Results().At(0).Type()) &&
		!slices.ContainsFunc(results[errorResult].Origins, func(o *Origin) bool { return o.Provider != "" || o.Kind() == Classified })
	tie := func(i int, role linkRole) {
		results[i] = results[i].with(func(v *Value) { v.alias = &link{cell: a.cell, stamp: hiddenStamp, role: role} })
	}
	ended := results[errorResult]
	if a.isResponse {
		ended = results[0]
		tie(0, sameError)
		tie(errorResult, ofTransport)
	} else {
		tie(errorResult, sameError)
	}
	in.env = in.env.set(a.cell, &Value{Origins: ended.Origins, Nil: MaybeNil})
}

// pending calls visit for each attempt of the enclosing loops that has ended, with the classes it can have here.
func (in *interpreter) pending(visit func(l *loop, a *attempt, ended *Value, classes Classes)) {
	for l := in.frame.loop; l != nil; l = l.outer {
		// Only the latest attempts can be what a statement reacts to.
		for _, a := range l.attempts[max(0, len(l.attempts)-maxPendingAttempts):] {
			if ended := in.env.get(a.cell); ended != nil {
				var classes Classes
				for _, o := range ended.Origins {
					classes |= o.May
				}
				visit(l, a, ended, classes)
			}
		}
	}
}

const maxPendingAttempts = 32

func (in *interpreter) noteWait() {
	in.frame.Waits = true
	in.pending(func(_ *loop, a *attempt, _ *Value, classes Classes) { a.waited |= classes })
}

func (in *interpreter) waitsInside(fn operand) bool {
	s := in.summaryOfCallee(fn.callee)
	return s != nil && s.Waits
}

// noteRemedy notes a call that only permanent failures lead to, such as one that renews a token.
func (in *interpreter) noteRemedy(c *call) {
	if isLogging(c) || isWait(c) || isStandardPath(c.packagePath()) {
		return
	}
	in.pending(func(_ *loop, a *attempt, _ *Value, classes Classes) {
		if a.call.node != c.node && classes&(transient|httpSuccess) == 0 {
			a.mended |= classes
		}
	})
}

// noteExit notes a break out of the given loop, or a return if that is nil.
func (in *interpreter) noteExit(left *loop) {
	in.pending(func(l *loop, a *attempt, ended *Value, classes Classes) {
		if (left == nil || left == l) && classes == 0 && ended.Nil != NotNil {
			a.endsOnSuccess = true
		}
	})
}

// This is how people name a function that asks again until something is so, and what it calls.
var (
	pollerName = regexp.MustCompile(`(?i:poll|health|^a?wait(for|until|on|$))|Ready`)
	healthPath = regexp.MustCompile(`/(health|ready|live|ping)`)
	pollName   = regexp.MustCompile(`(?i:poll|health|status$)|Ready|^([Pp]ing|[Cc]heck)([A-Z]|$)`)
)

const counterSource = "the loop's counter"

// counterProbe is the probe of "counter op bound". One side of it holds for
// the first or the last attempt only, and so says nothing of what is retried.
func (in *interpreter) counterProbe(at token.Pos, op token.Token, counter, bound operand) *probe {
	if op == token.QUO || !hasBasicInfo(counter.typ, types.IsInteger) ||
		!slices.ContainsFunc(counter.Marks, func(m Mark) bool { return m.Name == counterSource }) {
		return nil
	}
	isStart := bound.constant != nil && constant.Compare(bound.constant, token.LEQ, constant.MakeInt64(1))
	usual, rare := isTrue, isFalse
	if op == token.EQL || (op != token.NEQ && isStart == (op == token.LSS || op == token.LEQ)) {
		usual, rare = rare, usual
	}
	var subjects []link
	in.pending(func(_ *loop, a *attempt, _ *Value, _ Classes) {
		subjects = append(subjects, link{cell: a.cell, stamp: hiddenStamp})
	})
	return newProbe(at, subjects, Case{usual, only(anyClass)}, Case{rare, Narrowing{May: anyClass}})
}

// isRetried reports whether the call comes round again because it failed.
func (a *attempt) isRetried(l *loop) bool {
	isProbe := func(x operand) bool { return x.expr != nil && healthPath.MatchString(types.ExprString(x.expr)) }
	if a.repeated == nil || pollName.MatchString(a.call.plainName()) || slices.ContainsFunc(a.call.args, isProbe) {
		return false
	}
	if a.isResponse {
		return !slices.ContainsFunc(a.repeated.Origins, func(o *Origin) bool { return o.May&httpSuccess == httpSuccess })
	}
	// A model is also asked again when its answer will not do, a set number of times.
	return a.repeated.Nil == NotNil || (a.endsOnSuccess && l.isCounted && slices.ContainsFunc(a.repeated.Origins, func(o *Origin) bool { return o.AtRunTime }))
}

func (in *interpreter) emitRetries(l *loop) {
	if decl, ok := in.frame.syntax.(*ast.FuncDecl); ok && pollerName.MatchString(decl.Name.Name) {
		return
	}
	var changes *variation
	var retried []ast.Node
	for _, a := range l.attempts {
		u := &Use{Kind: Retry, Node: a.call.node, Detail: Detail{Waited: a.waited}}
		if a.isRetried(l) {
			if changes == nil {
				changes = in.variationOf(l)
			}
			if !changes.affects(a.call.node) {
				u.Origins = narrowOrigins(a.repeated.Origins, except(a.mended))
				retried = append(retried, a.call.node)
			}
		}
		in.emit(u, 0)
	}
	for _, key := range slices.SortedFunc(maps.Keys(l.keys), func(a, b keyUse) int {
		return cmp.Or(cmp.Compare(a.at.Pos(), b.at.Pos()), cmp.Compare(b.source.Name, a.source.Name))
	}) {
		if len(retried) > 0 && (!key.inCall || slices.Contains(retried, key.at)) {
			in.emit(&Use{Kind: Rekey, Node: key.at, Marks: []Mark{key.source}}, 0)
		}
	}
}

var generatorName = regexp.MustCompile(`^(New|Must|Make|Generate|Text|Int|Uint|N$)`)

// isGenerator reports whether a foreign function gives another value each time.
func isGenerator(c *call) bool {
	path, name := c.packagePath(), c.fn.Name()
	if path == "time" {
		return name == "Now"
	}
	isSource := strings.Contains(path, "uuid") || strings.Contains(path, "/rand") ||
		slices.ContainsFunc([]string{"ulid", "xid", "ksuid", "nanoid"}, func(id string) bool { return strings.Contains(path, id) })
	// A name-based UUID is the same for the same name.
	return isSource && c.receiver == nil && generatorName.MatchString(name) && !strings.Contains(name, "SHA") && !strings.Contains(name, "MD5") && name != "MustParse"
}

// fresh marks a value that differs each time, unless it is only made while there is none yet.
func (in *interpreter) fresh(at ast.Node, name string) []Mark {
	if in.guard.unset != nil {
		return nil
	}
	return []Mark{{Kind: markFresh, Name: name, Step: in.step(at, "the key comes from "+name)}}
}

func isKeyName(name string) bool { return strings.Contains(strings.ToLower(name), "idempoten") }

// noteKeyedValue notes a value that is stored under one of the names, as a field or a map entry.
func (in *interpreter) noteKeyedValue(at ast.Node, names []string, v *Value) {
	if slices.ContainsFunc(names, isKeyName) {
		in.noteKey(at, v)
	}
}

// noteKeyArguments finds a key in Header.Set("Idempotency-Key", key) and in WithIdempotencyKey(key).
func (in *interpreter) noteKeyArguments(c *call) {
	names := []string{c.plainName()}
	for _, x := range c.args {
		in.noteKeyedValue(c.node, names, x.Value)
		names = x.Phrases
	}
}

// noteKey notes the use of v as an idempotency key.
func (in *interpreter) noteKey(at ast.Node, v *Value) {
	in.emit(&Use{Kind: setKey, Node: at, Marks: v.marks(markParam)}, 0)
	for _, source := range v.marks(markFresh) {
		if source.Step.node != nil {
			in.addKey(keyUse{at: at, source: source})
		}
	}
}

func (in *interpreter) noteFreshKeyInCall(c *call, made Step) {
	in.addKey(keyUse{at: c.node, inCall: true, source: Mark{Kind: markFreshKey, Name: c.name, Step: made}})
}

func (in *interpreter) addKey(key keyUse) {
	made := key.at
	if !key.inCall {
		made = key.source.Step.node
	}
	if f := in.frame; f.syntax != nil && within(made.Pos(), f.syntax) {
		f.FreshKey = key.source.Step
	}
	for l := in.frame.loop; l != nil; l = l.outer {
		if within(made.Pos(), l.syntax) {
			l.keys[key] = true
		}
	}
}
