package errflow

import (
	"go/ast"
	"slices"
)

// This file gives a plain error the meaning that the conditions around it imply.

// asRejection marks plain errors that are made under conditions on parameters alone.
func (in *interpreter) asRejection(at ast.Node, v *Value) *Value {
	if !in.guard.inputs.alone() {
		return v
	}
	return v.with(func(v *Value) {
		v.Origins = allOrigins(mapOrigins(v.Origins, func(o *Origin) *Origin {
			if !o.isRoutine() {
				return o
			}
			return o.with(func(o *Origin) {
				o.Rejects, o.Trail = in.guard.inputs, []Step{in.step(at, "the input is rejected with an error that has no status")}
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
		otherCause = otherCause || (IsError(x.typ) && in.globalVariable(x.expr) == nil)
	}
	if otherCause {
		return nil
	}
	return find(in.guard.subjects, true)
}

// noteReplacement records a fresh status error that is returned in place of the error that failed.
func (in *interpreter) noteReplacement(at ast.Node, x operand) {
	if in.guard.failing == nil || x.expr == nil || len(x.Origins) == 0 {
		return
	}
	failed := in.read(*in.guard.failing)
	mentionsIt := false
	for n := range ast.Preorder(x.expr) {
		if expr, ok := n.(ast.Expr); ok {
			l, ok := in.linkTo(expr)
			mentionsIt = mentionsIt || (ok && l.cell == in.guard.failing.cell)
		}
	}
	isFresh := func(o *Origin) bool {
		node := o.LocalNode()
		return o.Made == Classified && !o.AtRunTime && node != nil && within(node.Pos(), x.expr) && !slices.ContainsFunc(in.constructionsOf(x.Value), func(u *Use) bool {
			return u.Construction.Relabel != nil && slices.ContainsFunc(u.Construction.Relabel.Origins, func(o *Origin) bool { return !o.AsText && !o.Loose })
		})
	}
	if failed != nil && !mentionsIt && x.Nil == NotNil && len(filter(x.Origins, isFresh)) == len(x.Origins) {
		in.emit(&Use{Kind: Relabel, Node: at, Origins: failed.Origins, Detail: Detail{Result: x.Origins, Replaces: true}}, -1)
	}
}
