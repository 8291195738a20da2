package libraries

import (
	"context"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

var retriers = []func(context.Context, *genkit.Genkit) error{
	BackoffAll,
	BackoffPermanent,
	BackoffPermanentInverted,
	BackoffPermanentLiteral,
	BackoffSortedByHelper,
	BackoffInVariables,
	BackoffCancelled,
	BackoffOnce,
	BackoffStopped,
	BackoffZero,
	BackoffConstantZero,
	BackoffConstant,
	BackoffZeroOnlySometimes,
	BackoffZeroButSleeps,
	BackoffInHelper,
	BackoffInHelperPermanent,
	BackoffInHelperZero,
	BackoffInWiseHelper,
	BackoffThroughInterface,
	BackoffPermanentBehindInterface,
	BackoffPermanentBeforeInterface,
	BackoffNested,
	Backoff5All,
	Backoff5Once,
	Backoff5Permanent,
	Backoff5Zero,
	Backoff5WithPermanentOf4,
	Backoff6All,
	Backoff6Once,
	Backoff6Permanent,
	Backoff6Zero,
	Backoff7All,
	Backoff7Once,
	Backoff7Permanent,
	Backoff7Zero,
	Backoff7ZeroButAfter,
	Backoff7AllAfter,
	RetryGo5All,
	RetryGo5Once,
	RetryGo5If,
	RetryGo5IfTooWide,
	RetryGo5WithData,
	RetryGo5Unrecoverable,
	RetryGo5NoDelay,
	RetryGo5Global,
	RetryGo5GlobalFilter,
	RetryGo5InHelper,
	RetryGo5FilterThroughHelper,
	RetryGo5InField,
	GoRetryAll,
	GoRetryNothing,
	GoRetryTransient,
	GoRetryInHelper,
	GoRetryInvitedByCaller,
	GoRetryNotInvitedByCaller,
	RetryGo3All,
	RetryGo3If,
	RetryGo3Unrecoverable,
	RetryGoAll,
	RetryGoOnce,
	RetryGoIf,
	RetryGoIfTooWide,
	RetryGoIfLiteral,
	RetryGoUnrecoverable,
	RetryGoGlobalOptions,
	RetryGoGlobalFilter,
	RetryGoOptionsOfHelper,
	RetryGoFilterAppended,
	RetryGoOptionsMade,
	RetryGoOptionsInField,
	RetryGoInHelper,
	RetryGoFilterThroughHelper,
	RetryGoWidePredicateThroughHelper,
	RetryGoPredicateThroughHelper,
	RetryGoNoDelay,
	RetryGoJitterAlone,
	RetryGoFixedDelay,
}

// TestObserve logs what a model that fails twice sees of each function. statuslint's own tests compare that with its findings.
func TestObserve(t *testing.T) {
	g := genkit.Init(t.Context(), genkit.WithDefaultModel("test/failing"))
	var failure *status.Sentinel
	var calls int
	genkit.DefineModel(g, "test/failing", nil, func(context.Context, *ai.ModelRequest, ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		if calls++; calls <= 2 {
			return nil, status.Errorf(failure, "no soup")
		}
		return &ai.ModelResponse{Message: ai.NewModelTextMessage("soup")}, nil
	})
	for _, retrier := range retriers {
		name := runtime.FuncForPC(reflect.ValueOf(retrier).Pointer()).Name()
		name = name[strings.LastIndex(name, ".")+1:]
		// The clock in here moves only when the code waits.
		synctest.Test(t, func(t *testing.T) {
			failure, calls = status.ErrInvalidArgument, 0
			retrier(t.Context(), g)
			if calls == 0 {
				t.Errorf("%s does not reach the model", name)
			}
			t.Logf("observed %s: again after INVALID_ARGUMENT: %t", name, calls > 1)
			failure, calls = status.ErrUnavailable, 0
			start := time.Now()
			retrier(t.Context(), g)
			t.Logf("observed %s: again at once: %t", name, calls > 1 && time.Since(start) == 0)
		})
	}
}
