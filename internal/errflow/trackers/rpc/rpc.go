// Package rpc follows the errors of gRPC, Connect and Google's API clients. To Genkit
// they are plain, as Genkit's errors are to them, so what matters is where the two meet.
package rpc

import (
	"go/ast"
	"go/token"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// Track returns the tracker's observer.
func Track(in *interpreter.Interpreter) interpreter.Observer { return &tracker{in: in} }

type tracker struct {
	interpreter.Bystander
	in *interpreter.Interpreter

	// functions holds what is known of each function that has been asked about.
	functions map[*interpreter.Frame]*function
}

func (t *tracker) Called(c *interpreter.Call, results []*domain.Value) {
	if len(results) < c.Signature.Results().Len() {
		return
	}
	switch c.Model.Role {
	case models.NewRPCError, models.NewRPCStatus:
		results[0] = t.newError(c, results[0])
	case models.RPCStatusError:
		results[0] = t.errorOfStatus(c, results[0])
	case models.RPCErrorCopy:
		results[0] = c.Receiver.Detached()
	case models.ReadRPCStatus:
		t.readStatus(c, results)
	case models.NewRPCServer:
		results[0] = withInterception(results[0], c.Args)
	case models.InterceptRPC:
	default:
		t.noteCallOfNext(c, results)
		if c.Func != nil {
			markOption(c, results)
			t.noteRegistration(c)
			t.noteRequest(c, results)
		}
	}
}

// Built notes that the program's own error with a gRPC status is no longer just its cause.
func (t *tracker) Built(e interpreter.NewError) *domain.Value {
	if !models.HasGRPCStatus(e.Type) {
		return e.Value
	}
	return e.Value.WithOrigins(asCauses(e.Value.Origins))
}

func (t *tracker) Compared(_ token.Pos, _ token.Token, x, y interpreter.Operand) *domain.Probe {
	if len(y.Origins) == 1 && y.Origins[0].Made == domain.Context && y.Origins[0].IsVariable && x.Expr != nil {
		t.in.Emit(&interpreter.Use{Node: x.Expr, Use: domain.Use{Detail: ContextComparison{Name: y.Origins[0].Source}, Origins: x.Origins}}, int(y.Expr.Pos()))
	}
	return nil
}

func (t *tracker) Assumed(cond ast.Expr, _ bool) {
	if failed := t.in.Failed(); failed != nil && t.function().isHandler {
		t.emitAnswer(cond, failed.Origins)
	}
}
