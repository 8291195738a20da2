package errflow

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

// foreignCall judges a function whose body is not read by its signature: it
// cannot make a status, only hand back one that it was given.
func (in *interpreter) foreignCall(c *call) (results []*Value) {
	in.noteTextUses(c)
	in.noteKeyArguments(c)
	if isWait(c) {
		in.noteWait()
	}
	given := c.givenErrors()
	if c.receiver != nil && len(given) > 0 && c.errorIndex() < 0 && !isLogging(c) {
		in.store(c.receiver.expr, &Value{Origins: given}) // as errgroup's Go does
	}
	for result := range c.signature.Results().Variables() {
		t := result.Type()
		v := &Value{Nil: NilUnseen, Inputs: c.inputs()}
		switch {
		case IsError(t):
			if v.Origins = in.foreignErrors(c); types.IsInterface(t) {
				v.Nil = MaybeNil
			}
		case producesErrors(t):
			v.Origins = in.foreignErrors(c)
		case holdsErrors(t):
			v.Origins = given
		case c.packagePath() == "net/http" && c.plainName() == "NewRequest":
			v.Marks = []Mark{{Kind: markNoContext}}
		case c.plainName() == "BasicAuth" && len(results) == 1:
			v.Marks = in.secret(c.node, "the password of BasicAuth")
			results = append(results, v)
			continue
		case isResponse(t):
			v = in.response(c.node, c.name)
		case c.errorIndex() < 0 && c.takesContext() && in.sdkErrorOf(c.fn.Pkg()) != "":
			v.Origins = in.foreignErrors(c) // a stream, which fails later
		}
		in.carry(c, t, v)
		results = append(results, v)
	}
	return results
}

// givenErrors are the errors that the callee gets, or can get by calling what it gets.
func (c *call) givenErrors() (given []*Origin) {
	if errorBarriers[c.packagePath()] {
		return nil
	}
	for _, x := range c.args {
		if carriesErrors(x.typ) {
			given = allOrigins(given, x.Origins)
		}
	}
	return given
}

// errorBarriers build errors of their own, from the text of those they are given.
var errorBarriers = map[string]bool{"google.golang.org/grpc/status": true}

func (c *call) takesContext() bool {
	// These take a context only to keep it for later.
	if c.packagePath() == "net/http" && strings.HasPrefix(c.plainName(), "NewRequest") {
		return false
	}
	return slices.ContainsFunc(c.args, func(x operand) bool {
		return isContext(x.typ) || (isRequest(x.typ) && !isParser(c) && len(x.marks(markNoContext)) == 0)
	})
}

func (in *interpreter) foreignErrors(c *call) []*Origin {
	origins := c.givenErrors()
	if c.receiver != nil && !isResponse(c.receiver.typ) && len(c.receiver.Origins) > 0 && c.plainName() != "Close" {
		return allOrigins(origins, c.receiver.Origins)
	}
	plain := &Origin{
		Narrowing: only(classPlain), Open: true, Source: c.name, Parsing: isParser(c) || strings.HasPrefix(c.packagePath(), "encoding/"),
		Trail: []Step{in.step(c.node, c.name+" fails with an error that has no status")},
	}
	if !c.takesContext() {
		return allOrigins(origins, []*Origin{plain})
	}
	// A constructor takes a context for its credentials; it is the requests that fail with a status.
	if provider := in.sdkErrorOf(c.fn.Pkg()); provider != "" && (c.fn.Signature().Recv() != nil || !isSetup.MatchString(c.plainName())) {
		plain.Provider, plain.Narrowing = provider, only(classPlain|httpFailure)
		plain.Trail[0].Note = c.name + " can fail with " + provider + ", which has an HTTP status"
	}
	cancelled := in.contextOrigin(c)
	cancelled.Unlikely = true
	return allOrigins(origins, []*Origin{plain, cancelled})
}

func (in *interpreter) contextOrigin(c *call) *Origin {
	return &Origin{
		Narrowing: only(anyContext), Made: Context, Open: true, Source: c.name,
		Trail: []Step{in.step(c.node, c.name+" can fail with a cancellation or a deadline")},
	}
}

// purePackages compute their results from their arguments alone.
var purePackages = strings.Fields(`bytes cmp encoding/base64 encoding/hex errors maps math net/mail net/netip net/url path
	reflect regexp slices strconv strings time unicode unicode/utf8`)

// inputs returns the parameters that the call's results depend on.
func (c *call) inputs() (inputs Params) {
	path, name := c.packagePath(), c.plainName()
	isPure := slices.Contains(purePackages, path) || (path == "fmt" && strings.HasPrefix(name, "Sprint")) ||
		(path == "encoding/json" && (name == "Valid" || name == "NewDecoder")) || (isParser(c) && !strings.Contains(name, "File"))
	if !isPure || (path == "time" && slices.Contains([]string{"Now", "Since", "Until"}, name)) {
		return outside
	}
	operands := c.allOperands()
	if strings.Contains(path, "validat") {
		operands = c.args // a validator's state is its rules
	}
	for _, x := range operands {
		if address, ok := ast.Unparen(x.expr).(*ast.UnaryExpr); !ok || address.Op != token.AND || x.Inputs != outside {
			inputs |= x.Inputs
		}
	}
	return inputs
}

var (
	parserName     = regexp.MustCompile(`^(?i:(must)?(parse|validate|decode|unmarshal|(should)?bind|atoi|unquote|sscan)).*|^(check|Check)[A-Z]|Validate$`)
	validationType = regexp.MustCompile(`(?i)validation|invalid`)
	isSetup        = regexp.MustCompile(`^(New|Load|Default|Detect|Find)`)
	loggingName    = regexp.MustCompile(`^(?i:log|print|debug|info|warn|error|fatal|panic|trace|record|capture|report)`)
	waitName       = regexp.MustCompile(`(?i)sleep|wait|back_?off|pause|delay|throttle`)
)

// isParser reports whether the callee's errors are about the data that it was given.
func isParser(c *call) bool {
	return parserName.MatchString(c.plainName()) || strings.Contains(c.packagePath(), "validat")
}

// isLogging reports whether the callee only shows its operands to the program's keepers.
func isLogging(c *call) bool {
	switch c.packagePath() {
	case "log", "log/slog", "testing":
		return true
	case "fmt":
		return strings.HasPrefix(c.plainName(), "Print") || strings.HasPrefix(c.plainName(), "Fprint")
	}
	return c.errorIndex() < 0 && loggingName.MatchString(c.plainName())
}

func isFatal(c *call) bool {
	switch name := c.plainName(); c.packagePath() {
	case "os":
		return name == "Exit"
	case "runtime":
		return name == "Goexit"
	case "testing":
		return strings.HasPrefix(name, "Fatal") || strings.HasPrefix(name, "Skip") || name == "FailNow"
	default:
		return c.signature.Results().Len() == 0 && (strings.HasPrefix(name, "Fatal") || strings.HasPrefix(name, "Panic"))
	}
}

// isWait reports whether a callee whose body is not known lets time pass.
func isWait(c *call) bool {
	if c.packagePath() == "time" {
		return c.plainName() == "Sleep"
	}
	return waitName.MatchString(c.plainName()) ||
		(c.fn == nil && slices.ContainsFunc(c.args, func(x operand) bool { return isNamed(x.typ, "time", "Duration") }))
}
