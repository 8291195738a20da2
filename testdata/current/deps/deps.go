// Package deps keeps what fixtures and fixed fixtures import in go.mod and go.sum.
package deps

import (
	_ "github.com/firebase/genkit/go/ai"
	_ "github.com/firebase/genkit/go/ai/exp"
	_ "github.com/firebase/genkit/go/core"
	_ "github.com/firebase/genkit/go/core/status"
	_ "github.com/firebase/genkit/go/genkit"
	_ "github.com/firebase/genkit/go/genkit/exp"
	_ "github.com/firebase/genkit/go/plugins/compat_oai"
	_ "github.com/firebase/genkit/go/plugins/middleware"
	_ "github.com/google/uuid"
	_ "github.com/openai/openai-go"
	_ "github.com/pkg/errors"
	_ "golang.org/x/sync/errgroup"
	_ "google.golang.org/grpc/status"
)
