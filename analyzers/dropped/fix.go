package dropped

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/trackers/failures"
	"github.com/statuslint/statuslint/internal/mend"
)

const returnIt = "Return the error"

// exitFix passes the failure on where an exit gives something else.
//
//	return "", errors.New("no dish")
//	return "", fmt.Errorf("no dish: %w", err)
func exitFix(pass *check.Pass, use *event.Use, e failures.Exit) *check.Fix {
	w := mend.New(pass, use.Node)
	call, _ := e.Of.(*ast.CallExpr)
	var err string
	switch held := w.Holder(use.Node, use.Origins); {
	case held != nil && (e.Repeats || !e.MaySucceed):
		err = w.Text(held)
	case call == nil:
		return nil
	case e.Repeats:
		err = keepLast(w, call)
	default:
		// if err != nil || text == "" { return "", nil }
		w.ReturnFailure(call, use.Node.Pos())
		return w.Fix(returnIt)
	}
	switch given := errorOf(w, use.Node); {
	case given == nil:
		w.Replace(use.Node, w.Return(use.Node, w.Wrap(w.Doing(call), err)))
	case e.IsNil:
		if len(w.Mentions(given)) > 2 {
			w.KeepUses()
		}
		w.Replace(given, w.Wrap(w.Doing(call), err))
	case e.IsCleanUp:
		join(w, err, given)
	default:
		wrapIn(w, given, err)
	}
	return w.Fix(returnIt)
}

// errorOf returns the error that a return gives or a variable is assigned, or nil.
func errorOf(w *mend.Writer, exit ast.Node) ast.Expr {
	r, ok := exit.(*ast.ReturnStmt)
	if !ok {
		value := gosyntax.AssignedValue(w.Cursor(exit))
		w.Require(value != nil)
		return value
	}
	if len(r.Results) == 0 {
		return nil
	}
	w.Require(gotype.IsError(w.TypesInfo.TypeOf(r.Results[len(r.Results)-1])) || w.TypesInfo.Types[r.Results[len(r.Results)-1]].IsNil())
	w.Require(w.CanFail(r))
	return r.Results[len(r.Results)-1]
}

// keepLast declares a variable above the loop of a call, for the latest of its errors.
func keepLast(w *mend.Writer, call *ast.CallExpr) (name string) {
	loop := w.Loop(call)
	if !w.Require(loop != nil) {
		return ""
	}
	name = w.FreeName(w.WithLabel(loop), "lastErr")
	w.Before(w.WithLabel(loop), "var "+name+" error")
	w.OnFailure(call, func(ast.Stmt) bool { return false }, func(err, guard string) []string {
		if guard != "" {
			return mend.If(guard, name+" = "+err)
		}
		return []string{name + " = " + err}
	})
	return name
}

func join(w *mend.Writer, err string, other ast.Expr) {
	w.Require(w.HasGo("go1.20"))
	w.Enclose(w.Name("errors", "Join")+"("+err+", ", other, ")")
}

// wrapIn makes a new error wrap another.
func wrapIn(w *mend.Writer, made ast.Expr, err string) {
	call, _ := made.(*ast.CallExpr)
	role, message := models.RoleOf(w.Callee(call)), 0
	if role == models.Errorf || role == models.NewError {
		message = 1 // its status goes
	}
	if message == 0 && role != models.NewText && role != models.FormatWrapping {
		isCompared := func(at mend.Cursor) bool {
			return slices.Contains([]edge.Kind{edge.BinaryExpr_X, edge.BinaryExpr_Y, edge.CaseClause_List}, at.ParentEdgeKind())
		}
		// err == ErrModel would no longer hold.
		w.Require(w.HasGo("go1.20") && mend.IsPlace(made) && (!gotype.IsGlobal(w.Proof.Object(made)) || !slices.ContainsFunc(w.Mentions(made), isCompared)))
		w.Enclose(w.Name("fmt", "Errorf")+`("%w: %w", `, made, ", "+err+")")
		return
	}
	text, ok := call.Args[message].(*ast.BasicLit)
	if w.Require(ok && !call.Ellipsis.IsValid() && !strings.Contains(text.Value, "%[")) {
		w.ReplaceRange(call.Pos(), call.Lparen, w.Name("fmt", "Errorf"))
		if message > 0 {
			w.ReplaceRange(call.Args[0].Pos(), text.Pos(), "")
		}
		words := strings.TrimRight(text.Value[:len(text.Value)-1], ".!: ")
		if role == models.NewText {
			words = strings.ReplaceAll(words, "%", "%%")
		}
		w.Replace(text, words+": %w"+text.Value[:1])
		w.Insert(call.Args[len(call.Args)-1].End(), ", "+err)
	}
}

// contextFix passes on the error of a context that has ended.
func contextFix(pass *check.Pass, exit ast.Node, context string) *check.Fix {
	w := mend.New(pass, exit)
	w.Require(w.Lookup(context) != nil)
	if _, isJump := exit.(*ast.BranchStmt); isJump {
		w.Replace(exit, w.Return(exit, context+".Err()"))
	} else if given := errorOf(w, exit); given == nil {
		return nil
	} else if w.TypesInfo.Types[given].IsNil() {
		w.Replace(given, context+".Err()")
	} else {
		wrapIn(w, given, context+".Err()")
	}
	return w.Fix("Return the context's error")
}

