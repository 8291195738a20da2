package library

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
	"github.com/statuslint/statuslint/internal/fmtverb"
)

// rendered returns the errors whose text appears when x is printed.
func rendered(x source.Operand) []*domain.Origin {
	texts := fieldsPrinted(x)
	if gotype.HoldsErrors(x.Type) || gotype.IsAny(x.Type) {
		return domain.AllOrigins(x.Origins, texts)
	}
	return texts
}

// fieldsPrinted returns the errors whose text x holds as data. What an error prints of its fields is in its origins.
func fieldsPrinted(x source.Operand) []*domain.Origin {
	if len(x.Texts) > 0 && gotype.HoldsErrors(x.Type) {
		return (&domain.Value{Fields: x.Fields}).Contents().Texts
	}
	return x.Contents().Texts
}

// Text is the text that printing x makes.
func (l *Library) Text(x source.Operand) *domain.Value {
	text := &domain.Value{Texts: rendered(x), Marks: x.Contents().Spreading(domain.IntoText), Inputs: x.Inputs}
	if gotype.IsText(x.Type) || gotype.IsAny(x.Type) || gotype.IsText(gotype.Element(x.Type)) {
		text = text.Marked(x.MarksOf(domain.ParamMark)...)
	}
	return l.Events.Printed(x, text)
}

// Concatenation is a value that contains the text of its parts.
func (l *Library) Concatenation(parts ...source.Operand) *domain.Value {
	v := &domain.Value{Probe: l.Examined(parts...)}
	for _, part := range parts {
		text := l.Text(part)
		v.Texts = domain.AllOrigins(v.Texts, text.Texts)
		v.Marks = domain.Union(v.Marks, text.Marks, domain.MaxMarks)
		v.Inputs |= text.Inputs
	}
	return v
}

// Message is the text that a call makes of the operands, the first of which may be a format.
func (l *Library) Message(c *event.Call, operands []source.Operand) *domain.Value {
	if c.Model.Has(models.Encodes) || (c.IsOpaque() && guess.Encodes(c.PlainName())) {
		return l.Events.Printed(source.Operand{Value: domain.Nothing}, Encoded(operands))
	}
	if c.Model.Has(models.Renders) {
		operands = slices.Concat(operands, fieldsOf(operands))
	}
	if c.Model.Has(models.TakesFormat) && len(operands) > 0 && operands[0].Expr != nil {
		text, _ := fmtverb.Evaluate(l.Info, l.Source(operands[0].Expr))
		operands = slices.Clone(operands)
		for _, verb := range fmtverb.Parse(text, len(operands)-1).Verbs {
			if verb.Operand >= 0 && !showsText(verb.Char) {
				operands[1+verb.Operand] = source.Operand{Value: &domain.Value{Inputs: operands[1+verb.Operand].Inputs}}
			}
		}
	}
	return l.Concatenation(operands...)
}

// fieldsOf returns the known fields of the operands, any of which a template can print.
func fieldsOf(operands []source.Operand) (fields []source.Operand) {
	for _, x := range operands {
		for _, f := range x.Fields {
			if gotype.HoldsErrors(f.Value.Concrete) || (f.Value.Concrete == nil && f.Value.Callee == nil) {
				fields = append(fields, source.Operand{Value: f.Value, Type: event.AnySlice})
			}
		}
	}
	return fields
}

// showsText is false for the verbs that print only the type or the address of an error.
func showsText(verb rune) bool { return verb != 'T' && verb != 'p' }

// Encoded is the JSON of the operands.
func Encoded(operands []source.Operand) *domain.Value {
	v := &domain.Value{}
	for _, x := range operands {
		switch {
		case x.Is(models.StatusError):
			v.Texts = domain.AllOrigins(v.Texts, x.EncodedTexts(), x.Origins)
		case gotype.Signature(x.Type) != nil:
			v.Texts = domain.AllOrigins(v.Texts, x.Texts) // an iterator
		default:
			v.Texts = domain.AllOrigins(v.Texts, x.EncodedTexts())
		}
	}
	return v
}

