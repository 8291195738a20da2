package load

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow"
)

// An Inspection is one file with all that the analysis knows of it, which a run
// otherwise keeps of no file. Code that does not compile is left out of it.
type Inspection struct {
	// Package is the import path.
	Package string
	Fset    *token.FileSet
	File    *ast.File
	Info    *types.Info
	Flow    *errflow.Result
}

// inspect analyses once more the package of the file that is asked for, if any.
func (l *loader) inspect(r *Result, named []*unit) {
	if l.cfg.Inspect == "" || l.ctx.Err() != nil {
		return
	}
	i := slices.IndexFunc(named, func(u *unit) bool { return slices.Contains(u.files(), l.cfg.Inspect) })
	if i < 0 {
		return
	}
	u := newUnit(named[i].node)
	defer func() {
		if cause := recover(); cause != nil {
			r.Errors = append(r.Errors, u.internalError("type checking", cause))
		}
	}()
	l.completeImports(u)
	checked := l.typeCheck(u)
	if checked.info == nil {
		return // no check is on, so the imports have no facts
	}
	flow := check.ResultOf[*errflow.Result](l.forAnalysis(u, checked).Run(l.plan.ForFacts).Results)
	for _, file := range checked.files {
		if flow != nil && l.fset.File(file.FileStart).Name() == l.cfg.Inspect {
			r.Inspection = &Inspection{Package: u.path, Fset: l.fset, File: file, Info: checked.info, Flow: flow}
		}
	}
}