// shadowFix gives the error of the inner variable to the outer one.
//
//	text, err := generate()
//
//	var text string
//	text, err = generate()
func shadowFix(pass *check.Pass, use *event.Use, s failures.Shadow) *check.Fix {
	assignment, inner := mend.New(pass, use.Node).Assignment(s.Of)
	if assignment == nil {
		return nil
	}
	w := mend.New(pass, assignment)
	var declarations []string
	for _, x := range assignment.Lhs {
		if v := w.TypesInfo.Defs[x.(*ast.Ident)]; v != nil && x != inner && v.Name() != "_" {
			outer := w.Lookup(v.Name())
			if outer == nil || gotype.IsGlobal(outer) {
				declarations = append(declarations, "var "+v.Name()+" "+w.TypeName(v.Type()))
				continue
			}
			// One that hides another was meant to be that too, unless that has a value of its own.
			w.Require(!slices.ContainsFunc(w.Proof.Mentions()[outer], func(at mend.Cursor) bool {
				return at.Node().Pos() < x.Pos() && gosyntax.AssignedValue(at) != nil
			}))
		}
	}
	if declarations != nil {
		w.Before(assignment, declarations...)
	}
	w.ReplaceRange(assignment.TokPos, assignment.TokPos+token.Pos(len(":=")), "=")
	return w.Fix("Assign to the outer " + s.Name)
}

// overwriteFix rewrites
//
//	err = f.Close()
//	err = errors.Join(err, f.Close())
func overwriteFix(pass *check.Pass, target ast.Node) *check.Fix {
	w := mend.New(pass, target)
	if value := gosyntax.AssignedValue(w.Cursor(target)); value != nil && !w.TypesInfo.Types[value].IsNil() {
		join(w, w.Text(target), value)
	}
	return w.Fix("Keep both errors")
}

// streamFix returns the error that ends the stream of a loop. at is the stream, or the loop's variable for the error.
func streamFix(pass *check.Pass, at ast.Node) *check.Fix {
	w := mend.New(pass, at)
	loop := w.Parent(at).(*ast.RangeStmt)
	if len(loop.Body.List) == 0 {
		return nil
	}
	first := loop.Body.List[0]
	exit := func(err string) string { return w.Return(first, w.At(first).Wrap("stream", err)) }
	if err, ok := at.(*ast.Ident); ok && at != loop.X {
		for stmt := first; stmt != nil; stmt = w.Next(stmt) {
			if test, ok := stmt.(*ast.IfStmt); ok && w.Reads(test.Cond, err) {
				w.ReturnUnder(test, err, exit(err.Name))
				break
			}
		}
		return w.Fix(returnIt)
	}
	name := "err"
	if slices.ContainsFunc(w.Proof.Mentions()[w.Lookup(name)], func(at mend.Cursor) bool { return loop.Pos() < at.Node().Pos() && at.Node().Pos() < loop.End() }) {
		name = w.FreeName(first, "streamErr")
	}
	switch {
	case loop.Key == nil:
		w.Insert(loop.Range, "_, "+name+" := ")
	case loop.Value == nil:
		w.Insert(loop.Key.End(), ", "+name)
	default:
		w.Replace(loop.Value, name)
	}
	w.Require(loop.Tok != token.ASSIGN)
	w.Before(first, mend.If(name+" != nil", exit(name))...)
	return w.Fix(returnIt)
}

// errFix reads the Err of the rows or the scanner that a call advances, below its loop.
func errFix(pass *check.Pass, advance ast.Node) *check.Fix {
	w := mend.New(pass, advance)
	loop := w.Loop(advance)
	method, ok := advance.(*ast.CallExpr).Fun.(*ast.SelectorExpr)
	if !ok || loop == nil || !w.Sees(method.X, loop.End()) {
		return nil
	}
	stream := w.Text(method.X)
	w.After(w.WithLabel(loop), mend.If("err := "+stream+".Err(); err != nil", w.Return(loop, w.Wrap("read "+stream, "err")))...)
	return w.Fix(returnIt)
}

// swallowFix returns the failure that is logged or ignored. A loop that skips it fails only if no pass has succeeded.
func swallowFix(pass *check.Pass, at ast.Node, s event.Swallow) *check.Fix {
	w := mend.New(pass, at)
	call, ok := s.Of.(*ast.CallExpr)
	switch {
	case s.Rows != "":
		return errFix(pass, at)
	case !ok:
		return nil
	case !s.Skips:
		w.ReturnFailure(call, w.Function(call).Node().End())
		return w.Fix(returnIt)
	}
	assignment, err := w.Assignment(call)
	if assignment == nil {
		return nil
	}
	loop, test := w.WithLabel(w.Loop(call)), w.TestOf(assignment, err)
	if test == nil || !w.ComparesWithNil(test.Cond, err, token.NEQ) || !mend.Leaves(test.Body) || test.Else != nil {
		return nil
	}
	last, succeeded := w.FreeName(loop, "lastErr"), w.FreeName(loop, "succeeded")
	w.Before(loop, "var "+last+" error", succeeded+" := false")
	w.Before(mend.Last(test.Body), last+" = "+err.Name)
	w.After(test, succeeded+" = true")
	w.After(loop, mend.If("!"+succeeded+" && "+last+" != nil", w.Return(loop, w.Wrap(w.Doing(call), last)))...)
	return w.Fix("Return the error if every pass fails")
}
