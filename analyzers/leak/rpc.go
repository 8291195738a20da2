package leak

import (
	"cmp"
	"fmt"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/trackers/rpc"
)

// An rpcReply is a place that puts the text of errors into a gRPC or Connect error.
type rpcReply struct{ Uses []*domain.Use }

func (r rpcReply) IsSettled() bool { return disclosure{Uses: r.Uses}.IsSettled() }

func (r rpcReply) Links() check.Links { return check.LinksOf("rpc", r.Uses...) }

func (r rpcReply) Suits(c *check.Case) bool { return disclosure{Uses: r.Uses}.Suits(c) }

func (r rpcReply) Judge(c *check.Case) *check.Verdict {
	for _, use := range r.Uses {
		text := read(c, use.Origins, c.Resolve)
		private := text.private()
		if private == nil {
			continue
		}
		cost, isSent := c.CostOverRPC(use.Result[0], "read internal details")
		if !isSent {
			continue
		}
		return &check.Verdict{
			Message: fmt.Sprintf("%s puts %s into a %s: %s; %s",
				cmp.Or(use.Helper.Name, use.Result[0].Source), describe(private), use.Detail.(rpc.Reply).Protocol.Failure(), cost.Text,
				adviceOnSending(c, domain.Send{}, text.isAtHand(private))),
			Path: use.Path(private), Onward: cost.Onward,
		}
	}
	return nil
}
