// Package debugmode treats an error's text as public where the program shows it on purpose.
//
//	if config.Debug {
//		message = err.Error()
//	}
package debugmode

import (
	"go/ast"
	"go/constant"
	"go/token"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
)

var debugging = domain.MarkKind{Name: "debugging"}

// Track returns the tracker's observer.
func Track(in *interpreter.Interpreter) interpreter.Observer { return tracker{in: in} }

type tracker struct {
	interpreter.Bystander
	in *interpreter.Interpreter
}

func (t tracker) Assumed(cond ast.Expr, holds bool) {
	if interpreter.Implies(cond, holds, t.showsDebugMode) {
		t.in.Guard.Mark(debugging)
		t.in.ChangeTexts(shown)
	}
}

// shown returns an error whose text is public, and nil for text that is data.
func shown(o *domain.Origin) *domain.Origin {
	if o.AsText {
		return nil
	}
	return o.Narrow(domain.Narrowing{May: domain.AnyClass, Sure: domain.AnyClass, Public: true})
}

func (t tracker) Printed(_ interpreter.Operand, text *domain.Value) *domain.Value {
	if !slices.Contains(t.in.Guard.Marks, debugging) {
		return text
	}
	return text.MapTexts(shown)
}

// Inherited covers a helper that is handed the error itself.
func (t tracker) Inherited(u *interpreter.Use, _ interpreter.Operand) bool {
	switch u.Detail.(type) {
	case domain.Send, domain.Publish:
		return !slices.Contains(t.in.Guard.Marks, debugging)
	}
	return true
}

// showsDebugMode recognises
//
//	debug, config.IsDev(), !isProduction
//	mode == DebugMode, env == "development", env != "production"
//	os.Getenv("DEBUG") != ""
func (t tracker) showsDebugMode(cond ast.Expr, holds bool) bool {
	return t.showsMode(cond, holds, guess.IsDebugMode) || t.showsMode(cond, !holds, guess.IsProductionMode)
}

func (t tracker) showsMode(cond ast.Expr, holds bool, isMode func(string) bool) bool {
	comparison, ok := cond.(*ast.BinaryExpr)
	if !ok {
		return holds && t.names(cond, isMode)
	}
	if comparison.Op != token.EQL && comparison.Op != token.NEQ {
		return false
	}
	isEqual := (comparison.Op == token.EQL) == holds
	if t.isOff(comparison.Y) {
		return !isEqual && t.names(comparison.X, isMode)
	}
	return isEqual && (t.names(comparison.X, isMode) || t.names(comparison.Y, isMode))
}

func (t tracker) isOff(expr ast.Expr) bool {
	value := t.in.Info.Types[expr].Value
	return value != nil && slices.Contains([]string{`""`, `"0"`, `"false"`, "0", "false"}, value.ExactString())
}

func (t tracker) names(expr ast.Expr, isMode func(string) bool) bool {
	if value := t.in.Info.Types[expr].Value; value != nil && value.Kind() == constant.String && isMode(constant.StringVal(value)) {
		return true
	}
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return isMode(expr.Name)
	case *ast.SelectorExpr:
		return isMode(expr.Sel.Name)
	case *ast.StarExpr:
		return t.names(expr.X, isMode)
	case *ast.CallExpr:
		return t.names(expr.Fun, isMode) || (len(expr.Args) == 1 && t.names(expr.Args[0], isMode))
	}
	return false
}
