package endpoints

import (
	"cmp"
	"go/types"
	"net/http"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/endpoints/machine"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// An exchange is how far a path has got with a request.
type exchange struct {
	visit *visit
	// depth counts the routers that it has passed.
	depth int
	// stripped is what has been cut from its path, and mounted what a router of chi or fiber leaves out of it.
	stripped, mounted string
	// chain holds the handlers of gin or fiber, of which next is the one to run.
	chain *chain
	next  int
	// hasCollected is whether gin's context holds an error.
	hasCollected bool

	stage stage
	// code is the one that has been set, until the response is complete.
	code *atom
	// streams is whether the client reads the body as it comes.
	streams bool
}

// A stage is how much of the response has been sent.
type stage uint8

const (
	open stage = iota
	headerSent
	succeeded
	failed
)

// exchange returns that of the path, unless the program is still being set up.
func (c call) exchange() (x exchange, ok bool) {
	c.Touch()
	x, ok = c.Exchange.(exchange)
	return x, ok
}

// on returns the call on a path with another exchange.
func (c call) on(x exchange) call {
	c.Exchange = x
	return c
}

// A writer is the http.ResponseWriter of a visit, a framework's context, or anything that writes to these.
type writer struct{ visitID }

// A request is the *http.Request of a visit, or its URL.
type request struct{ visitID }

// A method is that of a visit. It notes what it is compared with.
type method struct{ visitID }

func (c call) writer() value {
	x, _ := c.exchange()
	if x.visit == nil {
		return c.Unknown(machine.Elsewhere)
	}
	return c.Object(writer{x.visit.visitID})
}

func (l *library) fieldOfRequest(r request, field *types.Var) value {
	switch field.Name() {
	case "Method":
		return l.Object(method(r))
	case "URL":
		return l.Object(r)
	case "Path":
		return l.Text(r.path)
	}
	return nil
}

func (l *library) fieldOfWriter(w writer, field *types.Var) value {
	switch {
	case models.HasRole(field.Type(), models.Request):
		return l.Object(request(w))
	case isWriterType(field.Type()):
		return l.Object(w)
	}
	return nil
}

func (request) call(c call, a *atom) []outcome {
	if models.HasRole(c.resultType(), models.Request) {
		return c.Return(value{a})
	}
	return nil
}

// isWriterType reports whether a value of a type answers a request.
func isWriterType(t types.Type) bool {
	return models.IsResponseWriter(t) || models.HasRole(t, models.Exchange) || slices.Contains(responseParts, typeName(t))
}

var responseParts = []string{"net/http.ResponseController", "net/http.Header", fiber3 + ".Res", fiber3 + ".DefaultCtx", fiber3 + ".Redirect"}

func (x operand) isWriter() bool {
	return isWriterType(x.typ) && typeName(x.typ) != "net/http.Header" && x.Has(machine.Unknown) ||
		slices.ContainsFunc(x.value, func(a *atom) bool {
			_, isWriter := a.Object.(writer)
			return isWriter || a.Kind == machine.Boxed && models.IsResponseWriter(a.Type)
		})
}

// responseCall evaluates a call that is given the response. For any other it returns nil.
func (c call) responseCall() (outcomes []outcome) {
	operands := c.operands()
	at := slices.IndexFunc(operands, operand.isWriter)
	if at < 0 && c.model.Role != models.Respond && c.model.Role != models.StreamBody && !c.model.Has(models.TakesCode) {
		return nil
	}
	if made := c.httpErrorCall(); made != nil {
		return c.Return(made)
	}
	if at < 0 && (c.model.Has(models.OverMCP) || strings.Contains(c.fullName(), "websocket")) {
		return nil // it is no part of an HTTP response
	}
	x, ok := c.exchange()
	if !ok {
		return nil
	}
	if outcomes = c.frameworkCall(x); outcomes != nil {
		return outcomes
	}
	result := c.Unknown(machine.Elsewhere)
	if t := c.resultType(); isWriterType(t) || c.model.Role == models.WrapWriter || t != nil && at >= 0 && gotype.HasMethod(t, "Write") {
		result = c.writer()
	} else if models.HasRole(t, models.Request) {
		result = c.Object(request{x.visit.visitID})
	}
	paths := c.answer(x, operands, at)
	if paths == nil && slices.Equal(result, c.Unknown(machine.Elsewhere)) {
		return nil
	} else if paths == nil {
		paths = []machine.Path{c.Path}
	}
	for _, path := range paths {
		outcomes = append(outcomes, c.results(path, result, c.Nil())) // if a write fails, no client is left
	}
	return outcomes
}

// answer returns the paths after a call that sets the code or writes the body, or nil if it does neither.
func (c call) answer(x exchange, operands []operand, writerAt int) []machine.Path {
	var code value
	isCode := func(x operand) bool { return gotype.IsBasic(x.typ, types.IsInteger) }
	name, role := c.name(), c.model.Role
	if i := slices.IndexFunc(operands, isCode); i >= 0 && (c.model.Has(models.TakesCode|models.Declared) || name == "WriteHeader" || name == "Redirect") {
		code, operands = operands[i].value, slices.Delete(slices.Clone(operands), i, i+1)
	}
	operands = slices.DeleteFunc(slices.Clone(operands), func(x operand) bool { return x.isWriter() || models.HasRole(x.typ, models.Request) })
	isMethod := writerAt == 0 && receiverType(c.Func) != nil
	switch {
	case role == models.Respond || role == models.Write || role == models.Render || role == models.WriteTo || name == "Redirect" && code != nil || isMethod && strings.HasPrefix(name, "Write") && code == nil:
		x.streams = x.streams || name == "SSEvent"
		return c.on(x).respond(code, c.bodyOf(operands))
	case code != nil:
		return c.setCode(x, code, name == "WriteHeader" || name == "NoContent" || strings.HasPrefix(name, "Abort"))
	case role == models.Flush || name == "Flush" || role == models.StreamBody:
		x.streams = true
		paths := c.on(x).respond(nil, c.Text(""))
		for _, callback := range operands {
			if signature := gotype.Signature(callback.typ); signature != nil {
				paths, _, _ = c.runCallback(paths, callback.value, signature, machine.Elsewhere)
			}
		}
		return paths
	case slices.ContainsFunc(operands, func(x operand) bool { return slices.Equal(x.value, c.Text("text/event-stream")) }):
		x.streams = true
		return []machine.Path{c.on(x).Path}
	case isMethod && !strings.Contains(name, "File") && name != "Download" && name != "Hijack":
	case isWriterType(c.resultType()) || slices.Contains(leavesResponse, c.fullName()) || role == models.Log || role == models.WrapWriter:
	case c.fullName() == "net/http.NotFound":
		return c.respond(c.Int(http.StatusNotFound), c.Text("404 page not found"))
	case writerAt >= 0 && strings.Contains(c.fullName(), "websocket"):
		return slices.Concat(c.respond(c.Int(http.StatusSwitchingProtocols), c.Text("")), c.respond(c.Unknown(machine.Elsewhere), c.Text("")))
	case writerAt >= 0 && isWriterType(c.operands()[writerAt].typ):
		return append(c.respond(c.Unknown(machine.Elsewhere), c.Text("")), c.Path)
	}
	return nil
}

// leavesResponse lists the functions that take a writer and send nothing.
var leavesResponse = []string{"net/http.SetCookie", "net/http.MaxBytesReader"}

// bodyOf returns the text of what a call writes.
func (c call) bodyOf(operands []operand) value {
	last := len(c.Args) - 1
	switch {
	case len(operands) == 0 || c.model.Has(models.Renders) || c.name() == "Redirect":
		return c.Text("")
	case c.Signature.Variadic() && last > 0 && isString(c.paramType(last-1)) && gotype.IsAny(c.paramType(last)):
		return c.newFormat(c.Args[last-1], c.Args[last]).text()
	case c.model.Has(models.Encodes):
		data := operands[max(0, slices.IndexFunc(operands, func(x operand) bool { return gotype.IsAny(x.typ) }))]
		return c.body(data.value, data.typ, true)
	case c.Signature.Variadic():
		return c.printAll(operands)
	}
	return c.printAll(operands[len(operands)-1:])
}

// setCode returns a path for each code. With sends it cannot be changed any more.
func (c call) setCode(x exchange, codes value, sends bool) (paths []machine.Path) {
	if x.stage != open && !x.isBuffered() {
		return []machine.Path{c.Path}
	}
	for _, code := range c.validCodes(codes) {
		x.code, x.stage = c.With(code, func(t *machine.Traits) { t.At = cmp.Or(t.At, c.At) })[0], open
		if sends {
			x.stage = headerSent
		}
		paths = append(paths, c.on(x).Path)
	}
	return paths
}

// validCodes leaves out the zero that a variable has before it is set.
func (c call) validCodes(codes value) value {
	if codes = codes.Settled().Filter(func(a *atom) bool { return a.Kind != machine.Int || a.Int >= 100 }); len(codes) == 0 {
		return c.Unknown(machine.Elsewhere)
	}
	return codes
}

// respond writes a body, after setting a code unless that is nil.
func (c call) respond(code, body value) (after []machine.Path) {
	x, _ := c.exchange()
	paths := []machine.Path{c.Path}
	if code != nil {
		paths = c.setCode(x, code, true)
	}
	for _, path := range paths {
		x := path.Exchange.(exchange)
		switch {
		case x.stage == succeeded && x.streams && c.Failure != nil:
			c.tell(x, c.Int(http.StatusOK)[0], body, true)
		case x.stage < succeeded:
			code := cmp.Or(x.code, c.Int(http.StatusOK)[0])
			c.tell(x, code, body, false)
			if x.code, x.stage = nil, failed; code.Kind == machine.Int && code.Int < http.StatusMultipleChoices {
				x.stage = succeeded
			}
			if x.stage == succeeded && x.streams && c.Failure != nil {
				c.tell(x, code, body, true)
			}
		}
		after = addPath(after, c.on(x).Path)
	}
	return after
}

// tell records an answer for each text, and for each error that it may be about.
func (c call) tell(x exchange, code *atom, body value, isEvent bool) {
	isFailure := isEvent || code.Kind != machine.Int || code.Int >= http.StatusBadRequest
	for _, text := range body {
		message, causes := strings.TrimSpace(text.Text), c.Failure
		if text.At.IsValid() {
			if causes = causes.Filter(func(a *atom) bool { return a.At == text.At }); len(causes) == 0 {
				causes = value{text}
			}
		}
		if !isFailure {
			message, causes = "", nil
		}
		if len(causes) == 0 {
			causes = value{code}
		}
		for _, cause := range causes {
			answer := c.newAnswer(code, message, cause)
			if answer.IsEvent = isEvent; !isEvent || message != "" {
				x.visit.add(answer)
			}
		}
	}
}

func (c call) newAnswer(code *atom, message string, cause *atom) Answer {
	f, _ := failureOf(cause)
	sent := cmp.Or(code.At, c.At)
	a := Answer{Reply: Reply{Code: code.Int, Status: code.Text, Message: message}, Sent: c.l.position(sent), Arises: c.l.position(cmp.Or(cause.At, sent)), Cause: f.cause}
	if a.IsStatusRead = c.l.isStatusRead[cause.At]; code.Kind != machine.Int {
		if a.Code, a.Status, a.Default = 0, "", NotFollowed; code.From == machine.RunTime {
			a.Default = AtRunTime
		}
	}
	return a
}
