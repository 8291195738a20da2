package models

import (
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/genkit"
)

// StreamErrorMethod is the method by which a scanner or an SDK's stream tells that it broke off.
const StreamErrorMethod = "Err"

// advancingMethods give the next item of a stream, and end alike on success and on failure.
var advancingMethods = []string{"Scan", "Next", "Receive", "Events"}

// Advances reports whether a method of t reads a stream whose failure only [StreamErrorMethod] tells.
func Advances(t types.Type, method string) bool {
	if !slices.Contains(advancingMethods, method) {
		return false
	}
	advance, ask := gotype.Method(t, method), gotype.Method(t, StreamErrorMethod)
	return advance != nil && advance.Signature().Params().Len() == 0 && gotype.ErrorIndex(advance.Signature().Results()) < 0 &&
		ask != nil && gotype.ErrorIndex(ask.Signature().Results()) == 0
}

// AnswersAsModel reports whether a function has the results of a model.
func AnswersAsModel(signature *types.Signature) bool {
	results := signature.Results()
	return results.Len() == 2 && TypeOf(results.At(0).Type()) == ModelResponse && gotype.IsError(results.At(1).Type())
}

// LeavesFailuresToCaller reports whether fn makes a handler that returns its error and writes nothing of it.
func LeavesFailuresToCaller(fn types.Object) bool { return genkit.Symbol(fn) == "genkit.HandlerFunc" }

// NormalFinish is the finish reason of a whole answer.
const NormalFinish = "stop"
