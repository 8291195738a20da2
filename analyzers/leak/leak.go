package leak

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/trackers/rejections"
	"github.com/statuslint/statuslint/internal/errflow/trackers/rpc"
)

//go:embed doc.go
var doc string

// Analyzer reports internal text that is sent to clients, and credentials in errors.
var Analyzer = check.New(check.Check{
	Name: "leak", DocFile: doc, Subjects: []check.Subject{disclosure{}, rpcReply{}, oldHandler{}}, Needs: []check.Need{wholeText{}, noPublicMessage{}},
	Options: []check.Option{{Name: "all", Usage: "also report the text of errors that have no status"}},
	Rules: []check.Rule{
		disclosures,
		check.On(oldHandlers),
		// grpcstatus.Error(codes.Internal, err.Error())
		check.OnNodes[rpc.Reply](func(uses []*domain.Use) check.Subject { return rpcReply{uses} }, fix),
	},
})

// disclosures looks at
//
//	http.Error(w, err.Error(), 500)
//	status.PublicErrorf(status.ErrInternal, "%v", err)
func disclosures(pass *check.Pass) {
	exposing := reportCredentials(pass)
	all := slices.Concat(errflow.Uses[domain.Publish](pass.Flow), domain.Filter(errflow.Uses[domain.Send](pass.Flow), mayLeak))
	for _, uses := range check.ByNode(all) {
		node := uses[0].Node
		if exposing[node] || pass.InTest(node) {
			continue
		}
		d := disclosure{Actor: "this"}
		for _, use := range uses {
			d.Uses = append(d.Uses, use.Portable())
			if use.Construction != nil {
				d.Actor = use.Construction.Name
			} else if use.Helper.Name != "" {
				d.Actor = use.Helper.Name
			}
		}
		pass.Defer(node, d, func() *check.Fix { return fix(pass, uses) })
	}
}

// mayLeak is false for a tool's result, and for text that comes from no error.
func mayLeak(use *event.Use) bool {
	return use.Detail.(domain.Send).Via != domain.InToolResult && slices.ContainsFunc(use.Origins, func(o *domain.Origin) bool {
		return !o.IsContent() && (!o.AsText || o.Param == 0)
	})
}

// A disclosure is a place that shows the text of errors to clients.
type disclosure struct {
	Actor string
	Uses  []*domain.Use
}

func (d disclosure) IsSettled() bool {
	return !slices.ContainsFunc(d.Uses, func(use *domain.Use) bool {
		send, isSend := use.Detail.(domain.Send)
		needsOutlet := send.Hook != "" || send.IsOverMCP || send.To != "" || send.IsServerError && domain.HasKind(use.Origins, domain.Unknown) || (isSend && len(use.Result) > 0)
		return mayChange(use.Origins) || (needsOutlet && slices.ContainsFunc(use.Origins, func(o *domain.Origin) bool { return o.Param == 0 }))
	})
}

func (d disclosure) Links() check.Links { return check.LinksOf("text", d.Uses...) }

// Suits reports whether the call hands over an error whose text is for the client, such as that of a decoder in a 400.
func (d disclosure) Suits(c *check.Case) bool {
	return slices.ContainsFunc(d.Uses, func(use *domain.Use) bool {
		send, _ := use.Detail.(domain.Send)
		return use.Helper.GetsError && !send.IsServerError && isForClient(c.Resolve(use.Origins))
	})
}

// isForClient reports whether there are errors, and none is known to come from a server.
func isForClient(origins []*domain.Origin) bool {
	return slices.ContainsFunc(origins, func(o *domain.Origin) bool { return o.Param == 0 }) && !slices.ContainsFunc(origins, (*domain.Origin).IsRemote)
}

func (d disclosure) Judge(c *check.Case) *check.Verdict {
	for _, use := range d.Uses {
		judge := sent
		if _, isPublished := use.Detail.(domain.Publish); isPublished {
			judge = d.published
		}
		if verdict := judge(c, use); verdict != nil {
			return verdict
		}
	}
	return nil
}

func (d disclosure) published(c *check.Case, use *domain.Use) *check.Verdict {
	// A helper that answers 400 is meant for parse errors, so what matters is what each caller hands it.
	isBadRequest := slices.ContainsFunc(use.Result, isInvalidArgument)
	resolve := c.Resolve
	switch {
	case isBadRequest:
	case use.Helper.KnownErrorIn != domain.NoGenkit:
		return nil // the helper has the finding
	default:
		resolve = c.ResolveWithCallers
	}
	text := read(c, use.Origins, resolve)
	private := domain.Strongest(domain.Filter(text.own, func(o *domain.Origin) bool {
		isHandwritten := o.IsOrdinary() && !o.MayMatchAny
		aboutInput := o.Has(rejections.AboutInput) || isInvalidArgument(o) || (isBadRequest && (o.Kind() == domain.Unknown || isHandwritten))
		isPickedOut := o.Kind() == domain.Plain && len(o.Is) > 0 // by errors.Is, so the author knows its text
		// The text of a cancellation is fixed. A call that can be cancelled has a plain origin too.
		return !o.Public && !o.Bare && !o.Muted && !aboutInput && !isPickedOut && o.Kind() != domain.Context
	}))
	if private == nil {
		// The text of a rejection is about the input, wherever it has been.
		private = domain.Strongest(domain.Filter(text.quoted, func(o *domain.Origin) bool { return o.HasPrivateText() && !isInvalidArgument(o) }))
	}
	var what string
	advice := "write a message for the client and log the error"
	switch crash := text.crash(); {
	case crash != nil:
		private, what, advice = crash, crash.Source, "write a message for the client and log the rest"
	case private == nil:
		return nil
	default:
		what = "the text of the error from " + private.Source
		if c.Genkit.HasStatus && slices.Contains(text.own, private) {
			advice = "write a message for the client and attach the error with WithCause"
		}
	}
	cost := costOfShowing(c, use.Result[0].Start())
	return &check.Verdict{
		Message: fmt.Sprintf("%s makes %s public: %s; %s", d.Actor, what, cost.Text, advice),
		Path:    use.Path(private), Onward: cost.Onward, Latent: cost.IsHarmless,
	}
}

func isInvalidArgument(o *domain.Origin) bool {
	s, ok := o.Status()
	return ok && s == codes.InvalidArgument
}
