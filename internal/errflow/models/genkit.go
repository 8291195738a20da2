package models

import (
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/genkit"
)

var genkitLibrary = []library{
	{
		packages: "genkit:core/status",
		functions: []row{
			{"Errorf", Errorf, 0},
			{"PublicErrorf", PublicErrorf, 0},
			{"Error.WithCause", WithCause, 0},
			{"Error.WithDetails", WithDetails, 0},
			{"Base", Base, 0},
			{"NewSentinel", NewSentinel, 0},
			{"Sentinel.Subtype", Subtype, 0},
			{"Error.Sentinel", SentinelOf, 0},
			{"Sentinel.Status", SentinelStatus, 0},
			{"Of", StatusOf, 0},
			{"Classified", Classified, 0},
			{"Convert", Convert, 0},
			{"PublicMessage", PublicMessage, 0},
			{"Name.HTTPCode", HTTPCode, 0},
			{"FromHTTPCode", FromHTTPCode, 0},
		},
		types: map[string]TypeRole{"Error": StatusError, "Sentinel": Sentinel, "Name": StatusName},
	},
	{
		packages: "genkit:core",
		functions: []row{
			{"NewError", NewError, 0},
			{"NewPublicError", NewPublicError, 0},
			{"AsGenkitError", Convert, 0},
			{"HTTPStatusCode", HTTPCode, 0},
			{"StatusFromHTTPCode", FromHTTPCode, 0},
		},
		types: map[string]TypeRole{"GenkitError": StatusError, "UserFacingError": PublicError, "StatusName": StatusName},
	},
	{packages: "genkit:ai genkit:ai/exp/tool genkit:ai/x/tool", types: map[string]TypeRole{"toolInterruptError": Interrupt, "InterruptError": Interrupt}},
	// From v1.14.0, package ai/tool makes these.
	{packages: "genkit:internal/base", types: map[string]TypeRole{"ToolInterruptError": Interrupt, "ToolFailError": ToolFeedback}},
	{packages: "genkit:core genkit:core/api genkit:ai/exp", types: map[string]TypeRole{"Flow": Flow, "Action": Flow, "BidiAction": Flow, "Agent": Flow}},
	{packages: "genkit:ai/exp genkit:ai/x", functions: []row{{"SessionRunner.Run", RunTurns, 0}}},
	{
		// A route is made only to be served.
		packages:  "genkit:genkit/exp genkit:genkit/x",
		functions: []row{{"FlowRoutes AgentRoutes AllFlowRoutes", ServeFlow, 0}, {"AllAgentRoutes", ServeAgents, 0}, {"ListAgents", ListAgents, 0}},
	},
	{packages: "genkit:core", functions: []row{{"Define*Action New*Action New*ActionOf", DefineAction, 0}}},
	{
		packages: "genkit:ai",
		functions: []row{
			{"WithUse", UseMiddleware, 0},
			{"Hooks.WrapGenerate", WrapGenerate, 0}, {"Hooks.WrapModel", WrapModel, 0}, {"Hooks.WrapTool", WrapTool, 0},
		},
		types: map[string]TypeRole{"GenerateParams": GenerateTurn, "ToolContext": Context},
	},
	{packages: "genkit:core genkit:genkit", functions: []row{{"Run RunWithContext", RunStep, 0}}},
	{packages: "genkit:genkit", functions: []row{{"ListFlows", ListFlows, 0}, {"Handler HandlerFunc", ServeFlow, 0}}},
	{packages: "genkit:genkit", functions: []row{{"WithContextProviders", DefineContextProvider, 0}}},
	{packages: "genkit:core", types: map[string]TypeRole{"RequestData": ProviderRequest}},
	{
		packages: "genkit:ai genkit:genkit",
		functions: []row{
			// Flow.Run is not among these, since Genkit turns a flow's nil result into an error.
			{"GenerateData GenerateDataStream DataPrompt.Execute DataPrompt.ExecuteStream", NoRole, MayReturnNoData},
			{"Generate GenerateText GenerateStream GenerateWithRequest Prompt.Execute Prompt.ExecuteStream", NoRole, ReturnsRefusals},
		},
		types: map[string]TypeRole{"ModelRequest": ModelRequest, "ModelParams": ModelRequest, "ModelResponse": ModelResponse},
	},
	{
		// The packages called x came before those called exp.
		packages: "genkit:ai genkit:ai/exp genkit:ai/x genkit:core genkit:core/api genkit:genkit genkit:genkit/exp genkit:genkit/x",
		functions: []row{
			{"DefineFlow DefineStreamingFlow NewFlow NewStreamingFlow", DefineFlow, 0},
			{`DefineModel DefineModelAction DefineBackgroundModel DefineBackgroundModelAction
				NewModel NewModelAction NewBackgroundModel NewBackgroundModelAction`, DefineModel, 0},
			{"DefineEmbedder DefineEmbedderAction NewEmbedder NewEmbedderAction", DefineEmbedder, 0},
			{"DefineRetriever DefineRetrieverAction NewRetriever NewRetrieverAction", DefineRetriever, 0},
			{"Define*Tool New*Tool DefineToolWithInputSchema NewToolWithInputSchema", DefineTool, 0},
			{"Define*Evaluator Define*EvaluatorAction New*Evaluator New*EvaluatorAction", DefineEvaluator, 0},
			{"DefineResource NewResource", DefineResource, 0},
			{"Define*Agent NewCustomAgent", DefineAgent, 0},
			{`Generate* Embed* Retrieve* Evaluate* Execute* Run* Stream* Start* Check* Cancel* Connect*
				*.Generate* *.Embed* *.Retrieve* *.Evaluate* *.Execute* *.Run* *.Stream* *.Start* *.Check* *.Cancel* *.Connect*`,
				RunAction, needsContext},
			{"*Connection.Receive *Connection.Output", RunAction, 0},
			{"Check* *.Check*", NoRole, Polls},
			{"AllFlowRoutes LookupAction* ResolveAction* Registry.LookupAction Registry.ResolveAction Registry.ListActions", NoRole, ExposesFlows},
			{"Define*Agent NewCustomAgent LookupAction* ResolveAction* Registry.LookupAction Registry.ResolveAction Registry.ListActions", NoRole, ExposesRuns},
			{"DetachedTask.Wait DetachedTask.Poll Agent*.WaitForSnapshot", NoRole, AwaitsTask},
		},
	},
	{packages: "genkit:plugins/middleware", types: map[string]TypeRole{"Retry": Recovery, "Fallback": Recovery}},
}

