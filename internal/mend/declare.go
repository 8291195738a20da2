package mend

import (
	"go/ast"
	"go/build"
	"go/build/constraint"
	"go/types"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/edit"
)

// A Helper is a function that a fix adds to the end of its file, unless the package has it already.
type Helper struct {
	// Names are tried in order.
	Names []string
	// Doc follows the name in its comment.
	Doc string
	// Takes and Gives name the types of its parameters and of its result, without their packages.
	Takes, Gives string
	Write        func(*Writer) (signature string, body []string)
}

// Call returns the name of a helper. A function of the package is taken for it if it has that name and shape, and uses the same members.
func (w *Writer) Call(h Helper) string {
	file := w.File(check.Span{From: w.at})
	for _, name := range h.Names {
		switch fn, _ := w.Lookup(name).(*types.Func); {
		case fn != nil && fn.Pkg() == w.Pkg && h.fits(fn.Signature()) && w.isAlike(fn, h):
			w.Require(w.isAlwaysBuilt(fn, file) && !fn.Scope().Contains(w.at))
			return name
		case !w.isFree(name):
			continue
		}
		signature, body := h.Write(w.At(file.Name))
		lines := Block("func "+name+signature, body...)
		if !slices.Contains(w.fix.Declares, name) {
			w.Edit(edit.AppendToFile(w.Pass.Pass, file, "// "+name+" "+h.Doc+"\n"+strings.Join(lines, "\n")))
			w.fix.Declares = append(w.fix.Declares, name)
		}
		return name
	}
	w.Require(false)
	return ""
}

func (h Helper) fits(s *types.Signature) bool {
	names := func(list *types.Tuple) string {
		var all []string
		for v := range list.Variables() {
			all = append(all, types.TypeString(v.Type(), func(*types.Package) string { return "" }))
		}
		return strings.Join(all, ", ")
	}
	return s.TypeParams() == nil && names(s.Params()) == h.Takes && names(s.Results()) == h.Gives
}

var member = regexp.MustCompile(`\.\p{Lu}\w*`)

func (w *Writer) isAlike(fn *types.Func, h Helper) bool {
	members := func(code string) []string {
		return slices.Compact(slices.Sorted(slices.Values(member.FindAllString(code, -1))))
	}
	_, body := h.Write(w.scratch())
	return slices.ContainsFunc(w.File(check.Span{From: fn.Pos()}).Decls, func(decl ast.Decl) bool {
		own, ok := decl.(*ast.FuncDecl)
		return ok && own.Name.Pos() == fn.Pos() && own.Body != nil && slices.Equal(members(w.Text(own.Body)), members(strings.Join(body, "\n")))
	})
}

// isFree reports whether the package can declare a name, in any build.
func (w *Writer) isFree(name string) bool {
	return w.Lookup(name) == nil && !edit.IsDeclaredElsewhere(w.Pass.Pass, w.File(check.Span{From: w.at}), name) &&
		!slices.ContainsFunc(w.Files, func(f *ast.File) bool { return w.TypesInfo.Scopes[f].Lookup(name) != nil })
}

// isAlwaysBuilt reports whether a function is there whenever a file is built.
func (w *Writer) isAlwaysBuilt(fn *types.Func, user *ast.File) bool {
	home := w.File(check.Span{From: fn.Pos()})
	isConstraint := func(group *ast.CommentGroup) bool {
		return slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return constraint.IsGoBuild(c.Text) })
	}
	noSystem := build.Context{OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("package p")), nil }}
	suitsAll, _ := noSystem.MatchFile("", filepath.Base(w.Fset.File(home.Pos()).Name()))
	return home == user || suitsAll && !w.InTest(home) && !slices.ContainsFunc(home.Comments, isConstraint)
}
