package sentinel

import (
	"errors"
	"io"
	"log"
	"os"

	"example.com/current/support/store"
	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/ai/exp"
	"github.com/firebase/genkit/go/core/status"
)

type dishError struct{}

func (dishError) Error() string        { return "no dish" }
func (dishError) Is(target error) bool { return target == status.ErrNotFound }

func fineComparisons(err error, e *status.Error, value any) bool {
	_, isStatus := value.(*status.Error)
	_, isPath := err.(*os.PathError)
	return isStatus || isPath || err == io.EOF || e.Sentinel() == status.ErrNotFound || status.Of(err) == status.NotFound ||
		errors.Is(store.ErrNoDish, status.ErrNotFound) || errors.Is(err, status.Base(status.NotFound))
}

func fineOrder(err, other error, strict bool) int {
	if errors.Is(err, status.ErrNotFound) && strict {
		return 0
	}
	if errors.Is(other, status.ErrNotFound) {
		if errors.Is(other, store.ErrSoldOut) {
			return 1
		}
		return 2
	}
	if errors.Is(err, status.ErrNotFound) {
		log.Print("missing")
	}
	switch {
	case errors.Is(err, store.ErrNoDish):
		return 3
	case errors.Is(err, status.ErrNotFound):
		return 4
	}
	return 5
}

func convert(err error) *status.Error { return status.Convert(err) }

func neverNil(err error, out *exp.AgentOutput[string], resp *ai.ModelResponse, given *status.Error) error {
	if err != nil {
		if given == nil {
			return convert(err)
		}
		return status.Convert(err)
	}
	if out.Error != nil {
		return out.Error
	}
	if resp.FinishReason == ai.FinishReasonFailed {
		return resp.Error
	}
	if e := lookUp("soup"); e != nil {
		return e.WithDetails(nil)
	}
	out.Error = &status.Error{Status: status.Internal}
	return given
}
