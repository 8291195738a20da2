package errflow

import (
	"go/ast"
	"go/token"
	"slices"
)

// This file gives a plain error the meaning that the conditions around it imply.

// asRejection marks plain errors that are made under conditions on parameters alone.
func (in *interpreter) asRejection(at ast.Node, v *Value) *Value {
	inputs := in.guard.inputs
	if !in.guard.nested && in.frame.succeeds && v.Inputs.alone() {
		inputs = in.frame.tested // every good case has returned, and the error quotes the input
	}
	if !inputs.alone() {
		return v
	}
	return v.with(func(v *Value) {
		v.Origins = allOrigins(mapOrigins(v.Origins, func(o *Origin) *Origin {
			if !o.isRoutine() {
				return o
			}
			return o.with(func(o *Origin) {
				o.Rejects, o.Trail = inputs, []Step{in.step(at, "the input is rejected with an error that has no status")}
			})
		}))
	})
}

// fromResponse marks plain errors that are made because of a response's status
// code, and narrows them to the codes that get here.
func (in *interpreter) fromResponse(at ast.Node, v *Value, operands []operand) *Value {
	if !slices.ContainsFunc(v.Origins, func(o *Origin) bool { return o.Made == Plain && o.Param == 0 && o.Provider == "" }) {
		return v
	}
	response := in.failedResponse(operands)
	if response == nil {
		return v
	}
	return v.with(func(v *Value) {
		v.Origins = allOrigins(mapOrigins(v.Origins, func(o *Origin) *Origin {
			if o.Made != Plain || o.Param != 0 || o.Provider != "" {
				return o
			}
			return o.with(func(o *Origin) {
				o.Narrowing = Narrowing{May: response.May & httpFailure, Sure: response.Sure & httpFailure, Matched: response.Matched}
				o.Provider, o.Rejects = HTTPResponse, 0
				o.Trail = []Step{in.step(at, "an HTTP failure becomes an error with no status")}
			})
		}))
	})
}

// failedResponse finds the response that an error with these operands is about:
// one whose code is an operand, or else one that a guard has found to have failed.
func (in *interpreter) failedResponse(operands []operand) *Origin {
	find := func(subjects []link, mustHaveFailed bool) *Origin {
		for _, l := range subjects {
			if v := in.read(l); v != nil && l.role != ofTransport {
				for _, o := range v.Origins {
					if o.Made == Plain && o.May&httpFailure != 0 && (!mustHaveFailed || o.May&httpSuccess != httpSuccess) {
						return o
					}
				}
			}
		}
		return nil
	}
	otherCause := false
	for _, x := range operands {
		for _, t := range x.probe.allTests() {
			if o := find(t.subjects, len(t.cases) == 0); o != nil {
				return o
			}
		}
		if isResponse(x.typ) {
			if o := find(in.subjectsOf(x), true); o != nil {
				return o
			}
		}
		otherCause = otherCause || (IsError(x.typ) && GlobalVariable(in.info, x.expr) == nil)
	}
	if otherCause {
		return nil
	}
	return find(in.guard.subjects, true)
}

// A failure is an error that a condition has just found not to be nil.
type failure struct {
	// tested is the expression, and variable is set if it is one.
	tested   ast.Expr
	variable *link
}

// failureIf decodes the condition "err op nil".
func (in *interpreter) failureIf(cond ast.Expr, op token.Token) *failure {
	tested, actual := in.comparedWithZero(cond)
	if actual != op || !IsError(in.info.TypeOf(tested)) {
		return nil
	}
	f := &failure{tested: ast.Unparen(tested)}
	if l, ok := in.linkTo(tested); ok {
		f.variable = &l
	}
	return f
}

// noteReplacement records a fresh status error that is returned in place of the error that failed.
func (in *interpreter) noteReplacement(x operand) {
	f := in.guard.failing
	if f == nil || x.Nil != NotNil || len(x.Origins) == 0 {
		return
	}
	failed := in.values[f.tested]
	if f.variable != nil {
		failed = in.read(*f.variable)
	}
	made := x.Origins[0].LocalNode()
	isStale := func(o *Origin) bool { return o.Made != Classified || o.AtRunTime || o.LocalNode() != made }
	if failed == nil || made == nil || made.Pos() < f.tested.End() || slices.ContainsFunc(x.Origins, isStale) {
		return
	}
	// An error that is built from another has a use of its own.
	for _, root := range []ast.Node{made, x.expr} {
		if root != nil && f.variable != nil && in.refersTo(root, f.variable.cell) {
			return
		}
	}
	in.emit(&Use{Kind: Relabel, Node: made, Origins: failed.Origins, Detail: Detail{Result: x.Origins, Replaces: true}}, -1)
}

// refersTo reports whether root mentions the variable, other than by being it.
func (in *interpreter) refersTo(root ast.Node, variable cell) bool {
	for n := range ast.Preorder(root) {
		if id, ok := n.(*ast.Ident); ok && n != root && in.localVariable(id) != nil && in.cellOf(in.localVariable(id)) == variable {
			return true
		}
	}
	return false
}
