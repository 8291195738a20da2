package library

import (
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// This file tells a message to an address from the program's settings apart from a reply to whoever has asked.
//
//	chat.Post(message.Channel, answer)
//	chat.Post(adminChannel, err.Error())

const atFixedAddress = " at a fixed address"

// addressed returns a conduit of its own for a call whose operands, other than its text, are all settings.
func (l *Library) addressed(conduit domain.Symbol, c *event.Call) domain.Symbol {
	isClient := func(t *cond.Term) bool {
		named := gotype.Named(t.Variable().Type())
		return t.Variable().Kind() == types.RecvVar || named != nil && strings.HasSuffix(string(conduit), " "+gotype.ID(named.Obj()))
	}
	varies := func(t *cond.Term) bool {
		if t.Op == cond.Param || t.Op == cond.Captured {
			return t.Role != models.Context && (t.Variable() == nil || !isClient(t))
		}
		return slices.Contains([]cond.Op{cond.Opaque, cond.Shared, cond.Receive, cond.Element, cond.Filled}, t.Op)
	}
	isSetting := func(t *cond.Term) bool {
		return t.Op == cond.Global || t.Op == cond.Field || t.Op == cond.Const && t.Name != "" && t.Value != "nil" || t.Model.Role == models.ReadEnvironment
	}
	hasSetting := false
	for i, x := range c.Args {
		address := l.Term(x.Expr).Plain()
		switch {
		case x.Is(models.Context):
			continue
		case address.Op == cond.Call && len(address.Args) > 1 && !address.Model.IsPure() && gotype.Struct(x.Type) != nil:
			address = address.Args[0] // Send(NewMessage(chat, text))
		case i == len(c.Args)-1 || slices.ContainsFunc(x.Contents().Texts, isMessage) || x.IsError():
			continue
		}
		if address.Has(varies) {
			return conduit
		}
		hasSetting = hasSetting || address.Has(isSetting) && (gotype.IsBasic(x.Type, types.IsString|types.IsInteger) || address != l.Term(x.Expr).Plain())
	}
	if !hasSetting || strings.HasSuffix(string(conduit), atFixedAddress) {
		return conduit
	}
	return conduit + atFixedAddress
}

// isMessage reports whether o is the text of an error or of an answer.
func isMessage(o *domain.Origin) bool { return !o.AsText || o.Symbol == domain.ModelAnswer }
