package event

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/fmtverb"
)

// A Use is a use at a place in the package.
type Use struct {
	domain.Use
	Node ast.Node
	// Function is the declaration or the function literal that it is in.
	Function ast.Node
	// Construction is the call that builds the error, if it is at Node.
	Construction *Construction
	// Condition is the whole of the condition that a [domain.Match] is a part of.
	Condition ast.Node
	// IsWithdrawn is set once later code has shown that it is no use after all.
	IsWithdrawn bool
}

// NewUse makes a use of some errors.
func NewUse(at ast.Node, detail domain.Detail, origins []*domain.Origin) *Use {
	return &Use{Node: at, Use: domain.Use{Detail: detail, Origins: origins}}
}

// MarkedUse makes a use of a value with some marks.
func MarkedUse(at ast.Node, detail domain.Detail, marks ...domain.Mark) *Use {
	return &Use{Node: at, Use: domain.Use{Detail: detail, Marks: marks}}
}

// A Local detail is that of a use which does not leave its package, and counts even if it has no origins. It embeds [InPackage].
type Local interface{ isLocal() }

// InPackage makes a detail [Local].
type InPackage struct{}

func (InPackage) isLocal() {}

// Note describes the use.
func (InPackage) Note() string { return "it is used here" }

// A Swallow is the use after which a function goes on as if it had a result, although it has a failure. The interpreter
// then follows that result, which is a [domain.EmptyResult] or [domain.CutResult].
type Swallow struct {
	InPackage
	// Of is the call, the receive or the range loop that has failed.
	Of     ast.Node
	Result domain.Symbol
	// IsLogged is whether the error goes to a log, and IsRead whether anything looks at it.
	IsLogged, IsRead bool
	// IsJob is whether Of is called for its effect, and is all that the function does.
	IsJob bool
	// Skips is whether a loop goes on with its next item.
	Skips bool
	// Emptied holds what gives no result either: the returns after the failure, and the calls that a loop skips.
	Emptied []ast.Node
	// Rows names the result of Of if that is the rows of a query, whose Err is not read.
	Rows string
}

// A Construction is a call that builds an error.
type Construction struct {
	Call *ast.CallExpr
	// Name is the constructor as the call spells it, and Func is nil for a user's helper.
	Name  string
	Func  *types.Func
	Style domain.Style
	// Message is the format, or the message of a style with none.
	Message Part
	// Format is the parsed format, and Exact whether all of its text is known.
	Format fmtverb.Format
	Exact  bool
	// SharesFormat is whether a helper does more than return what the format gives.
	SharesFormat bool
	Operands     []Part
	// Result is what the new error is.
	Result []*domain.Origin
	// ContextEnded is whether it is built because a context has ended.
	ContextEnded bool
	// Relabel is the use by which it gives an error another status, if it does.
	Relabel *Use
}

// A Part is an argument of a [Construction].
type Part struct {
	// Expr is nil if the argument is one of several results of a call.
	Expr  ast.Expr
	Type  types.Type
	Value *domain.Value
	// Verbs are the directives that print it.
	Verbs []fmtverb.Verb
	// Wrapped is whether the new error keeps it as a cause.
	Wrapped bool
	// Dropped are the errors that survive only as text.
	Dropped []*domain.Origin
	// IsSecondary is whether it comes about only after an error that is wrapped, as the failure of a fallback does.
	IsSecondary bool
}

// Wraps reports whether the new error keeps any operand as a cause.
func (c *Construction) Wraps() bool {
	return slices.ContainsFunc(c.Operands, func(p Part) bool { return p.Wrapped })
}
