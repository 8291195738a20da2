package unclassified

import (
	"fmt"
	"net/http"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/link"
	"github.com/statuslint/statuslint/internal/genkit"
)

// This file judges core.NewPublicError, whose status Genkit's handler does not read before v1.12.0.

func isOldPublicError(o *domain.Origin) bool {
	s, isConstant := o.Status()
	return o.UserFacing && (!isConstant || s.HTTPCode() != http.StatusInternalServerError)
}

func judgeOldPublicError(c *check.Case, l link.ActionError) judgement {
	var onward []*link.Receiver
	if l.Definition.Action() != domain.ContextProvider && len(c.Units) > 0 {
		handler := c.AnswererOf(l.Package, definedAt(l))
		if handler == nil {
			return judgement{}
		}
		onward = append(onward, handler)
	}
	if c.Genkit.HasStatus {
		return judgement{}
	}
	cost := "clients get 500 whatever its status"
	if s, isConstant := l.Origin.Status(); isConstant {
		cost = fmt.Sprintf("clients get 500 instead of %d", s.HTTPCode())
	}
	// The program's own code may look for the type.
	receivers := check.Receivers(c.Receivers(c.Package, l.Origin.Start()))
	return judgement{
		what: "before Genkit " + genkit.StatusVersion + " genkit.Handler does not read the status of a public error",
		cost: check.Proven(cost, onward...), advice: "use core.NewError, or upgrade Genkit with statuslint upgrade",
		withoutFix: receivers.Find(link.Handler) != nil || receivers.Find(link.Test) != nil,
	}
}
