package ownstack

import "github.com/firebase/genkit/go/core/status"

func read(e *status.Error) any { return e.Details["stack"] }

func write(e *status.Error, stack string) { e.Details["stack"] = stack } // want `this write then panics`