// IsModelFunction reports whether a signature is that of a model, or of the next step in its middleware.
func IsModelFunction(signature *types.Signature) bool {
	params := signature.Params()
	return params.Len() >= 2 && TypeOf(params.At(1).Type()) == ModelRequest && AnswersAsModel(signature)
}

// IsGenerateStep reports whether a signature is that of the next step in the middleware of a whole generation.
func IsGenerateStep(signature *types.Signature) bool {
	params := signature.Params()
	return params.Len() == 2 && TypeOf(params.At(1).Type()) == GenerateTurn && AnswersAsModel(signature)
}

// OfField returns the model of a field of t that holds a function.
func OfField(t types.Type, name string) Function {
	named := gotype.Named(t)
	if named == nil {
		return Function{}
	}
	return modelOf(named.Obj().Pkg(), named.Obj().Name()+"."+name, false)
}

// BuildMethod is the method of middleware that Genkit calls for each generation, to get its hooks.
const BuildMethod = "New"

// IsAgent reports whether t is an agent, whose runs report a failure in their output and not as their error.
func IsAgent(t types.Type) bool { return genkit.TypeSymbol(t) == "ai/exp.Agent" }

// IsFlow reports whether t is a flow, and no other action.
func IsFlow(t types.Type) bool { return genkit.TypeSymbol(t) == "core.Flow" }

// IsRetryMiddleware reports whether t is middleware.Retry.
func IsRetryMiddleware(t types.Type) bool { return genkit.TypeSymbol(t) == "plugins/middleware.Retry" }

