// Package rpc follows the errors of gRPC, Connect and Google's API clients. To Genkit
// they are plain, as Genkit's errors are to them, so what matters is where the two meet.
package rpc

import (
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// Track makes the tracker.
func Track(c event.Context) event.Tracker { return &tracker{Context: c} }

type tracker struct {
	event.Base
	event.Context
}

func (t *tracker) Called(c *event.Call) {
	switch c.Model.Role {
	case models.NewRPCError, models.NewRPCStatus:
		c.Results[0] = t.newError(c, c.Results[0])
	case models.RPCStatusError:
		c.Results[0] = t.errorOfStatus(c, c.Results[0])
	case models.RPCErrorCopy:
		// Connect v2 does not send the cause that WithCause attaches.
		c.Results[0] = c.Receiver.Detached()
	case models.ReadRPCStatus:
		t.readStatus(c)
	case models.NewRPCServer:
		c.Results[0] = withInterception(c.Results[0], c.Args)
	case models.InterceptRPC:
	default:
		t.noteCallOfNext(c)
		if c.Func != nil {
			markOption(c)
			t.noteRegistration(c)
			t.noteRequest(c)
		}
	}
}

// Built notes that the program's own error with a gRPC status is no longer just its cause.
func (t *tracker) Built(e event.NewError) *domain.Value {
	if !models.HasGRPCStatus(e.Type) {
		return e.Value
	}
	return e.Value.WithOrigins(asCauses(e.Value.Origins))
}

func (t *tracker) Tested(test event.Test) {
	if y := test.Target; test.Form == event.Comparison && len(y.Origins) == 1 && y.Origins[0].Made == domain.Context && y.Origins[0].IsVariable {
		t.emit(test.X.Expr, ContextComparison{Name: y.Origins[0].Source}, test.X.Origins)
	}
}
