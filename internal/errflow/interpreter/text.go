package interpreter

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/fmtverb"
)

// rendered returns the errors whose text appears when x is printed.
func rendered(x Operand) []*domain.Origin {
	texts := fieldsPrinted(x)
	if gotype.HoldsErrors(x.Type) || gotype.IsAny(x.Type) {
		return domain.AllOrigins(x.Origins, texts)
	}
	return texts
}

// fieldsPrinted returns the errors whose text x holds as data. What an error prints of its fields is in its origins.
func fieldsPrinted(x Operand) []*domain.Origin {
	if len(x.Texts) > 0 && gotype.HoldsErrors(x.Type) {
		return (&domain.Value{Fields: x.Fields}).Contents().Texts
	}
	return x.Contents().Texts
}

// Text is the text that printing x makes.
func (in *Interpreter) Text(x Operand) *domain.Value {
	text := &domain.Value{Texts: rendered(x), Marks: x.Contents().Spreading(domain.IntoText), Inputs: x.Inputs}
	if gotype.IsText(x.Type) || gotype.IsAny(x.Type) {
		text = text.Marked(x.MarksOf(domain.ParamMark)...)
	}
	return in.observers.Printed(x, text)
}

// concatenation is a value that contains the text of its parts.
func (in *Interpreter) concatenation(parts ...Operand) *domain.Value {
	v := &domain.Value{Probe: in.examined(token.NoPos, parts...)}
	for _, part := range parts {
		text := in.Text(part)
		v.Texts = domain.AllOrigins(v.Texts, text.Texts)
		v.Marks = domain.Union(v.Marks, text.Marks, domain.MaxMarks)
		v.Inputs |= text.Inputs
	}
	return v
}

// printed is the text that a call makes of the operands, the first of which may be a format.
func (in *Interpreter) printed(c *Call, operands []Operand) *domain.Value {
	if c.Model.Has(models.Encodes) || (c.IsOpaque() && guess.Encodes(c.PlainName())) {
		return in.observers.Printed(Operand{Value: domain.Nothing}, encoded(operands))
	}
	if c.Model.Has(models.Renders) {
		operands = slices.Concat(operands, fieldsOf(operands))
	}
	if c.Model.Has(models.TakesFormat) && len(operands) > 0 && operands[0].Expr != nil {
		text, _ := fmtverb.Evaluate(in.Info, operands[0].Expr)
		operands = slices.Clone(operands)
		for _, verb := range fmtverb.Parse(text, len(operands)-1).Verbs {
			if verb.Operand >= 0 && !showsText(verb.Char) {
				operands[1+verb.Operand] = Operand{Value: &domain.Value{Inputs: operands[1+verb.Operand].Inputs}}
			}
		}
	}
	return in.concatenation(operands...)
}

// fieldsOf returns the known fields of the operands, any of which a template can print.
func fieldsOf(operands []Operand) (fields []Operand) {
	for _, x := range operands {
		for _, f := range x.Fields {
			if gotype.HoldsErrors(f.Value.Concrete) || (f.Value.Concrete == nil && f.Value.Callee == nil) {
				fields = append(fields, Operand{Value: f.Value, Type: anySlice})
			}
		}
	}
	return fields
}

func showsText(verb rune) bool { return verb != 'T' && verb != 'p' }

// encoded is the JSON of the operands. Of all errors only a status error has exported fields that hold its text.
func encoded(operands []Operand) *domain.Value {
	v := &domain.Value{}
	for _, x := range operands {
		v.Texts = domain.AllOrigins(v.Texts, x.EncodedTexts())
		if is(x.Type, models.StatusError) {
			v.Texts = domain.AllOrigins(v.Texts, x.Origins)
		}
	}
	return v
}

