package errflow

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strconv"

	"github.com/statuslint/statuslint/internal/genkit"
)

// genkitCall evaluates the functions of Genkit that make and examine statuses, and that define actions.
func (in *interpreter) genkitCall(c *call) (results []*Value, ok bool) {
	role := genkit.RoleOf(c.fn)
	operands := c.allOperands()
	if role == genkit.NoRole || role == genkit.RunAction || len(operands) == 0 {
		return nil, false
	}
	x, last := operands[0], operands[len(operands)-1]
	v := &Value{Inputs: x.Inputs}
	switch role {
	case genkit.Errorf, genkit.PublicErrorf:
		v = in.construct(c, StatusErrorf, 1, in.sentinelsOf(x))
	case genkit.NewError:
		v = in.construct(c, OldError, 1, in.sentinelsOf(x))
	case genkit.NewPublicError:
		v = in.construct(c, OldPublicError, 1, in.sentinelsOf(x))
	case genkit.WithCause:
		v = in.withCause(x, last)
	case genkit.WithDetails:
		v = x.Value
	case genkit.Base, genkit.SentinelOf:
		v.Origins = in.usedSentinels(c, in.sentinelsOf(x))
	case genkit.NewSentinel, genkit.Subtype:
		v.Origins = in.usedSentinels(c, in.subtypes(c, x, last))
	case genkit.SentinelStatus:
		v.Texts = mapOrigins(x.Origins, asTextParam)
		for _, o := range x.Origins {
			if s, ok := o.Status(); ok {
				v.Phrases = append(v.Phrases, s.String())
			}
		}
	case genkit.StatusOf:
		v.probe = newProbe(c.node.End(), in.subjectsOf(x), statusCases(anyClass)...)
	case genkit.Classified:
		v.probe = newProbe(c.node.End(), in.subjectsOf(x), statusCases(anyClass)...)
		classified := AnyStatus | anyContext
		return []*Value{v, {Inputs: x.Inputs, probe: newProbe(c.node.Pos(), in.subjectsOf(x),
			Case{isTrue, only(classified)}, Case{isFalse, except(classified).matched()})}}, true
	case genkit.Convert:
		v = in.converted(x)
	case genkit.PublicMessage:
		return []*Value{v, {Inputs: x.Inputs, probe: in.publicProbe(c.node, x)}}, true
	case genkit.HTTPCode:
		v.probe = httpCodeProbe(c.node, x.probe)
	case genkit.FromHTTPCode:
		v = in.statusOfCode(c, x)
	case genkit.RunStep:
		return in.runStep(c, last), true
	default:
		in.define(c, role)
		return slices.Repeat([]*Value{unfollowed}, c.signature.Results().Len()), true
	}
	return []*Value{v}, true
}

func asTextParam(o *Origin) *Origin {
	if o.Param == 0 {
		return nil
	}
	return o.with(func(o *Origin) { o.AsText = true })
}

func baseSentinel(s genkit.Status) *Origin {
	if s == genkit.OK {
		s = genkit.Unknown
	}
	return &Origin{
		Narrowing: only(StatusClasses(s)), Made: Classified, Bare: true, Matches: []string{s.String()},
		Sentinel: &Sentinel{Status: s, Label: s.Label(), IsBase: true},
	}
}

// sentinelsOf returns the sentinels that x, a sentinel or a status name, stands for.
func (in *interpreter) sentinelsOf(x operand) (sentinels []*Origin) {
	atRunTime := &Origin{Narrowing: only(AnyStatus), Made: Classified, Bare: true, Open: true}
	if x.isNil() {
		return []*Origin{baseSentinel(genkit.Internal)}
	}
	for _, o := range slices.Concat(x.Origins, x.Texts) {
		switch {
		case o.Bare:
			sentinels = append(sentinels, o)
		case o.Param != 0 && !genkit.IsError(x.typ):
			sentinels = append(sentinels, atRunTime.with(func(s *Origin) { s.StatusParam = o.Param }))
		default:
			sentinels = append(sentinels, atRunTime)
		}
	}
	if among := in.statusesOf(x.probe); among != 0 {
		atRunTime.Narrowing = only(among)
	}
	if x.probe == nil {
		for _, name := range x.Phrases {
			s, _ := genkit.ParseStatus(name)
			sentinels = append(sentinels, baseSentinel(s))
		}
	}
	// A status that was chosen by examining something is not this code's own choice.
	if len(sentinels) == 0 || (len(x.Phrases) > 0 && x.Inputs&outside != 0) {
		sentinels = append(sentinels, atRunTime)
	}
	return sentinels
}

