// Package servererrors finds the failures that a handler answers with a constant 500.
//
//	if err != nil {
//		http.Error(w, "sorry", http.StatusInternalServerError)
//	}
package servererrors

import (
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// Answer is the use that answers its origins with 500.
type Answer struct{}

func (Answer) Note() string               { return "it is answered with 500 here" }
func (Answer) IsAlike(domain.Detail) bool { return true }

func init() { codec.Register(Answer{}) }

// Relayed tags a status that Genkit or a provider has picked, and that says nothing of the program's own client.
var Relayed = domain.TagKind{Name: "relayed"}

// These mark a helper that always answers 500, and one that answers with the code in the mark's parameter.
var (
	answers500 = domain.MarkKind{Name: "answers 500"}
	takesCode  = domain.MarkKind{Name: "takes an HTTP code"}
)

// Track returns the tracker's observer.
func Track(in *interpreter.Interpreter) interpreter.Observer { return tracker{in: in} }

type tracker struct {
	interpreter.Bystander
	in *interpreter.Interpreter
}

func (t tracker) Built(e interpreter.NewError) *domain.Value {
	if !domain.HasKind(e.Value.Origins, domain.Classified) || !t.relays() {
		return e.Value
	}
	return e.Value.WithOrigins(domain.ChangeOrigins(e.Value.Origins, func(o *domain.Origin) {
		if interpreter.LocalNode(o) == e.At {
			o.AddTag(domain.Tag{Kind: Relayed})
		}
	}))
}

// relays reports whether the code at hand is Genkit's, or has examined the answer of another server.
func (t tracker) relays() bool {
	return models.IsFramework(t.in.Types) || slices.ContainsFunc(t.in.Guard.Subjects, func(ref domain.Ref) bool {
		v := t.in.Read(ref)
		return v != nil && slices.ContainsFunc(v.Origins, func(o *domain.Origin) bool { return o.HasHTTPCode() || o.AtRunTime })
	})
}

func (t tracker) Called(c *interpreter.Call, _ []*domain.Value) {
	frame := t.in.Frame
	if frame.Signature == nil {
		return
	}
	code, is500 := codeOf(c)
	if param := t.parameterIn(code); param != 0 {
		frame.Mark(domain.Mark{Kind: takesCode, Param: param})
	}
	if !is500 {
		return
	}
	failures := t.failures()
	t.in.Emit(&interpreter.Use{Node: c.Node, Use: domain.Use{Detail: Answer{}, Origins: failures}}, 0)
	if len(failures) == 0 && !t.in.Guard.Nested && frame.Tested == 0 {
		frame.Mark(domain.Mark{Kind: answers500})
	}
}

// codeOf returns the argument that a call answers with, which may have no value, and whether the answer is 500.
func codeOf(c *interpreter.Call) (code interpreter.Operand, is500 bool) {
	index := -1
	if c.Summary != nil {
		if marks := domain.MarksOf(c.Summary.Marks, takesCode); len(marks) > 0 {
			index = marks[0].Param - c.Summary.Base - 1
		}
		is500 = domain.HasMark(c.Summary.Marks, answers500)
	} else if c.Model.Has(models.TakesCode) {
		index = slices.IndexFunc(c.Operands(), func(x interpreter.Operand) bool { return gotype.IsBasic(x.Type, types.IsInteger) })
	}
	if index < 0 || index >= len(c.Operands()) {
		return code, is500 || c.Model.Has(models.Answers500)
	}
	code = c.Operands()[index]
	return code, code.Constant != nil && code.Constant.ExactString() == "500"
}

// parameterIn returns the parameter that x is on every path, or 0.
func (t tracker) parameterIn(x interpreter.Operand) int {
	if x.Value == nil {
		return 0
	}
	frame := t.in.Frame
	for i, param := range gotype.Parameters(frame.Signature) {
		if x.Stamp.IsValid() && x.Stamp == param.Pos() && i < frame.Count {
			return frame.Base + 1 + i
		}
	}
	return 0
}

// failures returns the errors that the statement at hand deals with.
func (t tracker) failures() []*domain.Origin {
	if failed := t.in.Failed(); failed != nil {
		return failed.Origins
	}
	for _, ref := range t.in.Guard.Subjects {
		if v := t.in.Read(ref); v != nil && v.Nil == domain.NotNil && len(v.Origins) > 0 {
			return v.Origins
		}
	}
	if t.in.Guard.Nested && len(t.in.Guard.Subjects) == 0 {
		return nil
	}
	return t.in.ErrorParameters()
}
