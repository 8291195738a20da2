package guess

import "slices"

// These judge a function whose body is not read and that has no model.

var (
	parsers = terms("parse must-parse validate decode unmarshal bind should-bind")
	files   = terms("file files")
	loggers = terms(`log logf print printf println debug debugf debugw debugln info infof infow infoln warn warnf warnw warnln
		warning warningf error errorf errorw errorln err trace tracef msg msgf record-error capture-exception with-error`)
	logs    = terms("log logger logging slog zap zerolog logrus logr klog glog hclog span sentry")
	exits   = terms("fatal fatalf fatalw fatalln panic panicf panicw panicln")
	waits   = terms("sleep wait backoff back-off pause delay throttle")
	setups  = terms("new load default detect find")
	writers = terms("write")
	encodes = terms("encode json")
	wraps   = terms("new-encoder new-writer")
	polls   = terms("poll ping health healthy healthcheck ready readiness")
	states  = terms("status state")
	draws   = terms("next pop dequeue recv receive read readline scan pick choose select rotate accept take fetch prompt")
	checks  = terms("validate")
	probes  = terms("probe ping")
	servers = terms("serve serve-tls listen-and-serve listen-and-serve-tls")
	texts   = terms("text")
)

// IsParser reports whether a function's errors are about the data that it is given, as with ParseDate.
func IsParser(function string) bool {
	return split(function).startsWith(parsers) || split(function).endsWith(checks)
}

// ReadsFile reports whether a function reads a file, as ParseFile does.
func ReadsFile(function string) bool { return split(function).has(files) }

// IsLogger reports whether a function that returns no error only writes to a log.
func IsLogger(function string) bool { return split(function).startsWith(loggers) || Exits(function) }

// KeepsLog reports whether a package or a type is one that writes down what it is given.
func KeepsLog(owner string) bool { return split(owner).endsWith(logs) }

// WritesLog reports whether a function of any package does no more than log, as logError does.
func WritesLog(function string) bool {
	words := split(function)
	return words.startsWith(terms("log logf")) && !words.has(terms("in out on off"))
}

// LogsError reports whether the callee of a log, such as log.Error().Msg, has the level of errors.
func LogsError(callee string) bool { return split(callee).has(terms("error errorf errorw errorln")) }

// LogsDetail reports whether it is off as a rule, is a trace, or ends the program.
func LogsDetail(callee string) bool {
	return split(callee).has(terms("debug debugf debugw debugln trace tracef v fatal panic span sentry"))
}

// NamesError reports whether the key of an attribute is that of an error.
func NamesError(key string) bool { return split(key).is(terms("err error cause reason")) }

// IsAboutFailure reports whether a function deals with one that has happened, as writeError does.
func IsAboutFailure(function string) bool {
	return split(function).has(terms("err error fail failed failure"))
}

// An Action is what a method does with a resource.
type Action int

// The actions. From GiveBack on they are mere clean-up.
const (
	NoAction Action = iota
	Acquire         // Lock
	Finish          // Commit
	GiveBack        // Unlock
	Close           // Close
	Undo            // Rollback
)

var actions = [...]vocabulary{
	Acquire:  terms("lock r-lock rlock try-lock try-r-lock acquire try-acquire add"),
	Finish:   terms("commit done cancel finish"),
	GiveBack: terms("unlock r-unlock runlock release"),
	Close:    terms("close stop end cleanup clean-up"),
	Undo:     terms("rollback"),
}

// ActionOf judges a method, or a variable that holds a function.
func ActionOf(method string) Action {
	return Action(max(0, slices.IndexFunc(actions[:], split(method).is)))
}

// Exits reports whether a function with no results ends the program, as Fatalf does.
func Exits(function string) bool { return split(function).startsWith(exits) }

// AlwaysFails reports whether a function returns only to say why it has stopped, as ListenAndServe does.
func AlwaysFails(function string) bool { return split(function).is(servers) }

// Waits reports whether a function lets time pass.
func Waits(function string) bool { return split(function).has(waits) }

// IsSetup reports whether a function of an SDK prepares a client, and so sends no request.
func IsSetup(function string) bool { return split(function).startsWith(setups) }

// Writes reports whether a function writes its other operands to its first.
func Writes(function string) bool { return split(function).startsWith(writers) || Encodes(function) }

// Encodes reports whether a function writes its operands as data, and not as text.
func Encodes(function string) bool {
	words := split(function)
	return words.is(encodes) || (words.startsWith(writers) && words.has(encodes))
}

// WrapsWriter reports whether a function's result writes to its first argument.
func WrapsWriter(function string) bool { return split(function).is(wraps) }

// Polls reports whether a function asks how something is doing, as Ping and GetStatus do.
func Polls(function string) bool {
	return split(function).has(polls) || split(function).endsWith(states)
}

// Probes reports whether a function makes a request only to see if it is answered, as ProbeServer does.
func Probes(function string) bool { return split(function).startsWith(probes) }

// Draws reports whether a function gives the next thing on each call, as Recv and a scanner's Text do.
func Draws(function string) bool {
	return split(function).startsWith(draws) || split(function).is(texts)
}
