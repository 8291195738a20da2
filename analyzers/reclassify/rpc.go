package reclassify

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/trackers/rpc"
)

// An rpcBlame is a place that answers errors with a gRPC or Connect code that blames the server.
type rpcBlame struct{ Uses []*domain.Use }

func (b rpcBlame) IsSettled() bool {
	return !slices.ContainsFunc(b.Uses, func(use *domain.Use) bool { return check.HasSymbols(use.Origins) })
}

func (b rpcBlame) Links() check.Links { return check.LinksOf("rpc", b.Uses...) }

func (b rpcBlame) Judge(c *check.Case) *check.Verdict {
	for _, use := range b.Uses {
		own := domain.Filter(c.Resolve(use.Origins), check.BlamesClient)
		if len(own) == 0 {
			continue
		}
		was, _ := own[0].Status()
		given := use.Detail.(rpc.Blame).Code.GoName()
		cost, isSent := c.CostOverRPC(use.Result[0], fmt.Sprintf("get %s instead of %s", given, was.GoName()))
		if !isSent {
			continue
		}
		advice := "take the code from status.Of(err).Code()"
		if !c.Genkit.HasStatus {
			advice = "take the code from the Status of the *core.GenkitError"
		}
		return &check.Verdict{
			Message: fmt.Sprintf("%s answers %s with %s: %s; %s", cmp.Or(use.Helper.Name, use.Result[0].Source), check.Describe(own[0]), given, cost.Text, advice),
			Path:    use.Path(own[0]), Onward: cost.Onward,
		}
	}
	return nil
}
