package errflow

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/fmtverb"
	"github.com/statuslint/statuslint/internal/genkit"
)

// noteMatch records that two texts are compared, in case one is an error's.
func (in *interpreter) noteMatch(at ast.Node, x, y operand) {
	for i, pair := range [][2]operand{{x, y}, {y, x}} {
		text, other := pair[0], pair[1]
		// Two renderings of one error are compared to format it, not to tell what it is.
		isItself := slices.ContainsFunc(text.Texts, func(o *Origin) bool { return slices.ContainsFunc(other.Texts, o.same) })
		if isText(text.typ) && len(text.Texts) > 0 && !isItself {
			u := &Use{Kind: Match, Node: at, Origins: text.Texts}
			u.addPhrases(other.contents())
			// A parameter compared with an error's text is the phrase, not another error's text.
			if i == 1 && len(other.Texts) > 0 && isText(other.typ) {
				u.Origins = filter(u.Origins, func(o *Origin) bool { return !o.AsText })
			}
			u.Origins = filter(u.Origins, func(o *Origin) bool { return !o.IsVariable || len(other.Texts) == 0 })
			u.addPhrases(&Value{Phrases: textPhrases(other.Texts)})
			in.emit(u, -i)
		}
	}
}

// textPhrases returns the labels of sentinels, for err.Error() == sentinel.Error().
func textPhrases(texts []*Origin) (phrases []string) {
	for _, o := range texts {
		if o.Bare && o.Sentinel != nil {
			phrases = append(phrases, o.Sentinel.Label)
		} else if o.IsVariable && o.Sentinel != nil {
			phrases = append(phrases, o.Format)
		}
	}
	return phrases
}

// searches are the functions of strings and bytes that look for their second argument in their first.
var searches = strings.Fields("Compare Contains Count Equal EqualFold HasPrefix HasSuffix Index LastIndex")

// noteTextUses records a foreign call that searches text or sends it to a client.
func (in *interpreter) noteTextUses(c *call) {
	path, name, operands := c.packagePath(), c.fn.Name(), c.allOperands()
	switch {
	case len(operands) < 2:
	case (path == "strings" || path == "bytes") && c.receiver == nil && slices.Contains(searches, name):
		in.noteMatch(c.node, operands[0], operands[1])
	case path == "regexp" && (strings.HasPrefix(name, "Match") || name == "FindString" || name == "FindStringIndex"),
		path == "slices" && name == "Contains":
		in.noteMatch(c.node, operands[1], operands[0])
	default:
		in.noteWrite(c, operands)
	}
}

// responders are the context types of web frameworks, whose methods write the response.
var responders = map[string]string{
	"github.com/gin-gonic/gin":    "Context",
	"github.com/labstack/echo/v4": "Context",
	"github.com/labstack/echo/v5": "Context",
	"github.com/gofiber/fiber/v2": "Ctx",
	"github.com/gofiber/fiber/v3": "Ctx",
}

var responderMethods = strings.Fields("AbortWithStatusJSON Data HTML IndentedJSON JSON JSONPretty PureJSON SSEvent SendString String XML")

// noteWrite records a call that writes its other operands to its first.
func (in *interpreter) noteWrite(c *call, operands []operand) {
	path, name := c.packagePath(), c.fn.Name()
	param, isResponse := in.writerOf(operands[0])
	isResponder := c.receiver != nil && isNamed(c.receiver.typ, path, responders[path]) && slices.Contains(responderMethods, name)
	isWrite := strings.HasPrefix(name, "Write") || strings.HasPrefix(name, "Fprint") || name == "Encode" || name == "JSON" ||
		(path == "net/http" && name == "Error")
	if !isResponder && !isWrite {
		return
	}
	written := in.printed(c, operands[1:])
	if name == "Encode" || strings.Contains(name, "JSON") {
		written = in.encoded(operands[1:])
	}
	switch {
	case isResponder:
		in.emit(&Use{Kind: Send, Node: c.node, Origins: written.Texts}, 0)
	case isResponse:
		in.emit(&Use{Kind: Send, Node: c.node, Origins: written.Texts, Detail: Detail{Writer: param}}, 0)
	case isNamed(operands[0].typ, "strings", "Builder") || isNamed(operands[0].typ, "bytes", "Buffer"):
		in.store(operands[0].expr, written)
	}
}

