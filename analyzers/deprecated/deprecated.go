package deprecated

import (
	_ "embed"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/genkit"
)

//go:embed doc.go
var doc string

// Analyzer reports and migrates uses of Genkit's old error API.
var Analyzer = check.New(check.Check{
	Name:     "deprecated",
	DocFile:  doc,
	Options:  []check.Option{{Name: "aliases", Default: true, Usage: "report the aliases core.GenkitError and core.StatusName"}},
	Rules:    []check.Rule{run},
	Subjects: []check.Subject{construction{}, nilDetails{}},
})

// A checker holds what the uses in one package share.
type checker struct {
	*check.Pass
	mapMakerCalls  func() map[types.Object][]inspector.Cursor
	codeMapChanged func() bool
	// These hold for an expression if they do for each value that it can have.
	hasSentinel, hasCode, isNotEmpty, isNoError func(ast.Expr) bool
	// untouched caches [checker.isUntouched].
	untouched map[types.Object]bool
	// covered holds the uses that belong to the finding of the expression around them.
	covered map[ast.Node]bool
}

// A use is one mention of a deprecated name.
type use struct {
	*checker
	old genkit.Deprecation
	// name is core.X, or a bare identifier: a field, a method, or X under a dot import.
	name     ast.Expr
	at       inspector.Cursor
	importer *edit.Importer
	edits    []analysis.TextEdit
	// construction is set if receivers have a say in the fix, and precaution holds the edits that they may call for.
	construction *construction
	precaution   []analysis.TextEdit
}

// A remedy is the verdict on a use. The edits collect in the use itself.
type remedy struct {
	safety safety
	advice string
}

type safety uint8

const (
	manual safety = iota
	unsafe
	safe
)

func run(pass *check.Pass) {
	if !pass.Flow.Genkit.Reached() || declaresTheAPI(pass.Pkg) {
		return
	}
	c := &checker{Pass: pass, covered: map[ast.Node]bool{}, untouched: map[types.Object]bool{}}
	c.hasSentinel = pass.Proof.Always(func(name ast.Expr) bool { return c.isStatus(name, false) })
	c.hasCode = pass.Proof.Always(func(name ast.Expr) bool { return c.isStatus(name, true) })
	c.isNotEmpty = pass.Proof.Always(c.hasText)
	c.isNoError = pass.Proof.Always(c.hasPlainType)
	c.mapMakerCalls = sync.OnceValue(c.findMapMakerCalls)
	c.codeMapChanged = sync.OnceValue(c.findCodeMapChanged)

	if pass.Flow.Genkit.HasStatus {
		c.checkStackReads()
		c.checkDetailWrites()
	}
	for file := range pass.Flow.Root().Children() {
		uses := c.usesIn(file)
		if len(uses) == 0 {
			continue
		}
		var positions []token.Pos
		for _, u := range uses {
			positions = append(positions, u.name.Pos())
		}
		importer := edit.NewImporter(pass.Pass, pass.Flow.Genkit.StatusPath(), positions)
		for _, u := range uses {
			if !c.covered[u.name] {
				u.importer = importer
				u.report(u.migrate())
			}
		}
	}
}

// declaresTheAPI reports whether pkg is core or core/status, which must keep and
// test the old names.
func declaresTheAPI(pkg *types.Package) bool {
	_, name, _ := genkit.Split(strings.TrimSuffix(pkg.Path(), "_test"))
	return name == genkit.CorePackage || name == genkit.StatusPackage
}

// usesIn lists the uses in a file in source order, so a call precedes its arguments.
func (c *checker) usesIn(file inspector.Cursor) []*use {
	var uses []*use
	aliases := c.Option("aliases")
	for at := range file.Preorder((*ast.Ident)(nil)) {
		obj := c.TypesInfo.Uses[at.Node().(*ast.Ident)]
		old, ok := c.Flow.Genkit.Deprecation(obj)
		if !ok || (old.Migration == genkit.RenameAlias && !aliases) {
			continue
		}
		if obj.Parent() != nil && at.ParentEdgeKind() == edge.SelectorExpr_Sel {
			at = at.Parent()
		}
		uses = append(uses, &use{checker: c, old: old, name: at.Node().(ast.Expr), at: at})
	}
	return uses
}

func (u *use) migrate() remedy {
	switch u.old.Migration {
	case genkit.Rename, genkit.RenameStatus:
		return u.rename()
	case genkit.RenameAlias:
		return u.alias()
	case genkit.MigrateConvert:
		return u.convert()
	case genkit.MigrateNewError:
		return u.newError()
	case genkit.MigratePublicError:
		return u.publicError()
	case genkit.MigrateHTTPStatusCode:
		return u.httpStatusCode()
	case genkit.MigrateCodeMap:
		return u.codeMap()
	case genkit.MigrateCodeConstant:
		return u.codeConstant()
	case genkit.MigrateHTTPCodeField:
		return u.httpCodeField()
	default:
		return u.byHand()
	}
}

func (u *use) report(r remedy) {
	f := check.Finding{Range: u.name, Message: u.old.Name + " is deprecated; " + r.advice}
	if u.old.Removed {
		f.Message = u.old.Name + " is removed in Genkit " + genkit.StatusVersion + ", so this will not compile after the upgrade; " + r.advice
	}
	losesComment := slices.ContainsFunc(u.edits, func(e analysis.TextEdit) bool { return u.hasComment(e.Pos, e.End) })
	if r.safety != manual && !losesComment {
		f.Fix = &check.Fix{Message: "Replace " + u.old.Name, Safe: r.safety == safe, Edits: u.edits, Precaution: u.precaution}
	}
	if f.Fix == nil || u.construction == nil {
		u.Report(f)
		return
	}
	u.construction.Message = f.Message
	u.Defer(f.Range, *u.construction, func() *check.Fix { return f.Fix })
}

func (u *use) byHand() remedy { return remedy{manual, u.old.Advice} }

// status spells a member of package status, and imports the package if need be.
func (u *use) status(member string) string {
	prefix, edits := u.importer.Qualify(u.name.Pos(), member)
	u.edits = append(u.edits, edits...)
	return prefix + member
}

func (u *use) replace(r analysis.Range, text string) { u.splice(r.Pos(), r.End(), text) }

func (u *use) splice(pos, end token.Pos, text string) {
	u.edits = append(u.edits, edit.ReplaceRange(pos, end, text))
}

func (u *use) hasComment(pos, end token.Pos) bool { return edit.HasComment(u.File(u.name), pos, end) }

// copyOf returns the source of expr on one line, without comments.
func (u *use) copyOf(expr ast.Expr) string {
	if u.hasComment(expr.Pos(), expr.End()) || u.line(expr.Pos()) != u.line(expr.End()) {
		return types.ExprString(expr)
	}
	return edit.Text(u.Pass.Pass, expr)
}

// call returns the call of the used function, if its arguments are written out one by one.
func (u *use) call() (*ast.CallExpr, inspector.Cursor, bool) {
	fun := gosyntax.OutsideParens(u.at)
	if fun.ParentEdgeKind() != edge.CallExpr_Fun {
		return nil, fun, false
	}
	call := fun.Parent().Node().(*ast.CallExpr)
	return call, fun.Parent(), !u.Proof.SpreadsResults(call)
}
