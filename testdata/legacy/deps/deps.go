// Package deps keeps what fixtures and fixed fixtures import in go.mod and go.sum.
package deps

import (
	_ "github.com/firebase/genkit/go/ai"
	_ "github.com/firebase/genkit/go/core"
	_ "github.com/firebase/genkit/go/genkit"
	_ "github.com/firebase/genkit/go/plugins/middleware"
	_ "github.com/openai/openai-go"
	_ "github.com/pkg/errors"
)
