package genkit

import (
	"go/types"
	"slices"
	"strings"
)

// A Role is what a function of Genkit does to errors. Functions with no role
// are understood from their bodies, like the user's own.
type Role uint8

// The roles.
const (
	NoRole Role = iota

	Errorf         // (sentinel, format, args...)
	PublicErrorf   // (sentinel, format, args...)
	NewError       // (name, format, args...), which wraps its last error argument
	NewPublicError // (name, message, details)
	WithCause
	WithDetails

	Base
	NewSentinel
	Subtype
	SentinelOf     // the sentinel of an error
	SentinelStatus // the status of a sentinel

	StatusOf
	Classified
	Convert
	PublicMessage
	HTTPCode // of a status name
	FromHTTPCode

	// RunStep calls a function and hands its error back.
	RunStep
	// RunAction fails with a status that a plugin picks at run time.
	RunAction

	DefineFlow
	DefineModel
	DefineEmbedder
	DefineRetriever
)

var roles = map[string]Role{
	"core/status.Errorf":            Errorf,
	"core/status.PublicErrorf":      PublicErrorf,
	"core.NewError":                 NewError,
	"core.NewPublicError":           NewPublicError,
	"core/status.Error.WithCause":   WithCause,
	"core/status.Error.WithDetails": WithDetails,
	"core/status.Base":              Base,
	"core/status.NewSentinel":       NewSentinel,
	"core/status.Sentinel.Subtype":  Subtype,
	"core/status.Error.Sentinel":    SentinelOf,
	"core/status.Sentinel.Status":   SentinelStatus,
	"core/status.Of":                StatusOf,
	"core/status.Classified":        Classified,
	"core/status.Convert":           Convert,
	"core.AsGenkitError":            Convert,
	"core/status.PublicMessage":     PublicMessage,
	"core/status.Name.HTTPCode":     HTTPCode,
	"core.HTTPStatusCode":           HTTPCode,
	"core/status.FromHTTPCode":      FromHTTPCode,
	"core.StatusFromHTTPCode":       FromHTTPCode,
	"core.Run":                      RunStep,
	"core.RunWithContext":           RunStep,
	"genkit.Run":                    RunStep,
	"genkit.RunWithContext":         RunStep,
}

// actionPackages define and run actions. Their "x" twins came before "exp".
var actionPackages = []string{"ai", "ai/exp", "ai/x", "core", "core/api", "genkit", "genkit/exp", "genkit/x"}

// definers maps what follows Define or New in a function's name to its role.
var definers = map[string]Role{
	"Flow": DefineFlow, "StreamingFlow": DefineFlow,
	"Model": DefineModel, "BackgroundModel": DefineModel,
	"Embedder": DefineEmbedder, "Retriever": DefineRetriever,
}

// runVerbs start the names of the functions and methods that run an action.
var runVerbs = []string{
	"Generate", "Embed", "Retrieve", "Evaluate", "Execute", "Run", "Stream", "Start", "Check", "Cancel", "Connect",
}

// RoleOf returns the role of a function.
func RoleOf(fn *types.Func) Role {
	if fn == nil {
		return NoRole
	}
	symbol := Symbol(fn)
	if symbol == "" {
		return NoRole
	}
	if role, ok := roles[symbol]; ok {
		return role
	}
	if pkg, _, _ := strings.Cut(symbol, "."); !fn.Exported() || !slices.Contains(actionPackages, pkg) {
		return NoRole
	}
	name := fn.Name()
	for _, prefix := range []string{"Define", "New"} {
		if kind, ok := strings.CutPrefix(name, prefix); ok {
			return definers[strings.TrimSuffix(kind, "Action")]
		}
	}
	params := fn.Signature().Params()
	takesContext := params.Len() > 0 && params.At(0).Type().String() == "context.Context"
	if takesContext && slices.ContainsFunc(runVerbs, func(verb string) bool { return strings.HasPrefix(name, verb) }) {
		return RunAction
	}
	if strings.HasSuffix(symbol, "Connection.Receive") || strings.HasSuffix(symbol, "Connection.Output") {
		return RunAction
	}
	return NoRole
}

// MayReturnNoData reports whether fn can succeed with a zero typed output, as
// it does for empty text, tool requests and interrupts.
func MayReturnNoData(fn *types.Func) bool {
	switch Symbol(fn) {
	case "ai.GenerateData", "genkit.GenerateData", "ai.DataPrompt.Execute",
		"ai.GenerateDataStream", "genkit.GenerateDataStream", "ai.DataPrompt.ExecuteStream":
		return true
	}
	return false
}

// A Report is a result type that tells of a failed execution beside a nil error.
type Report struct {
	// Noun names the execution in a message.
	Noun string
	// Verdict lists the fields that tell how it ended, and Payload those that hold its product.
	Verdict, Payload []string
	// Routine marks a type whose verdict most programs leave unread with no harm.
	Routine bool
}

var (
	agentReport     = &Report{Noun: "agent run", Verdict: []string{"Error", "FinishReason"}, Payload: []string{"Message", "Artifacts", "State"}}
	operationReport = &Report{Noun: "operation", Verdict: []string{"Error"}, Payload: []string{"Output"}}
	responseReport  = &Report{Noun: "generation", Verdict: []string{"FinishReason", "Error"}, Routine: true}
)

// ReportOf describes t, or returns nil if it is no report.
func ReportOf(t types.Type) *Report {
	switch TypeSymbol(t) {
	case "ai/exp.AgentOutput", "ai/x.AgentOutput":
		return agentReport
	case "core.Operation":
		return operationReport
	case "ai.ModelResponse":
		return responseReport
	}
	return nil
}

// IsRetryMiddleware reports whether t is middleware.Retry.
func IsRetryMiddleware(t types.Type) bool { return TypeSymbol(t) == "plugins/middleware.Retry" }

// BaseSentinel reports which status obj is the base sentinel of, as status.ErrNotFound is.
func BaseSentinel(obj types.Object) (Status, bool) {
	if name, ok := strings.CutPrefix(Symbol(obj), StatusPackage+"."); ok {
		for s := range StatusCount {
			if s.SentinelName() == name {
				return s, true
			}
		}
	}
	return Unknown, false
}

// StatusOfHTTPCode is status.FromHTTPCode.
func StatusOfHTTPCode(code int) Status {
	if s, ok := statusOfHTTPCode[code]; ok {
		return s
	}
	if code >= 500 {
		return Internal
	}
	return Unknown
}

var statusOfHTTPCode = map[int]Status{
	200: OK, 400: InvalidArgument, 401: Unauthenticated, 403: PermissionDenied, 404: NotFound, 409: Aborted,
	429: ResourceExhausted, 499: Cancelled, 501: Unimplemented, 503: Unavailable, 504: DeadlineExceeded,
}
