package wiring

import (
	"go/ast"
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// Callees tell which function runs when an interface's method or a callback is called, and where its arguments go.
type Callees struct {
	// Holds leads from a method, a parameter, a field or a variable to a function that it may be, or to another such place.
	Holds []domain.Link
	// Inlets lead from the parameters of those functions to what they do with text.
	Inlets []domain.Delivery
}

// Hold notes that a place may hold what another symbol stands for, which may be "".
func (l *Log) Hold(place, held domain.Symbol) {
	if place != "" && held != "" && !l.inTest {
		l.callees.Holds = append(l.callees.Holds, domain.Link{From: place, To: held})
	}
}

// NoteCallback notes what a function that is used as a value does with the text in its arguments, and what its result is made from.
func (l *Log) NoteCallback(fn *domain.Callee, s *domain.Summary, signature *types.Signature) {
	if l.inTest {
		return
	}
	l.callees.addInlets(l.FunctionSymbol(fn), s, signature)
	if len(s.Results) < 2 {
		return
	}
	if data := domain.Filter(s.Results[0].EncodedTexts(), func(o *domain.Origin) bool { return o.IsData() && o.Param == 0 }); len(data) > 0 {
		d := domain.Delivery{Send: domain.Send{To: domain.Returned(l.FunctionSymbol(fn))}}
		for _, o := range data {
			d.From = append(d.From, o.Symbol)
		}
		l.callees.Inlets = append(l.callees.Inlets, d)
	}
}

func (c *Callees) addInlets(fn domain.Symbol, s *domain.Summary, signature *types.Signature) {
	for _, e := range s.Effects {
		index := e.Subject.Param - 1 - s.Base - max(0, s.Count-signature.Params().Len())
		if !e.Subject.AsText || index < 0 || index >= signature.Params().Len() {
			continue
		}
		inlet := domain.Inlet(fn, index)
		if e.Subject.Field != "" {
			inlet = inlet.Field(e.Subject.Field)
		}
		d := domain.Delivery{From: []domain.Symbol{inlet}}
		switch detail := e.Use.Detail.(type) {
		case domain.Send:
			d.Send, d.Outlets = detail, domain.PortableOrigins(e.Use.Result)
		case Carried:
			d.Send.To = detail.Symbol
		default:
			continue
		}
		// A step is shown only where the text leaves the program.
		if d.Send.Callee = ""; d.Send.To == "" || d.Send.To.IsLibrary() {
			d.Step = domain.Step{Place: e.Use.Helper.Step.Place, Note: e.Use.Detail.Note()}
		}
		c.Inlets = append(c.Inlets, d)
	}
}

// CalledSymbol stands for a method of the interface t, in all instances.
func (p *Table) CalledSymbol(t types.Type, method *types.Func) domain.Symbol {
	symbol, _, _ := p.MethodSymbol(t, method, "").CutInstance()
	return symbol
}

// PlaceOf returns the symbol of the field or the package-level variable that expr denotes, or "".
func (p *Table) PlaceOf(expr ast.Expr) domain.Symbol {
	if variable := gotype.GlobalVariable(p.Info, expr); variable != nil {
		return GlobalSymbol(variable)
	}
	if selector, ok := ast.Unparen(expr).(*ast.SelectorExpr); ok {
		if field, ok := p.Info.Uses[selector.Sel].(*types.Var); ok {
			return p.FieldSymbol(field)
		}
	}
	return ""
}

// bindMethods links each method that a conversion hides to its implementation.
func (b *binder) bindMethods(c put) {
	iface, ok := c.to.Underlying().(*types.Interface)
	if !ok {
		return
	}
	for abstract := range iface.Methods() {
		obj, path, _ := types.LookupFieldOrMethod(c.from, true, abstract.Pkg(), abstract.Name())
		if method, ok := obj.(*types.Func); ok && b.Summary(abstract) != nil {
			b.bindMethod(b.CalledSymbol(c.to, abstract), method, SupplierOf(c.from, path), c.at)
		}
	}
}

func (b *binder) bindMethod(called domain.Symbol, method *types.Func, receiver types.Type, at ast.Node) {
	s, held, skipped := b.Summary(method), b.FunctionSymbol(&domain.Callee{Func: method}), 1
	if s != nil && s.Abstract {
		held, skipped = b.CalledSymbol(receiver, method), 0
	}
	if b.linked[domain.Link{From: called, To: held}] {
		return
	}
	b.linked[domain.Link{From: called, To: held}] = true
	b.Holds = append(b.Holds, domain.Link{From: called, To: held})
	for i := range method.Signature().Params().Len() {
		switch t := method.Signature().Params().At(i).Type(); {
		case gotype.Signature(t) != nil:
			b.Holds = append(b.Holds, domain.Link{From: ArgumentSymbol(held, i+skipped), To: ArgumentSymbol(called, i)})
		case s == nil && models.MayAddressUsers(method):
			send := domain.Send{To: domain.LibraryConduit(models.OwnerOf(method))}
			step := domain.Step{Place: b.Step(at, "").Place, Note: send.Note()}
			b.Inlets = append(b.Inlets, domain.Delivery{From: []domain.Symbol{domain.Inlet(held, i)}, Send: send, Step: step})
		}
	}
	if s != nil {
		b.addInlets(held, s, method.Signature())
	}
}
