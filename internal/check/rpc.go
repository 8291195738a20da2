package check

import (
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/link"
)

// CostOverRPC words what clients do, such as "get Internal", because of an RPC error that the program makes.
// It reports false if the error goes only to Genkit, which sends no RPC.
func (c *Case) CostOverRPC(made *domain.Origin, harm string) (cost Cost, isSent bool) {
	receivers := Receivers(c.Receivers(c.Package, made.Start()))
	if handler := receivers.Find(link.Handler); handler != nil {
		return Proven("clients "+harm, handler), true
	}
	isGenkits := receivers.Find(link.Flow) != nil || receivers.Find(link.Model) != nil || receivers.Find(link.Tool) != nil
	return Cost{Text: "clients would " + harm}, !isGenkits
}
