package main

import (
	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/plugins/middleware"
)

// patiently has Genkit try a model again after a failure that may pass.
func patiently() ai.GenerateOption { return ai.WithUse(&middleware.Retry{InitialDelayMs: 1}) }
