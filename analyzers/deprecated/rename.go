package deprecated

import (
	"fmt"
	"go/ast"

	"golang.org/x/tools/go/ast/edge"

	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
)

func (u *use) rename() remedy {
	u.replace(u.name, u.status(u.old.Successor))
	return remedy{safe, u.old.Advice}
}

// alias renames a type, unless the name is also that of an embedded field.
func (u *use) alias() remedy {
	id := gosyntax.IdentOf(u.name)
	if u.TypesInfo.Defs[id] == nil {
		return u.rename()
	}
	harm := "rename the field to Name, in JSON too"
	if u.old.Successor == "Error" {
		harm = "make a field Error that hides the Error method"
	}
	return remedy{manual, fmt.Sprintf("embedding status.%[1]s instead would %[2]s, so declare type %[3]s = status.%[1]s and embed that",
		u.old.Successor, harm, id.Name)}
}

// convert migrates core.AsGenkitError:
//
//	core.AsGenkitError(err)         status.Convert(err)
//	core.AsGenkitError(err).Status  status.Of(err)
func (u *use) convert() remedy {
	call, at, ok := u.call()
	if !ok || at.ParentEdgeKind() != edge.SelectorExpr_X {
		return u.rename()
	}
	field := at.Parent().Node().(*ast.SelectorExpr)
	// For nil, status.Of gives OK where this panics.
	if field.Sel.Name != "Status" || gosyntax.IsWritten(at.Parent()) || !u.Proof.NonNil(call.Args[0]) || u.hasComment(call.End(), field.End()) {
		return u.rename()
	}
	u.replace(u.name, u.status("Of"))
	u.splice(call.End(), field.End(), "")
	return remedy{safe, "use status.Of(err) for the status alone"}
}