// statusesOf returns the statuses that a probe such as status.Of(err) can be, or 0 if that is not known.
func (in *interpreter) statusesOf(p *probe) (statuses Classes) {
	tests := p.allTests()
	if len(tests) != 1 || in.read(tests[0].subjects[0]) == nil {
		return 0
	}
	for _, o := range in.read(tests[0].subjects[0]).Origins {
		for _, c := range tests[0].cases {
			if c.When.May&o.May != 0 {
				statuses |= classOfConstant(c.Constant) & AnyStatus
			}
		}
	}
	return statuses
}

func (in *interpreter) usedSentinels(c *call, sentinels []*Origin) []*Origin {
	return mapOrigins(sentinels, func(o *Origin) *Origin { return o.through(in.step(c.node, c.name+" gives a sentinel"), c.name) })
}

func (in *interpreter) subtypes(c *call, parent, label operand) []*Origin {
	return mapOrigins(in.sentinelsOf(parent), func(p *Origin) *Origin {
		return p.with(func(o *Origin) {
			at := in.step(c.node, "").Place
			o.Trail, o.Matches = nil, slices.Concat([]string{fmt.Sprintf("%s:%d:%d", in.pass.Pkg.Path(), at.Line, at.Column)}, p.Matches)
			if genkit.RoleOf(c.fn) == genkit.NewSentinel {
				o.Matches = o.Matches[:1] // it has no parent
			}
			if p.Sentinel != nil {
				o.Sentinel = &Sentinel{Status: p.Sentinel.Status}
				if len(label.Phrases) == 1 {
					o.Sentinel.Label = label.Phrases[0]
				}
			}
		})
	})
}

// takeStatus classifies an origin under construction with a sentinel.
func (o *Origin) takeStatus(sentinel *Origin) {
	o.May, o.Sure, o.Open = sentinel.May, sentinel.May, sentinel.Open
	o.Sentinel, o.Matches, o.StatusParam = sentinel.Sentinel, sentinel.Matches, sentinel.StatusParam
	if s, ok := o.Status(); ok && len(o.Trail) > 0 {
		o.Trail = slices.Clone(o.Trail)
		o.Trail[0].Note = s.String() + " is made here"
	}
}

func (o *Origin) addCauses(causes []*Origin) {
	for _, cause := range causes {
		o.Reaches = union(o.Reaches, slices.Concat(cause.Matches, cause.Reaches), maxIdentities)
		o.Open = o.Open || (cause.Open && cause.May&(AnyStatus|anyContext) != 0)
	}
}

// classified returns the origins of a new status error.
func (in *interpreter) classified(at ast.Node, name string, sentinels []*Origin, format string, public bool, causes []*Origin) []*Origin {
	return allOrigins(mapOrigins(sentinels, func(sentinel *Origin) *Origin {
		o := &Origin{Made: Classified, Format: format[:min(len(format), maxPhraseBytes)], Source: name, Trail: []Step{in.step(at, "a status is chosen here")}}
		o.takeStatus(sentinel)
		o.addCauses(causes)
		o.Public = public
		if expr, ok := at.(ast.Expr); ok {
			o.UserFacing = genkit.IsUserFacingError(in.info.TypeOf(expr))
		}
		return o
	}))
}

// statusLiteral returns the origins of a status.Error literal, which no sentinel matches.
func (in *interpreter) statusLiteral(lit ast.Expr, name string, t types.Type, fields *Value) []*Origin {
	status, public, format := operand{Value: unfollowed}, genkit.IsUserFacingError(t), ""
	if f := fields.field("Status"); f != nil {
		status.Value = f.Value
	}
	if f := fields.field("Message"); f != nil && len(f.Value.Phrases) == 1 {
		format = f.Value.Phrases[0]
	}
	if composite, ok := lit.(*ast.CompositeLit); ok {
		for _, element := range composite.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok && types.ExprString(pair.Key) == "Public" {
				c := in.info.Types[pair.Value].Value
				public = c == nil || constant.BoolVal(c)
			}
		}
	}
	return mapOrigins(in.classified(lit, name, in.sentinelsOf(status), format, public, nil), func(o *Origin) *Origin {
		if !o.UserFacing {
			o.Matches = nil
		}
		return o
	})
}

func (in *interpreter) withCause(x, cause operand) *Value {
	in.keep(x.Value, cause)
	for _, u := range in.constructionsOf(x.Value) {
		u.Construction.HasRival = true
		if relabel := u.Construction.Relabel; relabel != nil {
			relabel.Origins = allOrigins(relabel.Origins, cause.Origins)
		}
	}
	return x.with(func(v *Value) {
		v.Origins = mapOrigins(v.Origins, func(o *Origin) *Origin { return o.with(func(o *Origin) { o.addCauses(cause.Origins) }) })
		v.Inputs |= cause.Inputs
		v.alias = in.viewOf(cause, derived)
	})
}

