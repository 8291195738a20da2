package errflow

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

var (
	secretName = regexp.MustCompile(`(?i)(api_?key|passw(or)?d|passphrase|secret|secret_?(access_?)?key|private_?key|` +
		`(access|auth|bearer|refresh|api|session)_?token|^authorization(header)?|^authheader)$`)
	maskedName = regexp.MustCompile(`(?i)mask|redact|hash|^(env|missing|has|want)`)

	secretVariable    = regexp.MustCompile(`(?i)(_KEY|APIKEY|SECRET|TOKEN|PASSWORD|PASSWD)$`)
	nonSecretVariable = regexp.MustCompile(`(?i)(PUBLIC|PUBLISHABLE|PARTITION|CACHE|SORT|PRIMARY|OBJECT|ROUTING|IDEMPOTENCY|CONFIG)_KEY$`)
	secretHeader      = regexp.MustCompile(`(?i)^(proxy-)?authorization$|api-?key$|-token$`)
)

func (in *interpreter) secret(at ast.Node, name string) []Mark {
	return []Mark{{Kind: markSecret, Name: name, Step: in.step(at, name+" is read here")}}
}

// secretsOf returns the credentials that printing x shows, and the parameters that may hold one.
func (in *interpreter) secretsOf(x operand) []Mark {
	if l, ok := in.linkTo(x.expr); ok && in.guard.unset != nil && l.sameVariable(*in.guard.unset) {
		return nil
	}
	if secrets := x.contents().marks(markSecret); len(secrets) > 0 {
		return secrets
	}
	if name := in.secretByName(x); name != "" {
		return in.secret(x.expr, name)
	}
	if isText(x.typ) || isAny(x.typ) {
		return x.marks(markParam)
	}
	return nil
}

// secretByName describes x if its name, or that of a field that gets printed, says it is a credential.
func (in *interpreter) secretByName(x operand) string {
	var name string
	switch expr := ast.Unparen(x.expr).(type) {
	case *ast.Ident:
		name = expr.Name
	case *ast.SelectorExpr:
		if name = expr.Sel.Name; name == "Header" && isRequest(in.info.TypeOf(expr.X)) {
			return "the request's Authorization header"
		}
	default:
		return ""
	}
	if x.constant != nil || len(x.Phrases) > 0 {
		return ""
	}
	if in.isCredential(name, x.typ) {
		return types.ExprString(x.expr)
	}
	if fields := structOf(x.typ); fields != nil && !IsError(x.typ) && !printsItself(x.typ) {
		for field := range fields.Fields() {
			if in.isCredential(field.Name(), field.Type()) {
				return types.ExprString(x.expr) + "." + field.Name()
			}
		}
	}
	return ""
}

func (in *interpreter) isCredential(name string, t types.Type) bool {
	if !isText(t) || !secretName.MatchString(name) || maskedName.MatchString(name) || printsItself(t) {
		return false
	}
	// Next to Kubernetes, a string called secret is the name of one.
	return !strings.Contains(strings.ToLower(name), "secret") ||
		!slices.ContainsFunc(in.pass.Pkg.Imports(), func(pkg *types.Package) bool { return strings.Contains(pkg.Path(), "k8s.io/") })
}

func printsItself(t types.Type) bool { return HasMethod(t, "String") || HasMethod(t, "Format") }

// secretResult marks what os.Getenv or Header.Get returns for the name of a credential.
func (in *interpreter) secretResult(c *call) []Mark {
	if len(c.args) != 1 || len(c.args[0].Phrases) != 1 {
		return nil
	}
	name := c.args[0].Phrases[0]
	switch {
	case c.packagePath() == "os" && strings.HasSuffix(strings.ToLower(c.fn.Name()), "env"):
		if secretVariable.MatchString(name) && !nonSecretVariable.MatchString(name) {
			return in.secret(c.node, "$"+name)
		}
	case c.receiver != nil && c.fn.Name() == "GetHeader":
		return in.headerSecret(c.node, operand{}, c.args[0])
	case c.receiver != nil:
		return in.headerSecret(c.node, *c.receiver, c.args[0])
	}
	return nil
}

// headerSecret marks the value of a header that holds a credential. A header
// with no type stands for a framework's accessor.
func (in *interpreter) headerSecret(at ast.Node, header, key operand) []Mark {
	if len(key.Phrases) == 1 && (header.typ == nil || isNamed(header.typ, "net/http", "Header")) && secretHeader.MatchString(key.Phrases[0]) {
		return in.secret(at, "the "+key.Phrases[0]+" header")
	}
	return nil
}