// writerOf reports whether x writes to an HTTP response. If that depends on
// what callers pass, it also returns the parameter.
func (in *interpreter) writerOf(x operand) (param int, isResponse bool) {
	if len(x.marks(markWriter)) > 0 || isResponseWriter(x.typ) {
		return 0, true
	}
	if params := x.marks(markParam); len(params) > 0 && x.typ != nil && (HasMethod(x.typ, "Write") || HasMethod(x.typ, "Encode")) {
		return params[0].Param, true
	}
	return 0, false
}

func isResponseWriter(t types.Type) bool {
	return t != nil && HasMethod(t, "WriteHeader") && HasMethod(t, "Header") && HasMethod(t, "Write")
}

// printed is the text that a print function makes of its operands, the first of which may be a format.
func (in *interpreter) printed(c *call, operands []operand) *Value {
	if c.packagePath() == "fmt" && strings.HasSuffix(c.fn.Name(), "f") && len(operands) > 0 && operands[0].expr != nil {
		text, _ := fmtverb.Evaluate(in.info, operands[0].expr)
		operands = slices.Clone(operands)
		for _, verb := range fmtverb.Parse(text, len(operands)-1).Verbs {
			if verb.Operand >= 0 && !showsText(verb.Char) {
				operands[1+verb.Operand] = operand{Value: &Value{Inputs: operands[1+verb.Operand].Inputs}}
			}
		}
	}
	return in.concatenation(operands...)
}

func showsText(verb rune) bool { return verb != 'T' && verb != 'p' }

// encoded is the JSON of the operands. Of all errors only Genkit's has exported fields that hold its text.
func (in *interpreter) encoded(operands []operand) *Value {
	v := &Value{}
	for _, x := range operands {
		if v.Texts = allOrigins(v.Texts, x.contents().Texts); genkit.IsError(x.typ) {
			v.Texts = allOrigins(v.Texts, x.Origins)
		}
	}
	return v
}

// carry gives the result of a foreign call the text and marks that pass through it.
func (in *interpreter) carry(c *call, t types.Type, v *Value) {
	path, name, operands := c.packagePath(), c.fn.Name(), c.allOperands()
	switch {
	case isGenerator(c):
		v.Marks = in.fresh(c.node, c.name)
	case len(operands) == 0:
	case path == "regexp" && strings.Contains(name, "Compile"):
		v.Phrases = operands[0].Phrases
	case path == "encoding/json" && strings.HasPrefix(name, "Marshal") && isText(t):
		v.Texts = in.encoded(operands[:1]).Texts
	case path == "fmt" && isText(t):
		text := in.printed(c, operands)
		v.Texts, v.Marks = text.Texts, text.Marks
	case isText(t) && slices.Contains([]string{"strings", "bytes", "strconv", "html", "net/url"}, path):
		v.Texts, v.Phrases, v.Marks = operands[0].Texts, operands[0].Phrases, operands[0].marks(markFresh)
		if !strings.HasPrefix(name, "Replace") && !strings.HasPrefix(name, "Repeat") {
			v.Marks = union(v.Marks, in.secretsOf(operands[0]), maxMarks)
		}
	case (name == "NewEncoder" || name == "NewWriter") && !IsError(t):
		if param, isResponse := in.writerOf(operands[0]); isResponse && param == 0 {
			v.Marks = []Mark{{Kind: markWriter}}
		} else if isResponse {
			v.Marks = operands[0].marks(markParam)
		}
	case isText(t) || hasBasicInfo(t, types.IsInteger):
		v.Marks = in.secretResult(c)
		for _, x := range operands {
			if !isContext(x.typ) {
				v.Marks = union(v.Marks, x.marks(markFresh), maxMarks)
			}
		}
	}
}
