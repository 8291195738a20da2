package library

import (
	"go/ast"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/sqltext"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

// This file follows text into a database and out again: by the column if there is SQL, and by the struct's field if a library maps it.

// ofStatement marks a prepared statement or its rows. The mark's name is the SQL.
var ofStatement = domain.MarkKind{Name: "of a statement"}

// NoteDatabase records what a call saves, and fills in what it loads.
func (l *Library) NoteDatabase(c *event.Call) {
	if c.Receiver != nil && models.IsSharedCell(c.Receiver.Type) {
		l.noteCell(c)
		return
	}
	sql, args := l.statementOf(c)
	s := sqltext.Parse(sql)
	switch {
	case isScan(c):
		l.scan(c.Args, s)
		if c.Receiver != nil {
			for _, x := range c.Args {
				l.Add(x.Expr, &domain.Value{Texts: wiring.Contents(c.Receiver.Texts, x.Type)})
			}
		}
		return
	case s != nil:
		l.noteWritten(c, s, args)
		if len(c.Results) > 0 && c.ErrorIndex() != 0 {
			c.Results[0] = c.Results[0].Marked(domain.Mark{Kind: ofStatement, Name: sql})
		}
	}
	if c.Summary != nil || c.Func == nil || !models.IsDatabase(c.Func.Pkg()) {
		return
	}
	// Whether it saves a struct or loads one is not asked: one that is loaded has nothing to save.
	for i, x := range c.Args {
		l.noteNamedColumns(c, i)
		if record := wiring.CarrierOf(elementOf(x.Type)); record != nil && !models.IsDatabase(record.Obj().Pkg()) {
			l.sendInto(c.Node, domain.Send{Via: domain.InDatabase, Callee: c.Name, To: recordConduit(record)}, x)
			l.Add(x.Expr, l.loaded(record, s))
		}
	}
	if len(c.Results) > 0 {
		if record := wiring.CarrierOf(c.Signature.Results().At(0).Type()); record != nil && !models.IsDatabase(record.Obj().Pkg()) {
			c.Results[0] = domain.Join(c.Results[0], l.loaded(record, s))
		}
	}
}

// noteNamedColumns records the argument of Update("column", x), and the entries in that of Updates(map[string]any{"column": x}).
func (l *Library) noteNamedColumns(c *event.Call, index int) {
	save := func(names []string, x source.Operand) {
		if len(names) == 1 && !strings.Contains(names[0], " ") {
			l.save(c, domain.Column("", sqltext.Name(names[0])), x)
		}
	}
	x := c.Args[index]
	if index > 0 {
		save(c.Args[index-1].Phrases, x)
	}
	for _, s := range l.Events.Stores {
		if x.Expr != nil && gotype.IsMap(x.Type) && source.Within(s.Node.Pos(), l.Source(x.Expr)) {
			save(s.Names, s.Operand)
		}
	}
}

func (l *Library) save(c *event.Call, column domain.Symbol, x source.Operand) {
	l.emit(c.Node, domain.Send{Via: domain.InDatabase, Callee: c.Name, To: column}, l.Events.Printed(x, x.Contents()).Texts)
}

// noteCell follows text through a field or a variable that is a sync.Map or an atomic value.
func (l *Library) noteCell(c *event.Call) {
	place := l.Wires.PlaceOf(c.Receiver.Expr)
	if place == "" {
		return
	}
	if last := len(c.Args) - 1; last >= 0 && strings.HasSuffix(c.PlainName(), "Store") {
		v := c.Args[last].Without(func(o *domain.Origin) bool { return o.Symbol.IsEmptyResult() }) // it is a miss of a cache
		l.Wires.CarryOff(c.Node, c.Args[last].Type, v)
		l.Wires.Carry(c.Node, wiring.TextSymbol(place), v.EncodedTexts())
	}
	if strings.HasPrefix(c.PlainName(), "Load") {
		c.Results[0] = wiring.WithTexts(c.Results[0], domain.TextOf(wiring.TextSymbol(place)))
	}
}

// elementOf sees through the pointer in &jobs.
func elementOf(t types.Type) types.Type {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok && gotype.Element(pointer.Elem()) != nil {
		return pointer.Elem()
	}
	return t
}

// statementOf returns what may be the SQL of a call, and the arguments for its placeholders.
func (l *Library) statementOf(c *event.Call) (sql string, args []source.Operand) {
	if c.Receiver != nil && c.Receiver.HasMark(ofStatement) {
		return c.Receiver.MarksOf(ofStatement)[0].Name, c.Args[max(0, min(len(c.Args), c.Signature.Params().Len()-1)):]
	}
	last := c.Signature.Params().Len() - 1
	if last > 0 && c.Signature.Variadic() {
		last--
	}
	if last < 0 || last >= len(c.Args) || len(c.Results) == 0 || !gotype.IsBasic(c.Args[last].Type, types.IsString) || c.Model.Role == models.Log {
		return "", nil
	}
	return constantParts(l.Term(c.Args[last].Expr)), c.Args[last+1:]
}

// constantParts spells a constant, or a sum or a format with its other operands left out.
func constantParts(t *cond.Term) (text string) {
	if t = t.Plain(); t.Op == cond.Computed || t.Op == cond.Call && t.Model.Role == models.Print {
		for _, part := range t.Args {
			text += constantParts(part)
		}
	} else if t.Op == cond.Const {
		text, _ = strconv.Unquote(t.Value)
	}
	return text
}

func (l *Library) noteWritten(c *event.Call, s *sqltext.Statement, args []source.Operand) {
	for i, x := range args {
		if name, ok := s.Written[i]; ok && !c.Syntax().Ellipsis.IsValid() {
			column := domain.Column(s.Tables[0], name)
			l.save(c, column, x)
			l.Wires.Put(domain.Column("", name), []*domain.Origin{domain.TextOf(column)})
		}
	}
}

// isScan recognises row.Scan(&a, &b), also as a function value or an interface's method.
func isScan(c *event.Call) bool {
	params := c.Signature.Params()
	return c.Summary == nil && params.Len() == 1 && c.Signature.Variadic() && gotype.IsAny(params.At(0).Type()) && c.ErrorIndex() == 0 &&
		len(c.Args) > 0 && !slices.ContainsFunc(c.Args, func(x source.Operand) bool { return !gotype.IsPointer(x.Type) })
}

// scan gives each target the text of its column. If the statement is nil or has a *, a field is taken to have its column's name.
func (l *Library) scan(targets []source.Operand, s *sqltext.Statement) {
	for i, x := range targets {
		name, address := "", l.Source(x.Expr)
		if field, ok := source.Pointee(address).(*ast.SelectorExpr); ok {
			name = sqltext.Name(field.Sel.Name)
		}
		if s != nil && len(s.Read) == len(targets) {
			name = s.Read[i]
		}
		if name != "" && wiring.IsProse(l.Info.TypeOf(source.Pointee(address))) {
			l.Add(address, &domain.Value{Texts: append(columnTexts(name, s), domain.TextOf(domain.Fetched))})
		}
	}
}

func columnTexts(name string, s *sqltext.Statement) (texts []*domain.Origin) {
	if s == nil {
		return []*domain.Origin{domain.TextOf(domain.Column("", name))}
	}
	for _, table := range s.Tables {
		texts = append(texts, domain.TextOf(domain.Column(table, name)))
	}
	return domain.AllOrigins(texts)
}

func recordConduit(record *types.Named) domain.Symbol {
	return domain.Symbol("saved " + gotype.ID(record.Obj()))
}

// loaded is a struct that a library has filled from a row.
func (l *Library) loaded(record *types.Named, s *sqltext.Statement) *domain.Value {
	v := domain.Unfollowed
	for field := range gotype.Struct(record).Fields() {
		if field.Exported() && wiring.IsProse(field.Type()) {
			texts := append(columnTexts(sqltext.Name(field.Name()), s), domain.TextOf(recordConduit(record).Field(field.Name())))
			v = v.WithField(l.Wires.KnownField(field, domain.Unfollowed.With(func(v *domain.Value) { v.Texts = texts }), domain.Unfollowed))
		}
	}
	return v
}
