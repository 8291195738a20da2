package msgmatch

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/token"
	"path"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/genkit"
)

//go:embed doc.go
var doc string

// Analyzer reports decisions taken on an error's text.
var Analyzer = check.New(check.Check{
	Name:    "msgmatch",
	DocFile: doc,
	Options: []check.Option{
		{Name: "all", Usage: "report a match on any error's text"},
		{Name: "tests", Usage: "also report in test files"},
	},
	Run: run,
})

// A match is a test of an error's text that deserves a finding.
type match struct {
	use    *errflow.Use
	origin *errflow.Origin
	fits   []target
}

func run(pass *check.Pass) {
	// A condition that tries several phrases is one mistake.
	var conditions []ast.Node
	matches := map[ast.Node][]match{}
	for _, use := range pass.Flow.Uses(errflow.Match) {
		if pass.InTest(use.Node) && !pass.Option("tests") {
			continue
		}
		if m, ok := judge(pass, use); ok {
			condition := wholeCondition(pass, use.Node)
			if matches[condition] == nil {
				conditions = append(conditions, condition)
			}
			matches[condition] = append(matches[condition], m)
		}
	}
	for _, condition := range conditions {
		report(pass, matches[condition])
	}
}

func judge(pass *check.Pass, use *errflow.Use) (match, bool) {
	origins := check.Where(use.Origins, func(o *errflow.Origin) bool { return !o.AsText && !o.Loose })
	m := match{use: use, origin: errflow.Strongest(origins)}
	if m.origin == nil {
		return m, false
	}
	// A sentinel that the error cannot have is no advice.
	m.fits = slices.DeleteFunc(targets(pass.Flow, origins, use.Phrases), func(t target) bool {
		return t.sentinel != nil && m.origin.Kind() == errflow.Classified &&
			!slices.ContainsFunc(origins, func(o *errflow.Origin) bool { return o.May&errflow.StatusClasses(t.sentinel.Status) != 0 })
	})
	if m.origin.Kind() == errflow.Context {
		m.fits = asContextErrors(m.fits)
	}
	standsForStatus := standForStatus(pass.Flow, nil, use.Phrases)
	switch {
	case use.Covered && (standsForStatus || pass.Option("all")):
		return m, false // the helper has the finding
	case m.origin.Kind() == errflow.Classified:
		// A logger that looks at its own prefixes does not decide by the error.
		return m, !use.Incidental || standForStatus(pass.Flow, origins, use.Phrases)
	case use.Passed:
		return m, false
	}
	// After errors.Is has had its turn, the text is a fallback for errors that were not wrapped.
	// Far from Genkit a predicate serves some other API, unless a caller shows otherwise.
	isFirstResort := func(o *errflow.Origin) bool {
		return pass.Flow.Counts(o) && len(o.Not) == 0 && (o.Param == 0 || pass.Flow.ImportsGenkit)
	}
	return m, pass.Option("all") || (standsForStatus && slices.ContainsFunc(origins, isFirstResort))
}

func wholeCondition(pass *check.Pass, node ast.Node) ast.Node {
	for cursor := pass.Cursor(node).Parent(); ; cursor = cursor.Parent() {
		switch parent := cursor.Node().(type) {
		case *ast.BinaryExpr, *ast.UnaryExpr, *ast.ParenExpr:
			node = parent
		case *ast.CaseClause:
			return parent
		default:
			return node
		}
	}
}

func report(pass *check.Pass, matches []match) {
	first := matches[0]
	var fits []target
	for _, m := range matches {
		fits = addTargets(fits, m.fits...)
	}
	subject := "the text of the error from " + first.origin.Source
	if first.origin.Param != 0 {
		subject = "the text of " + first.origin.Source
	} else if _, known := first.origin.Status(); known {
		subject = "the text of " + check.Carried(first.origin)
	}
	actor := "this"
	if first.use.Helper != "" {
		actor = first.use.Helper
	}
	finding := check.Finding{
		Range:   first.use.Node,
		Message: fmt.Sprintf("%s decides by %s: it breaks silently when the wording changes; %s", actor, subject, advice(pass, fits)),
		Path:    first.use.Path(first.origin),
	}
	if len(matches) == 1 && len(fits) == 1 && first.use.Helper == "" {
		finding.Fix = fix(pass, first.use.Node, fits[0])
	}
	pass.Report(finding)
}

