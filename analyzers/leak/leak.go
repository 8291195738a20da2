package leak

import (
	_ "embed"
	"fmt"
	"go/ast"
	"slices"
	"strconv"
	"strings"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/fmtverb"
	"github.com/statuslint/statuslint/internal/genkit"
)

//go:embed doc.go
var doc string

// Analyzer reports internal text that is sent to clients, and credentials in errors.
var Analyzer = check.New(check.Check{Name: "leak", DocFile: doc, Run: run})

func run(pass *check.Pass) {
	reported := map[ast.Node]bool{}
	for _, rule := range []struct {
		kind  errflow.UseKind
		judge func(*check.Pass, *errflow.Use) *check.Finding
	}{{errflow.Expose, credential}, {errflow.Publish, published}, {errflow.Send, sent}} {
		for _, use := range pass.Flow.Uses(rule.kind) {
			if finding := rule.judge(pass, use); finding != nil && !reported[use.Node] && !pass.InTest(use.Node) {
				reported[use.Node] = true
				pass.Report(*finding)
			}
		}
	}
}

func credential(_ *check.Pass, use *errflow.Use) *check.Finding {
	secret, ok := use.Source()
	if !ok {
		return nil
	}
	return &check.Finding{
		Range:   use.Node,
		Message: fmt.Sprintf("this puts a credential, %s, into an error: whoever reads logs, traces or the response can use it; leave it out", secret.Name),
		Path:    []errflow.Step{secret.Step},
	}
}

func published(pass *check.Pass, use *errflow.Use) *check.Finding {
	// A helper that answers 400 is meant for parse errors, so what matters is what each caller hands it.
	isBadRequest := slices.ContainsFunc(use.Result, func(o *errflow.Origin) bool { return hasStatus(o, genkit.InvalidArgument) })
	if use.Covered && !isBadRequest {
		return nil
	}
	private := errflow.Strongest(check.Where(use.Origins, func(o *errflow.Origin) bool {
		isHandwritten := o.Made == errflow.Plain && !o.Open && o.Provider == ""
		aboutInput := o.Parsing || o.Rejects != 0 || hasStatus(o, genkit.InvalidArgument) || (isBadRequest && (o.Kind() == errflow.Unknown || isHandwritten))
		// The text of a cancellation is fixed. A call that can be cancelled has a plain origin too.
		return !o.AsText && !o.Loose && !o.Public && !o.Bare && !aboutInput && o.Kind() != errflow.Context
	}))
	if private == nil {
		return nil
	}
	actor, advice := use.Helper, "write a message for the client and attach the error with WithCause"
	if use.Construction != nil {
		actor = use.Construction.Name
	}
	if !pass.Flow.Genkit.HasStatus {
		advice = "write a message for the client and log the error"
	}
	return &check.Finding{
		Range:   use.Node,
		Message: fmt.Sprintf("%s makes the text of the error from %s public: clients read internal details; %s", actor, private.Source, advice),
		Path:    use.Path(private),
	}
}

func hasStatus(o *errflow.Origin, want genkit.Status) bool {
	s, ok := o.Status()
	return ok && s == want
}

func sent(pass *check.Pass, use *errflow.Use) *check.Finding {
	private := errflow.Strongest(check.Where(use.Origins, func(o *errflow.Origin) bool {
		return o.Kind() == errflow.Classified && !o.Public && !o.Bare
	}))
	if private == nil || use.Writer != 0 { // only callers know what the writer is
		return nil
	}
	actor, advice := "this", "send status.PublicMessage(err) with status.Of(err).HTTPCode()"
	if use.Helper != "" {
		actor = use.Helper
	}
	if !pass.Flow.Genkit.HasStatus {
		advice = "log it and send a fixed message"
	}
	return &check.Finding{
		Range:   use.Node,
		Message: fmt.Sprintf("%s sends the non-public text of the error from %s: clients read internal details; %s", actor, private.Source, advice),
		Path:    use.Path(private),
		Fix:     fix(pass, use.Node),
	}
}

// fix rewrites
//
//	http.Error(w, err.Error(), 500)
//
//	message, _ := status.PublicMessage(err)
//	http.Error(w, message, status.Of(err).HTTPCode())
func fix(pass *check.Pass, node ast.Node) *check.Fix {
	call, ok := node.(*ast.CallExpr)
	if !ok || !pass.Flow.Genkit.HasStatus || !pass.IsCallOf(call, "net/http", "Error") || len(call.Args) != 3 {
		return nil
	}
	stmt := pass.Cursor(call).Parent()
	_, isStatement := stmt.Node().(*ast.ExprStmt)
	_, position := stmt.ParentEdge()
	parts := fmtverb.Parts(call.Args[1])
	text := parts[len(parts)-1]
	err, isVariable := pass.ErrorOfText(text).(*ast.Ident)
	// A code in a variable is somebody's decision, and might be left unused.
	if !isStatement || position < 0 || !isVariable || pass.TypesInfo.Types[call.Args[2]].Value == nil ||
		edit.HasComment(pass.File(call), call.Args[1].Pos(), call.Args[2].End()) {
		return nil
	}
	name := "message"
	for n := 2; mentions(stmt.Parent().Node(), name); n++ {
		name = "message" + strconv.Itoa(n)
	}
	prefix, edits := edit.Qualify(pass.Pass, call.Pos(), pass.Flow.Genkit.StatusPath(), "PublicMessage")
	indent := strings.Repeat("\t", pass.Fset.Position(call.Pos()).Column-1)
	return &check.Fix{Message: "Send the public message and the error's HTTP code", Edits: append(edits,
		edit.Replace(call.Fun, fmt.Sprintf("%s, _ := %sPublicMessage(%s)\n%s%s", name, prefix, err.Name, indent, edit.Text(pass.Pass, call.Fun))),
		edit.Replace(text, name),
		edit.Replace(call.Args[2], fmt.Sprintf("%sOf(%s).HTTPCode()", prefix, err.Name)),
	)}
}

func mentions(root ast.Node, name string) bool {
	for n := range ast.Preorder(root) {
		if id, ok := n.(*ast.Ident); ok && id.Name == name {
			return true
		}
	}
	return false
}
