package errflow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/genkit"
)

// An interpreter works through one declaration.
type interpreter struct {
	*program
	env   *env
	cells map[any]cell
	frame *frame
	guard guard
	// budget is the number of statements left. When it runs out, nothing is known of the declaration.
	budget int

	closures map[*ast.FuncLit]*closure
	// lastAssigned is filled in when a function literal first needs it.
	lastAssigned map[*types.Var]token.Pos
	root         ast.Node
	// foreignCallback is the latest function literal that is handed to the standard library.
	foreignCallback ast.Node
	// A test for nil is no proof for a variable whose address is kept, or for a
	// field that is set through another variable. recovers is whether recover is called.
	addressed map[*types.Var]bool
	setVia    map[*types.Var]cell
	recovers  bool

	uses       []*Use
	latest     map[useKey]*Use
	values     map[ast.Expr]*Value
	executions map[ast.Node]*Execution
}

// A frame is the state of one function or function literal.
type frame struct {
	*summary
	syntax    ast.Node
	signature *types.Signature
	// subjects are hidden copies of the parameters that a predicate may examine, by number.
	subjects []subject
	// exits[n] gathers the returns that have n deferred functions to run.
	exits    []confluence
	deferred []deferred
	returns  bool
	// jumps counts the statements seen that leave their block.
	jumps   int
	targets []*target
	labels  map[string]*env
	loops   map[ast.Node]*loop
	loop    *loop
}

type subject struct {
	param int
	link  link
}

type deferred struct {
	literal *ast.FuncLit
	// env is where it was deferred, and conditional whether some returns below do without it.
	env         *env
	conditional bool
}

// A declaration may cost budgetBase statements, and budgetPerByte more for each byte of its source.
const (
	budgetBase    = 1000
	budgetPerByte = 4
)

func (p *program) newInterpreter(root ast.Node) *interpreter {
	return &interpreter{
		program: p, root: root, env: &env{}, frame: &frame{summary: &summary{}},
		budget: budgetBase + budgetPerByte*int(root.End()-root.Pos()),
		cells:  map[any]cell{}, closures: map[*ast.FuncLit]*closure{}, latest: map[useKey]*Use{},
		addressed: map[*types.Var]bool{}, setVia: map[*types.Var]cell{},
		values: map[ast.Expr]*Value{}, executions: map[ast.Node]*Execution{},
	}
}

// interpret updates what is known of a declaration, and reports whether that changed.
func (p *program) interpret(d *declaration) (in *interpreter, changed bool) {
	in = p.newInterpreter(d.syntax)
	var s *summary
	switch syntax := d.syntax.(type) {
	case *ast.ValueSpec:
		changed = in.initialise(syntax)
	case *ast.FuncDecl:
		s, _ = in.function(syntax, d.fn.Signature(), syntax.Body)
	default:
		s = p.interfaceSummary(d)
	}
	if in.budget < 0 {
		if in = p.newInterpreter(d.syntax); s != nil {
			s = p.unknownSummary(d.fn.Signature(), d.syntax, "a function too involved to follow")
		}
	}
	if s != nil {
		changed = p.summaries[d.fn].merge(s)
	}
	return in, changed
}

// interfaceSummary covers the implementations in the interface's package, and any other as unknown.
func (p *program) interfaceSummary(d *declaration) *summary {
	s := emptySummary(d.fn.Signature())
	unknown := p.unknownSummary(d.fn.Signature(), d.syntax, "the interface method "+d.fn.Name())
	s.Impure = true
	for i := range s.Results {
		for _, method := range d.needs {
			if carriesErrors(d.fn.Signature().Results().At(i).Type()) {
				s.Results[i] = join(s.Results[i], &Value{Origins: p.summaries[method.fn].Results[i].Origins})
			}
			s.Waits = s.Waits || p.summaries[method.fn].Waits
		}
		if len(s.Results[i].Origins) > 0 {
			unknown.Results[i] = unlikely(unknown.Results[i])
		}
		s.Results[i] = join(s.Results[i], unknown.Results[i])
	}
	return s
}

