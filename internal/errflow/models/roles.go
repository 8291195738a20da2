// Package models holds what is known of libraries, as tables from a symbol to its
// role. The interpreter applies the roles, and names no library itself.
package models

// A Role is what a function does to errors. Its operands are counted with the
// receiver first. A function with no role is understood from its body, or else
// from its signature.
type Role uint8

// The roles. A comment in parentheses lists the operands.
const (
	NoRole Role = iota

	// These build an error.

	NewText        // (message)
	FormatText     // (format, args...), and keeps only their text
	FormatWrapping // (format, args...), and wraps under %w
	Errorf         // (sentinel, format, args...)
	PublicErrorf   // (sentinel, format, args...)
	NewError       // (name, format, args...), and wraps its last error under any verb
	NewPublicError // (name, message, details)
	Join           // (errors...)
	Annotate       // (error, message or format, args...)
	WithCause      // (error, cause)
	WithDetails    // (error, details)
	Wrap           // returns an error that wraps those among its arguments

	// These give a sentinel or a status.

	Base           // (name)
	NewSentinel    // (name, label)
	Subtype        // (parent, label)
	SentinelOf     // (error)
	SentinelStatus // (sentinel)
	HTTPCode       // (name)
	FromHTTPCode   // (code)

	// These examine an error.

	Is            // (error, target)
	As            // (error, pointer)
	AsType        // (error)
	Unwrap        // (error)
	StatusOf      // (error)
	Classified    // (error)
	Convert       // (error)
	PublicMessage // (error)
	ContextError  // (context)

	// These define, run and serve actions.

	RunStep   // calls its last operand, and hands its error back
	RunAction // fails with a status that a plugin picks at run time
	RunTurns  // calls its last operand for each turn of an agent, and hands its error back
	DefineFlow
	DefineModel
	DefineEmbedder
	DefineRetriever
	DefineTool
	DefineContextProvider
	DefineEvaluator
	DefineResource
	DefineAgent
	DefineAction // of a kind that an argument names
	UseMiddleware
	ListFlows
	ListAgents
	ServeFlow   // (flow or another action), or else all flows
	ServeAgents // serves all of them

	// These are fields that hold the hooks of middleware.

	WrapGenerate
	WrapModel
	WrapTool

	// These call a function until it succeeds, or say how.

	Retry         // calls the first argument that can fail
	RetryFilter   // (predicate), and only what it accepts is tried again
	RetryAttempts // its integer counts the attempts, and 0 sets no limit
	RetryRepeats  // its integer counts the attempts after the first
	RetryDeadline // limits the time of all attempts
	RetryInterval // (duration) is the whole wait
	RetryDelay    // (duration) is the wait if a [FixedDelay] is chosen too
	FixedDelay    // is the strategy that adds nothing to the delay
	RetryStrategy // (strategy)
	RetryOption   // adds nothing to what its arguments say
	NewRetrier    // (options...), and its result has a method that is a [Retry]

	// These belong to an RPC library.

	NewRPCError    // (code, message or cause) or (code, format, args...)
	NewRPCStatus   // the same, and a [RPCStatusError] makes an error of its result
	RPCStatusError // (status)
	RPCErrorCopy   // (error, ...), and clients get the same from its result
	ReadRPCStatus  // (error)
	CallRPC        // makes a request, or reads its answer
	NewRPCServer   // (options or interceptors...)
	InterceptRPC   // gives an option that adds interceptors
	RegisterRPC    // its second argument is a service or a handler

	// These look a row up.

	QueryRow // (query, keys...)
	ScanRow  // fails with an error that [IsNoRows] if there is none

	// These handle text.

	Search         // (text, phrase)
	SearchIn       // (pattern or list, text)
	CompilePattern // (pattern)
	Print          // returns the text of its operands
	Marshal        // returns the JSON of its first operand
	Transform      // returns a part of its first operand, or a changed copy
	Write          // (writer, operands...)
	WrapWriter     // returns a writer that writes to its first operand
	WriteTo        // (text, writer)
	Render         // (template, writer, data...)
	StoreText      // adds the text of its arguments to its receiver
	TraceStack     // returns a stack trace, or fills its first operand with one

	// These answer a client.

	Respond         // sends its arguments to a client
	Flush           // sends what has been written
	ServeStdio      // serves MCP to the process that has started the program
	ServeMCP        // serves it over the network
	HandlePanic     // calls its argument with the value of a request's panic
	StreamBody      // calls its argument with a writer of the response
	RegisterHandler // sends the results of the function that it is given
	CollectError    // keeps its last argument for middleware to find
	ExposeErrors    // (flag) returns an error handler, which sends the text of errors if that is set

	// These do something else that a tracker looks for.

	Log
	Exit
	Wait
	GenerateValue // gives another value each time
	ReadRandom    // fills its last operand with random bytes
	ReadInto      // (reader, buffer)
	ReadEnvironment
	ReadHeader
	ReadBasicAuth
	StartTask // (function), whose error its [TaskGroup] returns later
	LimitTime // returns a context that expires
)

// MakesError reports whether a function with the role always returns an error.
func (r Role) MakesError() bool {
	return NewText <= r && r <= NewPublicError || r == WithCause || r == WithDetails || r == NewRPCError
}

// Traits are further properties of a function.
type Traits uint64