// carryText gives the result v, of type t, of a foreign call the text and marks that pass through it.
func (in *Interpreter) carryText(c *Call, t types.Type, v *domain.Value) {
	operands, role, isText := c.Operands(), c.Model.Role, gotype.IsText(t)
	switch {
	case role == models.TraceStack:
		trace := []*domain.Origin{domain.CrashText("a stack trace", in.Step(c.Node, "the stack is traced here"))}
		if isText {
			v.Texts = trace
		} else if len(operands) > 0 {
			in.store(operands[0].Expr, &domain.Value{Texts: trace})
		}
	case len(operands) == 0:
	case role == models.CompilePattern:
		v.Phrases = operands[0].Phrases
	case role == models.Marshal && isText:
		v.Texts = encoded(operands[:1]).Texts
	case role == models.Print && (isText || gotype.IsAny(t)):
		text := in.printed(c, operands)
		v.Texts, v.Marks = text.Texts, text.Marks
	case role == models.Transform && (isText || is(t, models.TextBuffer) || c.Model.Has(models.Reads)):
		v.Texts, v.Phrases, v.Marks = operands[0].Texts, operands[0].Phrases, in.Text(operands[0]).Marks
		if c.Model.Has(models.Masks) {
			v.Marks = v.Spreading(domain.IntoDerived)
		}
		// Wrapping the error would bring back what has been taken out of its text.
		if c.Model.Has(models.Masks) && len(operands) > 2 && operands[1].Constant == nil {
			v.Texts = domain.ChangeOrigins(v.Texts, retell)
		}
	case (role == models.WrapWriter || (c.IsOpaque() && guess.WrapsWriter(c.PlainName()))) && !gotype.IsError(t):
		in.wrapWriter(v, operands[0])
	case isText || gotype.IsBasic(t, types.IsInteger):
		for _, x := range operands {
			if !is(x.Type, models.Context) {
				v.Marks = domain.Union(v.Marks, x.Spreading(domain.IntoDerived), domain.MaxMarks)
			}
		}
	}
}

// noteTextUses records a call that searches text or sends it to a client.
func (in *Interpreter) noteTextUses(c *Call) {
	in.noteSend(c)
	in.noteFrameworkCall(c)
	operands := c.Operands()
	switch role := c.Model.Role; {
	case len(operands) < 2:
	case role == models.Search:
		in.noteMatch(c.Node, operands[0], operands[1])
	case role == models.SearchIn:
		in.noteMatch(c.Node, operands[1], operands[0])
	case role == models.StoreText:
		in.store(operands[0].Expr, in.concatenation(operands[1:]...))
	}
}

// noteMatch records that two texts are compared, in case one is an error's.
func (in *Interpreter) noteMatch(at ast.Node, x, y Operand) {
	x.Value, y.Value = withoutData(x.Value), withoutData(y.Value)
	for i, pair := range [][2]Operand{{x, y}, {y, x}} {
		text, other := pair[0], pair[1]
		// Two renderings of one error are compared to format it, not to tell what it is.
		isItself := slices.ContainsFunc(text.Texts, func(o *domain.Origin) bool { return slices.ContainsFunc(other.Texts, o.Same) })
		if !gotype.IsText(text.Type) || len(text.Texts) == 0 || isItself {
			continue
		}
		u := &Use{Node: at, Use: domain.Use{Detail: domain.Match{}, Origins: text.Texts}}
		u.AddPhrases(other.Contents())
		// A parameter compared with an error's text is the phrase, not another error's text.
		if i == 1 && len(other.Texts) > 0 && gotype.IsText(other.Type) {
			u.Origins = domain.Filter(u.Origins, func(o *domain.Origin) bool { return !o.AsText })
		}
		u.Origins = domain.Filter(u.Origins, func(o *domain.Origin) bool { return !o.IsVariable || len(other.Texts) == 0 })
		u.AddPhrases(&domain.Value{Phrases: textPhrases(other.Texts)})
		in.Emit(u, -i)
	}
}

// withoutData forgets the texts that v may hold as data.
func withoutData(v *domain.Value) *domain.Value {
	return v.With(func(v *domain.Value) { v.Texts = domain.Filter(v.Texts, isNoData) })
}

func isNoData(o *domain.Origin) bool { return !o.IsData() }

// textPhrases returns the labels of sentinels, for err.Error() == sentinel.Error().
func textPhrases(texts []*domain.Origin) (phrases []string) {
	for _, o := range texts {
		if o.Bare && o.Sentinel != nil {
			phrases = append(phrases, o.Sentinel.Label)
		} else if o.IsVariable && o.Sentinel != nil {
			phrases = append(phrases, o.Format)
		}
	}
	return phrases
}