// function interprets a body in the current env, and returns its summary and the env after it.
func (in *interpreter) function(syntax ast.Node, signature *types.Signature, body *ast.BlockStmt) (*summary, *env) {
	outer, outerGuard, firstUse := in.frame, in.guard, len(in.uses)
	defer func() { in.frame, in.guard = outer, outerGuard }()
	base := outer.Base + outer.Count
	f := &frame{
		summary: &summary{Base: base, Count: min(paramCount(signature), maxParams-base), Results: make([]*Value, signature.Results().Len())},
		syntax:  syntax, signature: signature, exits: make([]confluence, 1),
		labels: map[string]*env{}, loops: map[ast.Node]*loop{},
	}
	in.frame, in.guard = f, guard{}
	in.bindParams()
	for entry, again := in.env, true; again && in.budget >= 0; {
		in.env = entry
		again = in.body(body)
	}
	if in.env != nil {
		in.leave(nil, nil)
	}
	exit := in.runDeferred()
	f.NeverReturns = !f.returns && signature.Results().Len() == 0
	for i, v := range f.Results {
		if f.Results[i] = nothing; v != nil {
			f.Results[i] = v.with(func(v *Value) { v.Marks = filter(v.Marks, func(m Mark) bool { return m.Kind != markExecution }) })
		}
	}
	f.Verdicts = filter(f.Verdicts, verdict.isInformative)
	in.addEffects(f.summary, in.liveUses(firstUse))
	return f.summary, exit
}

func (in *interpreter) bindParams() {
	f := in.frame
	params := slices.Collect(f.signature.Params().Variables())
	if f.signature.Recv() != nil {
		params = slices.Insert(params, 0, f.signature.Recv())
	}
	var response *link
	for i, param := range params {
		at := &ast.Ident{NamePos: param.Pos(), Name: param.Name()}
		if !param.Pos().IsValid() {
			at.NamePos = f.syntax.Pos()
		}
		v := in.unknownValue(param.Type(), at, param.Name())
		if i < f.Count {
			v = in.parameter(f.Base+1+i, param, at)
		}
		if isResponse(param.Type()) {
			response = v.alias
		} else if response != nil && IsError(param.Type()) && v.alias != nil {
			in.update(*v.alias, func(hidden *Value) *Value {
				return hidden.with(func(v *Value) { v.alias = &link{cell: response.cell, stamp: hiddenStamp, role: ofTransport} })
			})
		}
		in.bind(param, v, param.Pos())
	}
	for result := range f.signature.Results().Variables() {
		in.bind(result, zeroValue(result.Type()), result.Pos())
	}
}

// parameter returns the value that stands for whatever callers pass.
func (in *interpreter) parameter(number int, param *types.Var, at ast.Node) *Value {
	t := param.Type()
	v := &Value{Nil: NilUnseen, Inputs: paramSet(number), Marks: []Mark{{Kind: markParam, Param: number}}}
	if isContext(t) {
		v.Inputs = outside
	}
	if isText(t) || isAny(t) || (!IsError(t) && !IsPointer(t) && structOf(t) != nil) {
		v.Texts = []*Origin{{Narrowing: only(anyError), Param: number, AsText: true}}
	}
	origin := &Origin{Narrowing: only(anyError), Made: Unknown, Open: true, Param: number, Source: "the parameter " + param.Name()}
	origin.Unlikely = in.frame.syntax == in.foreignCallback
	isCode := isCodeType(t) && in.frame.signature.Results().Len() > 0
	switch {
	case carriesErrors(t):
		origin.Narrowing = only(classesOfType(t))
		origin.Trail = []Step{in.step(at, param.Name()+" is whatever callers pass")}
		v.Origins = []*Origin{origin}
	case isAny(t):
		origin.Loose = true
		v.Origins = []*Origin{origin}
	case isResponse(t):
		origin.Narrowing, origin.Made = only(anyHTTP), Plain
		v.Origins = []*Origin{origin}
	case isCode && !genkit.IsStatusName(t):
		origin.Narrowing = only(anyHTTP)
	}
	if IsError(t) || isResponse(t) || isCode {
		// The variable may be reassigned, so a hidden copy keeps what is learnt of the argument.
		hidden := link{cell: in.cellOf(subject{param: number, link: link{stamp: param.Pos()}}), stamp: hiddenStamp}
		in.env = in.env.set(hidden.cell, &Value{Nil: NilUnseen, Origins: []*Origin{origin}})
		in.frame.subjects = append(in.frame.subjects, subject{number, hidden})
		switch {
		case !isCode:
			v.alias = &hidden
		case genkit.IsStatusName(t):
			v.probe = newProbe(param.Pos(), []link{hidden}, statusCases(AnyStatus)...)
		case strings.Contains(strings.ToLower(param.Name()), "code") || strings.Contains(strings.ToLower(param.Name()), "status") || in.frame.Count == 1:
			v.probe = newProbe(param.Pos(), []link{hidden}, httpCases()...)
		}
	}
	return v
}

// isCodeType reports whether t can hold a status or an HTTP code.
func isCodeType(t types.Type) bool {
	return t != nil && (genkit.IsStatusName(t) || types.Identical(t, types.Typ[types.Int]))
}

func zeroValue(t types.Type) *Value {
	if IsPointer(t) || types.IsInterface(t) {
		return nilValue
	}
	return nothing
}

