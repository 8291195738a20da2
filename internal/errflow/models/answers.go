package models

import (
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/genkit"
)

// The fields of a model's answer.
const (
	MessageField      = "Message"
	PartsField        = "Content"
	FinishReasonField = "FinishReason"
)

// IsChunk reports whether t is a piece of a streamed answer.
func IsChunk(t types.Type) bool { return genkit.TypeSymbol(t) == "ai.ModelResponseChunk" }

// HoldsParts reports whether t is a model's response, a chunk, a message, or the parts of one.
func HoldsParts(t types.Type) bool {
	return HasRole(t, ModelResponse) || IsChunk(t) || genkit.TypeSymbol(t) == "ai.Message" || genkit.TypeSymbol(gotype.Element(t)) == "ai.Part"
}

// SaysNothingOfParts reports whether a field of a response or a chunk can be anything, whether or not that has parts.
func SaysNothingOfParts(field string) bool {
	return slices.Contains([]string{"Usage", "LatencyMs", "Request", "Role", "Index"}, field)
}

// IsStreamValue reports whether t is what the streaming twin of Generate yields.
func IsStreamValue(t types.Type) bool {
	if symbol := genkit.TypeSymbol(t); symbol != "ai.StreamValue" {
		return symbol == "ai.ModelStreamValue"
	}
	chunk, _, _ := types.LookupFieldOrMethod(t, true, nil, "Chunk")
	return chunk != nil && IsChunk(chunk.Type())
}

// IsStreamCallback reports whether a signature is that of the function which a model streams to.
func IsStreamCallback(signature *types.Signature) bool {
	params := signature.Params()
	return params.Len() == 2 && HasRole(params.At(0).Type(), Context) && IsChunk(params.At(1).Type()) && gotype.ErrorIndex(signature.Results()) == 0
}

// AsksForData reports whether fn makes an option by which a generate call parses the answer, and fails on an empty one.
func AsksForData(fn types.Object) bool {
	return slices.Contains([]string{"ai.WithOutputType", "ai.WithOutputSchema", "ai.WithOutputSchemaName", "ai.WithOutputFormat", "ai.WithOutputEnums"}, genkit.Symbol(fn))
}

// TextFormat is the output format that is not parsed.
const TextFormat = "text"

// DefinesPrompt reports whether fn makes a prompt from options.
func DefinesPrompt(fn types.Object) bool {
	return genkit.Symbol(fn) == "genkit.DefinePrompt" || genkit.Symbol(fn) == "ai.DefinePrompt"
}

// IsPrompt reports whether t is a prompt.
func IsPrompt(t types.Type) bool { return genkit.TypeSymbol(t) == "ai.Prompt" }

// ProviderOf returns "model" or "embedder" if a function is given the request of one and returns its response, and otherwise "".
func ProviderOf(signature *types.Signature) string {
	if signature.Results().Len() == 0 {
		return ""
	}
	for param := range signature.Params().Variables() {
		switch genkit.TypeSymbol(param.Type()) + " " + genkit.TypeSymbol(signature.Results().At(0).Type()) {
		case "ai.ModelRequest ai.ModelResponse":
			return "model"
		case "ai.EmbedRequest ai.EmbedResponse":
			return "embedder"
		}
	}
	return ""
}
