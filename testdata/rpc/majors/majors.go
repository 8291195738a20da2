// Package majors looks for the error type of one major version of an SDK in the errors of another.
package majors

import (
	"context"
	"errors"

	"github.com/firebase/genkit/go/core/status"
	first "github.com/openai/openai-go"
	"github.com/openai/openai-go/v3"
)

func olderType(ctx context.Context, client openai.Client) status.Name {
	_, err := client.Models.Get(ctx, "m")
	if failure, ok := errors.AsType[*first.Error](err); ok { // want `never holds a \*openai.Error: .*; look for \*openai.Error \(v3\)$`
		return status.FromHTTPCode(failure.StatusCode)
	}
	return status.Unknown
}

func newerType(ctx context.Context, client first.Client) status.Name {
	_, err := client.Models.Get(ctx, "m")
	if failure, ok := errors.AsType[*openai.Error](err); ok { // want `never holds a \*openai.Error \(v3\): .*; look for \*openai.Error$`
		return status.FromHTTPCode(failure.StatusCode)
	}
	return status.Unknown
}

func sameType(ctx context.Context, client openai.Client) status.Name {
	_, err := client.Models.Get(ctx, "m")
	if failure, ok := errors.AsType[*openai.Error](err); ok {
		return status.FromHTTPCode(failure.StatusCode)
	}
	return status.Unknown
}
