// Package leak reports error text that reaches someone it was not meant for.
//
// # Why it matters
//
// A classified error's message is for the program's operators unless it was made
// public: it can hold prompts, hosts and a provider's answer. genkit.Handler
// withholds it from v1.12, and a handler of your own must too. The check reports:
//
//   - such text written to an HTTP response, by http.Error, Fprintf, Write, a JSON encoder or a template, or through gin, echo, fiber or huma;
//   - such text sent wherever the model's answer goes too: a chat reply, a socket, an event, a message of any library;
//   - such text saved in a column or a field of a database that the program loads and serves;
//   - an error that is itself encoded, and the FinishMessage of a failed call;
//   - the text of an error that cannot be followed, in a 5xx answer;
//   - such text in an RPC response's field, in a flow's result or in a chunk of its stream, which is latent if nothing serves the flow;
//   - before v1.12, a call of genkit.Handler that the error of a provider, a database or another server can reach, since it sends every error's text;
//   - a public error whose message quotes another error, whose text then becomes public;
//   - a stack trace or a panic's value that is sent or made public in any of these ways;
//   - a credential formatted into any error: an Authorization header, an API key, a password, a secret from the environment;
//   - a credential in a request's URL, if the *url.Error that prints the URL is passed on.
//
// The text is followed through helpers, into an error that flattens it or whose
// Error method prints it, and in the fields of structs. The result of an
// interface's method holds what its implementations return. In a struct nested
// in that result, and behind a channel, a callback, a shared object or errors.As,
// a field is taken to hold whatever the program puts in that field of any such
// struct that it hands on. After errors.As or an assertion, that is so only if an
// error of that type can get there.
// A template is taken to print all that it is given.
//
// Non-public text in a gRPC or Connect error is reported too. The cause of a Connect v2
// error is not sent. With -leak.all, so is the text of any error that is not public.
//
// # Example
//
//	func serve(g *genkit.Genkit, w http.ResponseWriter, r *http.Request) {
//		text, err := genkit.GenerateText(r.Context(), g, ai.WithPrompt("Hello"))
//		if err != nil {
//			http.Error(w, err.Error(), http.StatusInternalServerError)
//			return
//		}
//		fmt.Fprintln(w, text)
//	}
//
// # Instead
//
//	func serve(g *genkit.Genkit, w http.ResponseWriter, r *http.Request) {
//		text, err := genkit.GenerateText(r.Context(), g, ai.WithPrompt("Hello"))
//		if err != nil {
//			log.Printf("generate text failed: %v", err)
//			message, _ := status.PublicMessage(err)
//			http.Error(w, message, status.Of(err).HTTPCode())
//			return
//		}
//		fmt.Fprintln(w, text)
//	}
//
// # Instead, before Genkit v1.12
//
//	func serve(g *genkit.Genkit, w http.ResponseWriter, r *http.Request) {
//		text, err := genkit.GenerateText(r.Context(), g, ai.WithPrompt("Hello"))
//		if err != nil {
//			log.Printf("generate text failed: %v", err)
//			http.Error(w, "internal error", http.StatusInternalServerError)
//			return
//		}
//		fmt.Fprintln(w, text)
//	}
//
// # Stays quiet
//
//   - For a public message, a log and a cause that is attached but not printed.
//   - For standard output, a terminal or desktop interface, the next prompt, and an MCP server that speaks only on standard output.
//   - For a library that gets no answer of a model, and a column that is never served.
//   - For an alert to an address from the settings, unless answers go to such an address too.
//   - For an error that is public, or that comes from parsing or validating input, such as a decode error in a 400.
//   - For a field that JSON leaves out, and a cause that the Error method of its wrapper does not print.
//   - For the panic of a send on a closed channel, in a function that does no more than send.
//   - For a tool's result, which only the model reads.
//   - Under a condition that names a debug or development mode, or rules out production.
//   - For text that is replaced unless errors.Is picks the error out, or its HTTP code is below 500. If a helper does that, and its code cannot be followed, it is taken on trust.
//   - For a panic with an error type of the program's own, once it is asserted to that type.
//   - For the length or a slice of a credential, and once the function, or each of its callers, takes the *url.Error apart.
//   - In test files.
//
// # Fix
//
// Unsafe, since it changes the response. Where the text is taken from the error, the error's
// public message takes its place, or a fixed one if it can have none. The error is logged, unless it is
// already. The HTTP code and the shape of the body stay, and so does a variable whose text other code needs.
// A *url.Error loses its URL.
//
// There is no fix if the text is taken in another file, if the error itself is encoded, or if a 4xx
// answer also shows errors about the caller's input. Nor is there one for genkit.Handler: run statuslint upgrade.
package leak