// leave handles a return of the given values, or of the named results if there are none.
func (in *interpreter) leave(stmt ast.Node, results []operand) {
	f := in.frame
	f.returns = true
	f.jumps++
	in.noteExit(nil)
	for i := range f.Results {
		variable := f.signature.Results().At(i)
		x := operand{Value: in.env.get(in.cellOf(variable)), typ: variable.Type()}
		if i < len(results) {
			x = results[i]
		}
		if IsError(variable.Type()) && stmt != nil {
			x.Value = in.returnedError(stmt, x)
		}
		in.escape(x.Value)
		in.addVerdicts(i, x)
		in.bind(variable, x.Value, variable.Pos())
	}
	f.exits[len(f.deferred)].add(in.env)
	in.env = nil
}

// returnedError notes what the conditions around a return say of its error.
func (in *interpreter) returnedError(stmt ast.Node, x operand) *Value {
	at := stmt
	if x.expr != nil {
		at = x.expr
	}
	in.noteReplacement(at, x)
	v := x.Value
	if v.Nil == NotNil {
		if in.globalVariable(x.expr) != nil {
			v = in.fromResponse(at, v, nil)
		}
		if v.Inputs&outside == 0 {
			v = in.asRejection(at, v)
		}
		return v
	}
	// A result that is nil only when an argument is takes its nilness from the call.
	var nilWith Params
	for _, s := range in.frame.subjects {
		arg := in.read(s.link)
		passedOn := v.Nil == NilUnseen && slices.Contains(in.subjectsOf(x), s.link)
		if passedOn || (len(v.Origins) == 0 && len(arg.Origins) == 0 && arg.Nil != NotNil) {
			nilWith |= paramSet(s.param)
		}
	}
	if in.frame.NilWith |= nilWith; nilWith != 0 {
		return v.with(func(v *Value) { v.Nil = NotNil })
	}
	return v
}

// addVerdicts relates a returned flag to what is known here of the parameters.
func (in *interpreter) addVerdicts(result int, x operand) {
	f := in.frame
	if t := f.signature.Results().At(result).Type(); !isFlagType(t) && !isCodeType(t) {
		return
	}
	for _, s := range f.subjects {
		i := slices.IndexFunc(f.Verdicts, func(v verdict) bool { return v.Result == result && v.Param == s.param })
		if i < 0 {
			i, f.Verdicts = len(f.Verdicts), append(f.Verdicts, verdict{Result: result, Param: s.param})
		}
		for _, c := range casesOf(x, s.link, f.signature.Results().At(result).Type()) {
			c.When = c.When.and(narrowingOf(in.read(s.link)))
			// A predicate that says yes has recognised the error.
			c.When.Matched = c.When.Matched || c.Constant == isTrue
			f.Verdicts[i].Cases = addCase(f.Verdicts[i].Cases, c)
		}
	}
}

func casesOf(x operand, subject link, t types.Type) []Case {
	if x.constant != nil {
		return []Case{{x.constant.ExactString(), only(anyClass)}}
	}
	for _, test := range x.probe.allTests() {
		if test.overlaps([]link{subject}) && len(test.cases) > 0 {
			return test.cases
		}
	}
	if x.probe == nil && hasBasicInfo(t, types.IsBoolean) {
		return []Case{{isTrue, only(anyClass)}, {isFalse, only(anyClass)}}
	}
	return []Case{{"", only(anyClass)}}
}

// narrowingOf reads back what has been learnt of a hidden copy of a parameter.
func narrowingOf(v *Value) (n Narrowing) {
	if len(v.Origins) > 0 {
		n = v.Origins[0].Narrowing
	}
	if v.Nil != NotNil {
		n.May, n.Sure = n.May|classNil, n.Sure|classNil
	}
	return n
}

func (v verdict) isInformative() bool {
	return slices.ContainsFunc(v.Cases, func(c Case) bool { return c.When.May != v.Cases[0].When.May })
}

// runDeferred runs the deferred function literals, which may change named
// results, and completes the summary's results.
func (in *interpreter) runDeferred() *env {
	f := in.frame
	in.env = nil
	for n := len(f.deferred); n > 0; n-- {
		d := f.deferred[n-1]
		before := joinEnvs(in.env, f.exits[n].joined())
		if in.env = before; before == nil {
			in.env = d.env // it still runs on a panic, and its uses count
		}
		after := in.runLiteral(d.literal)
		if in.env = after; d.conditional || before == nil || after == nil {
			in.env = before
			if before != nil {
				in.env = joinEnvs(before, after)
			}
		}
	}
	exit := joinEnvs(in.env, f.exits[0].joined())
	for i := range f.Results {
		if v := exit.get(in.cellOf(f.signature.Results().At(i))); v != nil {
			if f.Results[i] = v.detached(); in.recovers {
				f.Results[i] = f.Results[i].perhapsNil() // a recovered panic returns whatever the results hold
			}
		}
	}
	return exit
}