// BaseSentinel reports which status obj is the base sentinel of, as status.ErrNotFound is.
func BaseSentinel(obj types.Object) (codes.Status, bool) {
	if name, ok := strings.CutPrefix(genkit.Symbol(obj), genkit.StatusPackage+"."); ok {
		for s := range codes.StatusCount {
			if s.SentinelName() == name {
				return s, true
			}
		}
	}
	return codes.Unknown, false
}

// IsFramework reports whether pkg is a part of Genkit, whose functions do not judge a result for their caller.
func IsFramework(pkg *types.Package) bool { return pkg != nil && genkit.IsPackage(pkg.Path()) }

// IsFrameworkCore reports whether pkg is a part of Genkit that has a model, as its plugins and samples do not.
func IsFrameworkCore(pkg *types.Package) bool { return IsFramework(pkg) && len(librariesOf(pkg)) > 0 }

// IsFailureField reports whether a field of a result is set only if the execution failed.
func IsFailureField(field *types.Var) bool {
	return field.Name() == "Error" && IsFramework(field.Pkg()) && TypeOf(field.Type()) == StatusError
}

// IsDetails reports whether obj is the field of a status error that only core.NewError fills, with the entry [StackKey].
func IsDetails(obj types.Object) bool { return genkit.ErrorField(obj) == "Details" }

// StackKey is the key of the stack trace in the Details of an error.
const StackKey = "stack"

// FindsFlows reports whether a name is that of a function which gives the flows that others have defined.
func FindsFlows(name string) bool {
	return name == "ListFlows" || name == "AllFlowRoutes" || name == "LookupAction"
}

// IsRefusal reports whether a package's variable is the sentinel that typed generate calls give for a blocked generation.
func IsRefusal(path, name string) bool {
	return genkit.IsPackage(path) && name == "ErrGenerationBlocked"
}

// RunsUserCode reports whether fn makes an option by which a generate call runs tools or middleware.
func RunsUserCode(fn types.Object) bool {
	return slices.Contains([]string{"ai.WithTools", "ai.WithUse", "ai.WithMiddleware"}, genkit.Symbol(fn))
}

// HasPartialResponses reports whether a generate call that fails can return a response of type t.
func HasPartialResponses(t types.Type) bool {
	field, _, _ := types.LookupFieldOrMethod(t, true, nil, "Error")
	return field != nil
}

// StreamOutputField is the field of a typed stream's values that holds the final output.
const StreamOutputField = "Output"

// A Report is a result type that tells of a failed execution beside a nil error.
type Report struct {
	// Noun names the execution in a message.
	Noun string
	// Verdict lists the fields that tell how it ended, and Payload those that hold its product.
	Verdict, Payload []string
	// IsAllProduct marks a type of which any other field is taken for the product too.
	IsAllProduct bool
	// Routine marks a type whose verdict most programs leave unread with no harm.
	Routine bool
}

var agentReport = &Report{
	Noun: "agent run", Verdict: []string{"Error", "FinishReason"}, Payload: []string{"Message", "Artifacts", "State"}, IsAllProduct: true,
}

// TaskReport describes the result of a function that [AwaitsTask]. Any other snapshot may be read for its history alone.
var TaskReport = &Report{Noun: "task", Verdict: []string{"Error", "Status", "FinishReason"}, Payload: []string{"State"}, IsAllProduct: true}

var reports = map[string]*Report{
	"ai/exp.AgentOutput": agentReport,
	"ai/x.AgentOutput":   agentReport,
	"core.Operation":     {Noun: "operation", Verdict: []string{"Error"}, Payload: []string{"Output"}},
	"ai.ModelResponse":   {Noun: "generation", Verdict: []string{"FinishReason", "Error"}, Routine: true},
}

// ReportOf describes t, or returns nil if it is no report.
func ReportOf(t types.Type) *Report { return reports[genkit.TypeSymbol(t)] }

// HasSentinels reports whether t is the status error of a Genkit in which a sentinel alone can also give a status.
func HasSentinels(t types.Type) bool {
	return IsStatusError(t) && gotype.Named(t).Obj().Pkg().Scope().Lookup("Sentinel") != nil
}