// carryText gives the result v, of type t, of a foreign call the text and marks that pass through it.
// So strings.ToLower(err.Error()) and fmt.Sprint(err) still count as the text of err.
func (l *Library) carryText(c *event.Call, t types.Type, v *domain.Value) {
	operands, role, isText := c.Operands(), c.Model.Role, gotype.IsText(t)
	switch {
	case role == models.TraceStack:
		trace := []*domain.Origin{domain.CrashText(domain.StackTrace, l.Step(c.Node, "the stack is traced here"))}
		if isText {
			v.Texts = trace
		} else if len(operands) > 0 {
			l.Add(operands[0].Expr, &domain.Value{Texts: trace})
		}
	case models.IsPipe(t):
		v.Texts = []*domain.Origin{domain.TextOf(l.pipes())}
	case len(operands) == 0:
	case role == models.CompilePattern:
		v.Phrases = operands[0].Phrases
	case role == models.Marshal && isText:
		v.Texts = Encoded(operands[:1]).Texts
	case role == models.Print && (isText || gotype.IsAny(t)):
		text := l.Message(c, operands)
		v.Texts, v.Marks = text.Texts, text.Marks
	case role == models.Transform && (isText || models.HasRole(t, models.TextBuffer) || c.Model.Has(models.Reads)):
		v.Texts, v.Phrases, v.Marks = operands[0].Texts, operands[0].Phrases, l.Text(operands[0]).Marks
		if c.Model.Has(models.Masks) {
			v.Marks = v.Spreading(domain.IntoDerived)
		}
		// Wrapping the error would bring back what has been taken out of its text.
		if c.Model.Has(models.Masks) && len(operands) > 2 && operands[1].Const == "" {
			v.Texts = domain.ChangeOrigins(v.Texts, wiring.TagTextOnly)
		}
	case (role == models.WrapWriter || (c.IsOpaque() && guess.WrapsWriter(c.PlainName()))) && !gotype.IsError(t):
		l.wrapWriter(v, operands[0])
	case l.isLibraryCall(c) && onlyBuilds(c) && !gotype.IsBasic(t, types.IsConstType) && !gotype.IsError(t):
		v.Texts = l.handedText(c, operands).Texts
	case isText || gotype.IsBasic(t, types.IsInteger):
		for _, x := range operands {
			if !x.Is(models.Context) {
				v.Marks = domain.Union(v.Marks, x.Spreading(domain.IntoDerived), domain.MaxMarks)
			}
		}
	}
}

// NoteTextUses records a call that searches text or sends it to a client.
func (l *Library) NoteTextUses(c *event.Call) {
	l.noteSend(c)
	l.noteLibrarySend(c)
	l.noteFrameworkCall(c)
	operands := c.Operands()
	switch role := c.Model.Role; {
	case len(operands) < 2:
	case role == models.Search:
		l.NoteMatch(c.Node, operands[0], operands[1])
	case role == models.SearchIn:
		l.NoteMatch(c.Node, operands[1], operands[0])
	case role == models.StoreText:
		l.Add(operands[0].Expr, l.Concatenation(operands[1:]...))
	}
}

// NoteMatch records that two texts are compared, in case one is an error's.
func (l *Library) NoteMatch(at ast.Node, x, y source.Operand) {
	x.Value, y.Value = withoutData(x.Value), withoutData(y.Value)
	for i, pair := range [][2]source.Operand{{x, y}, {y, x}} {
		text, other := pair[0], pair[1]
		// Two renderings of one error are compared to format it, not to tell what it is.
		isItself := slices.ContainsFunc(text.Texts, func(o *domain.Origin) bool { return slices.ContainsFunc(other.Texts, o.Same) })
		if !gotype.IsText(text.Type) || len(text.Texts) == 0 || isItself {
			continue
		}
		u := &event.Use{Node: at, Condition: cmp.Or(l.Condition, at), Use: domain.Use{Detail: domain.Match{}, Origins: text.Texts}}
		u.AddPhrases(other.Contents())
		// A parameter compared with an error's text is the phrase, not another error's text.
		if i == 1 && len(other.Texts) > 0 && gotype.IsText(other.Type) {
			u.Origins = domain.Filter(u.Origins, func(o *domain.Origin) bool { return !o.AsText })
		}
		u.Origins = domain.Filter(u.Origins, func(o *domain.Origin) bool { return !o.IsVariable || len(other.Texts) == 0 })
		u.AddPhrases(&domain.Value{Phrases: textPhrases(other.Texts)})
		l.Events.Emit(u)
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