// The traits.
const (
	// Pure results follow from the operands alone.
	Pure Traits = 1 << iota
	// PureInArguments results follow from the arguments: the receiver only holds rules.
	PureInArguments
	// Impure overrides the Pure of a wider row.
	Impure
	// Parses means that its errors are about the data that it is given.
	Parses
	// TakesFormat means that its text starts with a format.
	TakesFormat
	// Encodes means that it writes data such as JSON, and not the text of its operands.
	Encodes
	// Masks means that its result may hide a part of the operand.
	Masks
	// KeepsContext means that it takes a context only to keep it for later.
	KeepsContext
	// Uncancellable means that it makes a request that has no context.
	Uncancellable
	// DropsCauses means that it builds errors of its own from the text of those that it is given.
	DropsCauses
	// MayReturnNoData means that it can succeed with a zero typed output.
	MayReturnNoData
	// Polls means that it asks whether work has ended.
	Polls
	// Fetches means that it makes a request that changes nothing.
	Fetches
	// Draws means that it gives the next thing on each call.
	Draws
	// AwaitsTask means that it returns the snapshot of work that runs detached.
	AwaitsTask
	// ReturnsRefusals means that a generation which is blocked comes back as a response, with no error.
	ReturnsRefusals
	// Reads means that its result is a reader of its first operand.
	Reads
	// StartsWork means that the work goes on, and is paid for, after the call has ended.
	StartsWork
	// StopsRetries and InvitesRetry mean that its error tells its library's [Retry] to give up, or to go on.
	StopsRetries
	InvitesRetry
	// NeedsInvitation means that it tries again only after an error from a function that [InvitesRetry].
	NeedsInvitation
	// Unlimited means that it tries until its context ends, unless an option says otherwise.
	Unlimited
	// TakesFilter means that a [RetryFilter] may be among its options.
	TakesFilter
	// Declared means that the model is from the settings, and stands in place of the body.
	Declared
	// Renders means that it hands its operands to a template.
	Renders
	// OverMCP means that what it sends goes to the clients of an MCP server.
	OverMCP
	// TakesCode means that its first integer argument is the response's HTTP code, and Answers500 that this code is 500.
	TakesCode
	Answers500
	// AnswersErrors marks the variable or field that decides how a framework answers an error.
	AnswersErrors
	// MakesRequest means that its result is a request for the URL among its arguments.
	MakesRequest
	// PrintsURL means that its error prints the URL of its argument, with the query.
	PrintsURL

	// ExposesFlows and ExposesRuns mean that it hands out flows, or other actions, in a way that is not followed.
	ExposesFlows
	ExposesRuns
	// MakesGroup means that it returns a new [TaskGroup], and ReadsCause that it may return the error that ended one.
	MakesGroup
	ReadsCause
	// ReadsLog means that it returns a value that was logged.
	ReadsLog
	// FillsMap means that it adds entries to its first argument.
	FillsMap
	// WrapsOne means that a second %w garbles its text, and that it then wraps nothing.
	WrapsOne
	// TestsNil means that all it tells of an error is whether there is one.
	TestsNil
	// needsContext limits a row to exported functions whose first parameter is a context.
	needsContext
)

// A Function is the model of a function. The zero value says nothing.
type Function struct {
	Role   Role
	Traits Traits
	// Argument, counted from 1, is the only one that a declared role applies to. 0 means any that fits.
	Argument int
}

// Has reports whether the function has any of the traits.
func (f Function) Has(traits Traits) bool { return f.Traits&traits != 0 }

// IsPure reports whether the results follow from the operands alone.
func (f Function) IsPure() bool { return f.Has(Pure|PureInArguments) && !f.Has(Impure) }

// A TypeRole is what a named type, or a pointer to it, stands for.
type TypeRole uint8

// The roles of types.
const (
	NoTypeRole TypeRole = iota

	StatusError // an error with a status
	PublicError // an error with a status, whose message is always public
	Sentinel
	StatusName
	Flow          // or another action that Genkit's handler can serve
	ModelRequest  // what a model function or its middleware is asked
	ModelResponse // what it answers
	Interrupt     // the error by which a tool pauses a generation
	ToolFeedback  // the error by which it tells the model what went wrong
	GenerateTurn  // what the middleware of a whole generation is asked
	Recovery      // middleware that acts on a model's status, as Retry and Fallback do
	// ProviderRequest is what a context provider is given.
	ProviderRequest

	RPCError
	RPCInput      // a request that only a handler gets
	RPCStream     // a stream that only a handler gets
	RPCCallOption // ends the parameters of a client's methods
	RPCConnection // what a generated client is made from
	RPCServer
	RPCServerOption
	RPCNext        // what a server's interceptor calls to go on
	RPCNextUnary   // the same, if it gets no streams
	RPCNextStream  // the same, if it gets only streams
	RPCInvoker     // what a client's interceptor calls
	RESTCallOption // is all that the method takes which makes a request

	Context
	CancelFunc
	Request
	Response
	Reply    // a framework's error, whose message it sends
	Exchange // a framework's context, through which a handler answers
	Header
	NetworkError
	Time
	Duration
	TextBuffer
	TaskGroup

	FinalError // an error that ends its library's retries
	NoWait     // a policy that tries again at once
	NoRetry    // a policy that never tries again
)
