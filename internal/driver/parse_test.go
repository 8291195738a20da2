package driver

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"
)

// declarations describes all of a file but its function bodies.
func declarations(src []byte) (string, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", src, parser.SkipObjectResolution)
	if err != nil {
		return "", err
	}
	DropBodies(file)
	var text strings.Builder
	for n := range ast.Preorder(file) {
		text.WriteString(reflect.TypeOf(n).Elem().Name() + " ")
		switch n := n.(type) {
		case *ast.Ident:
			text.WriteString(n.Name + strconv.Itoa(fset.PositionFor(n.Pos(), false).Line) + "\n")
		case *ast.BasicLit:
			text.WriteString(n.Value + "\n")
		}
	}
	return text.String(), nil
}

func checkEmptyBodies(t *testing.T, src []byte) {
	t.Helper()
	got, gotErr := declarations(emptyBodies(src))
	if want, err := declarations(src); err == nil && (gotErr != nil || got != want) {
		t.Errorf("declarations differ (%v) in:\n%s", gotErr, emptyBodies(src))
	}
}

func FuzzEmptyBodiesKeepsDeclarations(f *testing.F) {
	for _, code := range []string{
		"func f() struct{ a int } { return struct{ a int }{} }",
		"func f() interface { M() } { return nil }\nfunc g() struct /**/ { a int } { panic(1) }",
		"func f() func() chan struct\t{ a int } { }",
		"func f()\nvar x = T{1}",
		"func f(); var x = T{1}",
		"func f() // c\nvar x = T{1}",
		"func f() /*\n*/ var x = T{1}",
		"func f() { _ = '}'; _ = \"\\\"}\"; _ = `\\`; _ = '\\'' /* } */ // }\n}\nconst c = 1 / 2",
		"func (T[A]) f(a [len([1]int{1})]int) [2]struct{} {\r\n\tg()\r\n}\r\nvar y int",
		"var s = `\nfunc f() { text }\n`",
		"/*\nfunc f() { */ var x = T{1} /* } */",
		"var f =\nfunc () int { return 1 }()",
		"func f() { \"",
		"func f() { /*",
		"}}}\nfunc f() {{{",
	} {
		f.Add([]byte("package p\n" + code))
	}
	f.Fuzz(checkEmptyBodies)
}

func TestEmptyBodiesOnRealCode(t *testing.T) {
	before, after := 0, 0
	for _, pkg := range []string{"go/scanner", "net/http", "reflect"} {
		paths, _ := filepath.Glob(filepath.Join(build.Default.GOROOT, "src", pkg, "*.go"))
		for _, path := range paths {
			src, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			checkEmptyBodies(t, src)
			before, after = before+len(src), after+len(emptyBodies(src))
		}
	}
	if after*2 >= before {
		t.Errorf("%d of %d bytes are left", after, before)
	}
}
