package stack

import "github.com/firebase/genkit/go/core/status"

func read(e *status.Error) (any, any) {
	return e.Details["stack"], e.Details["id"] // want `^Details\["stack"\] is missing from the errors that Genkit and status.Errorf make; call Stack\(\)$`
}

func readsBoth(e *status.Error) any {
	if stack, ok := e.Details["stack"]; ok {
		return stack
	}
	return e.Stack()
}

func ofAnotherType(e struct{ Details map[string]any }) any { return e.Details["stack"] }