// converted evaluates status.Convert. Its result keeps the argument's status and text.
func (in *interpreter) converted(x operand) *Value {
	return &Value{Origins: x.Origins, Nil: x.Nil, Inputs: x.Inputs, alias: in.viewOf(x, sameError)}
}

func (in *interpreter) publicProbe(at ast.Node, x operand) *probe {
	public := only(AnyStatus).matched()
	public.Public = true
	return newProbe(at.End(), in.subjectsOf(x), Case{isTrue, public}, Case{isFalse, only(anyClass)})
}

func httpCodeProbe(at ast.Node, status *probe) *probe {
	return status.mapConstants(at.End(), func(name string) string {
		s, _ := statusOfConstant(name)
		return strconv.Itoa(s.HTTPCode())
	})
}

// statusOfCode evaluates status.FromHTTPCode.
func (in *interpreter) statusOfCode(c *call, code operand) *Value {
	nameOf := func(text string) string {
		n, _ := strconv.Atoi(text)
		return genkit.StatusOfHTTPCode(n).String()
	}
	if code.constant != nil {
		return &Value{Phrases: []string{nameOf(code.constant.ExactString())}}
	}
	return &Value{Inputs: code.Inputs, probe: code.probe.mapConstants(c.node.End(), func(text string) string { return strconv.Quote(nameOf(text)) })}
}

// runStep evaluates genkit.Run, whose results are those of its function.
func (in *interpreter) runStep(c *call, fn operand) []*Value {
	results := []*Value{unfollowed, {Origins: fn.Origins, Nil: MaybeNil, Inputs: outside}}
	if s := in.summaryOfCallee(fn.callee); s != nil && len(s.Results) == 2 {
		output := in.unknownInstance(s, c.node, literalName, signatureOf(fn.typ), fn.callee.receiver).value(s.Results[0])
		results[0] = &Value{Texts: output.Texts, Marks: output.marks(markUnchecked), Nil: NilUnseen, Inputs: outside}
		if s.Waits {
			in.noteWait()
		}
	}
	in.noteAttempt(c, results)
	return results
}

// runAction evaluates a call that runs a model, a flow or another action.
func (in *interpreter) runAction(c *call) (results []*Value) {
	failure := []*Origin{{
		Narrowing: only(anyError), Made: Classified, Open: true, AtRunTime: true, Source: c.name,
		Trail: []Step{in.step(c.node, c.name+" fails with a status that is picked at run time")},
	}}
	unchecked := []Mark{{Kind: markUnchecked, Name: c.name, Step: in.step(c.node, c.name+" returns nil and no error if the model stops early or asks for a tool")}}
	for result := range c.signature.Results().Variables() {
		v := &Value{Nil: NilUnseen, Inputs: outside}
		switch t := result.Type(); {
		case IsError(t):
			v.Origins, v.Nil = failure, MaybeNil
		case producesErrors(t):
			if v.Origins = failure; genkit.MayReturnNoData(c.fn) && streamsPointers(t) {
				v.Fields = []Field{{"Output", v.with(func(v *Value) { v.Origins, v.Marks = nil, unchecked }), unfollowed}}
			}
		case len(results) == 0 && IsPointer(t) && genkit.MayReturnNoData(c.fn):
			v.Marks = unchecked
		}
		results = append(results, v)
	}
	return results
}

// streamsPointers reports whether t iterates over stream values whose Output is a pointer.
func streamsPointers(t types.Type) bool {
	yield := signatureOf(signatureOf(t).Params().At(0).Type())
	output, _, _ := types.LookupFieldOrMethod(yield.Params().At(0).Type(), true, nil, "Output")
	return output != nil && IsPointer(output.Type())
}

var providerNouns = map[genkit.Role]string{genkit.DefineModel: "model", genkit.DefineEmbedder: "embedder", genkit.DefineRetriever: "retriever"}

// define records the definition of a flow or of a provider's action.
func (in *interpreter) define(c *call, role genkit.Role) {
	u := &Use{Kind: Provide, Node: c.node, Detail: Detail{Phrases: []string{providerNouns[role]}}}
	if role == genkit.DefineFlow {
		u.Kind, u.Phrases = Flow, nil
	}
	for _, x := range c.args {
		if producesErrors(x.typ) {
			u.Origins = allOrigins(u.Origins, x.Origins)
		} else if u.Kind == Flow && isText(x.typ) {
			u.addPhrases(x.Value)
		}
	}
	// A helper that defines flows for its callers adds these to theirs.
	u.Result = filter(u.Origins, func(o *Origin) bool { return o.Param == 0 })
	in.emit(u, 0)
}
