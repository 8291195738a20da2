package cond

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// Strict holds the graphs of a package's functions for proofs. In these, each read of what
// other code can change is a term of its own, and only the standard library ends the program.
type Strict struct {
	pkg    *source.Package
	graphs map[ast.Node]*Func
}

// NewStrict returns a Strict that has no graph yet.
func NewStrict(pkg *types.Package, info *types.Info) *Strict {
	returning := new(domain.Summary)
	return &Strict{graphs: map[ast.Node]*Func{}, pkg: &source.Package{Types: pkg, Info: info, Summary: func(fn *types.Func) *domain.Summary {
		if models.IsStandard(fn.Pkg()) {
			return nil
		}
		return returning
	}}}
}

// At returns the graph of the innermost function around a node, or nil.
func (s *Strict) At(node inspector.Cursor) *Func {
	function := gosyntax.EnclosingFunc(node)
	syntax := function.Node()
	if _, isFile := syntax.(*ast.File); isFile || s.graphs[syntax] != nil {
		return s.graphs[syntax]
	}
	if outer := s.At(function.Parent()); outer != nil {
		s.graphs[syntax] = outer.Literal(syntax.(*ast.FuncLit))
	} else {
		s.graphs[syntax] = New(s.pkg, syntax)
		s.graphs[syntax].isStrict = true
	}
	return s.graphs[syntax]
}
