package errflow

import (
	"go/ast"
	"go/types"
)

// maxRounds bounds the passes over a cycle of calls. If its summaries still
// change, they are given an unknown origin.
const maxRounds = 8

// solve interprets a component until its summaries are stable, and returns the
// last interpretation of each declaration.
func (p *program) solve(component []*declaration) []*interpreter {
	for _, d := range component {
		d.isStale = true
		if d.fn != nil {
			p.summaries[d.fn] = emptySummary(d.fn.Signature())
		}
	}
	last := make([]*interpreter, len(component))
	for round, unstable := 0, true; unstable && round <= maxRounds; round++ {
		if round == maxRounds {
			for _, d := range component {
				if d.isStale = true; d.fn != nil {
					p.summaries[d.fn].merge(p.unknownSummary(d.fn.Signature(), d.syntax, "a cycle of calls too long to follow"))
				}
			}
		}
		unstable = false
		for i, d := range component {
			if !d.isStale {
				continue
			}
			d.isStale = false
			in, changed := p.interpret(d)
			last[i] = in
			for _, caller := range d.neededBy {
				if changed && caller.index != 0 {
					caller.isStale, unstable = true, true
				}
			}
		}
	}
	return last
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
		if len(s.Results[i].Origins) > 0 || (len(unknown.Results[i].Origins) > 0 && p.mirrorsImport(d.fn)) {
			unknown.Results[i] = unlikely(unknown.Results[i])
		}
		s.Results[i] = join(s.Results[i], unknown.Results[i])
	}
	return s
}

// mirrorsImport reports whether the interface of a method stands for a type of an
// import that does not reach Genkit, as a database layer's does for *sql.DB.
func (p *program) mirrorsImport(abstract *types.Func) bool {
	iface, _ := abstract.Signature().Recv().Type().Underlying().(*types.Interface)
	mirrors, known := p.mirrors[iface]
	if known || iface == nil {
		return mirrors
	}
	for _, imported := range p.pass.Pkg.Imports() {
		if fact := new(packageFact); p.pass.ImportPackageFact(imported, fact) && fact.Genkit.Reached() {
			continue
		}
		for _, name := range imported.Scope().Names() {
			t, ok := imported.Scope().Lookup(name).Type().(*types.Named)
			mirrors = mirrors || (ok && t.Obj().Exported() && t.TypeParams() == nil && types.Implements(types.NewPointer(t), iface))
		}
	}
	p.mirrors[iface] = mirrors
	return mirrors
}