// maxNamed bounds the sentinels in a message.
const maxNamed = 3

func advice(pass *check.Pass, fits []target) string {
	fits = fits[:min(len(fits), maxNamed)]
	if !pass.Flow.Genkit.HasStatus && (len(fits) == 0 || fits[0].sentinel != nil) {
		var names []string
		for _, t := range fits {
			if t.sentinel != nil {
				names = append(names, "core."+t.sentinel.Status.String())
			}
		}
		if len(names) == 0 {
			return "use errors.Is, or errors.As and the Status of the *core.GenkitError"
		}
		return "use errors.As and compare the *core.GenkitError's Status with " + check.List(names, "or")
	}
	if len(fits) == 0 {
		return "use errors.Is with a sentinel, or status.Of"
	}
	return "use errors.Is with " + check.List(fits, "or")
}

// fix rewrites
//
//	strings.Contains(err.Error(), "not found")
//	errors.Is(err, status.ErrNotFound)
func fix(pass *check.Pass, node ast.Node, t target) *check.Fix {
	var text, phrase ast.Expr
	negation := ""
	switch node := node.(type) {
	case *ast.CallExpr:
		if pass.IsCallOf(node, "strings", "Contains", "HasPrefix", "HasSuffix", "EqualFold") && len(node.Args) == 2 {
			text, phrase = node.Args[0], node.Args[1]
		}
	case *ast.BinaryExpr:
		if text, phrase = node.X, node.Y; node.Op == token.NEQ {
			negation = "!"
		}
	}
	if call, ok := text.(*ast.CallExpr); ok && pass.IsCallOf(call, "strings", "ToLower", "ToUpper") {
		text = call.Args[0]
	}
	// Any other shape could leave a variable unused.
	err := pass.ErrorOfText(text)
	importPath, name, ok := importable(pass, t)
	if err == nil || !ok || pass.TypesInfo.Types[phrase].Value == nil || edit.HasComment(pass.File(node), node.Pos(), node.End()) {
		return nil
	}
	errorsPrefix, edits := edit.Qualify(pass.Pass, node.Pos(), "errors", "Is")
	prefix, more := edit.Qualify(pass.Pass, node.Pos(), importPath, name)
	replacement := fmt.Sprintf("%s%sIs(%s, %s%s)", negation, errorsPrefix, edit.Text(pass.Pass, err), prefix, name)
	return &check.Fix{Message: "Use errors.Is with " + t.String(), Edits: append(slices.Concat(edits, more), edit.Replace(node, replacement))}
}

// importable locates a target, if this package is sure to be able to name it.
func importable(pass *check.Pass, t target) (importPath, name string, ok bool) {
	s := t.sentinel
	switch {
	case s == nil:
		return "context", t.contextError, true
	case s.IsBase:
		return pass.Flow.Genkit.StatusPath(), s.Status.SentinelName(), pass.Flow.Genkit.HasStatus
	case s.PackagePath == pass.Pkg.Path():
		return s.PackagePath, s.Name, true
	}
	_, inGenkit, _ := genkit.Split(s.PackagePath)
	isImported := slices.Contains([]string{"ai", "ai/exp", genkit.StatusPackage}, inGenkit)
	for _, imported := range pass.Pkg.Imports() {
		isImported = isImported || imported.Path() == s.PackagePath
	}
	return s.PackagePath, s.Name, isImported && token.IsExported(s.Name) && path.Base(s.PackagePath) == s.PackageName
}
