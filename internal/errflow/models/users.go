package models

import (
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/genkit"
)

// A library that is given a model's answer shows it to a user, unless it is one of these. An entry covers the paths below it.
var (
	// terminals draw on the screen of whoever has started the program.
	terminals = strings.Fields(`github.com/charmbracelet charm.land github.com/rivo/tview github.com/gdamore github.com/fatih/color
		github.com/pterm github.com/spf13/cobra github.com/urfave/cli github.com/muesli github.com/gookit/color github.com/jedib0t/go-pretty
		github.com/olekukonko/tablewriter github.com/briandowns/spinner github.com/schollz/progressbar github.com/manifoldco/promptui
		github.com/chzyer/readline github.com/peterh/liner github.com/atotto/clipboard github.com/gen2brain/beeep github.com/wailsapp
		fyne.io gioui.org golang.org/x/term`)
	// monitors keep traces, metrics and test results.
	monitors = strings.Fields(`go.opentelemetry.io go.opencensus.io github.com/prometheus github.com/getsentry github.com/DataDog
		gopkg.in/DataDog github.com/newrelic github.com/posthog github.com/stretchr/testify`)
	// databases give text back only to the program.
	databases = strings.Fields(`gorm.io github.com/jinzhu/gorm github.com/jmoiron/sqlx github.com/jackc github.com/uptrace/bun github.com/go-pg
		github.com/georgysavva/scany xorm.io entgo.io go.mongodb.org cloud.google.com/go/firestore cloud.google.com/go/datastore
		cloud.google.com/go/spanner github.com/redis github.com/go-redis go.etcd.io/bbolt github.com/dgraph-io
		github.com/patrickmn/go-cache github.com/hashicorp/golang-lru github.com/aws/aws-sdk-go-v2/service/dynamodb`)
)

func isAmong(pkg *types.Package, modules []string) bool {
	return pkg != nil && slices.ContainsFunc(modules, func(module string) bool {
		rest, ok := strings.CutPrefix(pkg.Path(), module)
		return ok && (rest == "" || rest[0] == '/')
	})
}

// IsDatabase reports whether pkg saves and loads the program's own structs.
func IsDatabase(pkg *types.Package) bool { return isAmong(pkg, databases) }

// MayAddressUsers reports whether a function whose body is not read may send text to someone on another machine.
// A model's SDK sends it to the model.
func MayAddressUsers(fn *types.Func) bool {
	pkg := fn.Pkg()
	if IsStandard(pkg) {
		return pkg != nil && (pkg.Path() == "net" || pkg.Path() == "net/smtp" || pkg.Path() == "crypto/tls")
	}
	isSDK := slices.ContainsFunc(sdks, func(s SDK) bool { return s.Error != "" && isAmong(pkg, s.modules) })
	return !isSDK && !IsFramework(pkg) && !IsLogger(fn) && !isAmong(pkg, terminals) && !isAmong(pkg, monitors) && !IsDatabase(pkg)
}

// Decodes reports whether fn fills its last argument from JSON or the like.
func Decodes(fn *types.Func) bool {
	return fn.Pkg() != nil && (IsFramework(fn.Pkg()) && nameInPackage(fn) == "ModelResponse.Output" || strings.HasPrefix(fn.Pkg().Path(), "encoding/") && Of(fn).Has(Parses))
}

// PicksNonZero reports whether fn returns the first of its operands that is not empty.
func PicksNonZero(fn *types.Func) bool { return fn.Pkg() != nil && FullName(fn) == "cmp.Or" }

// UsesSocket reports whether a function of package net dials, reads or writes.
func UsesSocket(fn *types.Func) bool {
	return fn.Pkg() != nil && fn.Pkg().Path() == "net" && slices.ContainsFunc([]string{"Dial", "Read", "Write"}, func(verb string) bool { return strings.HasPrefix(fn.Name(), verb) })
}

// LocalNetwork is the name by which package net opens a connection that does not leave the machine.
const LocalNetwork = "unix"

// IsSharedCell reports whether t is a sync.Map or an atomic value.
func IsSharedCell(t types.Type) bool {
	named := gotype.Named(t)
	return named != nil && named.Obj().Pkg() != nil && (named.Obj().Pkg().Path() == "sync/atomic" || gotype.ID(named.Obj()) == "sync.Map")
}

// OwnerOf names the type of a method, or the package of a function. All that one client sends is taken to go to users alike.
func OwnerOf(fn *types.Func) string {
	if owner, _, isMethod := strings.Cut(nameInPackage(fn), "."); isMethod {
		return fn.Pkg().Path() + "." + owner
	}
	return fn.Pkg().Path()
}

// IsPipe reports whether t is an end of an io.Pipe.
func IsPipe(t types.Type) bool {
	named := gotype.Named(t)
	return named != nil && named.Obj().Pkg() != nil && strings.HasPrefix(gotype.ID(named.Obj()), "io.Pipe")
}

// IsModelOutput reports whether t is a model's response, or a chunk of one.
func IsModelOutput(t types.Type) bool {
	symbol := genkit.TypeSymbol(t)
	return symbol == "ai.ModelResponse" || symbol == "ai.ModelResponseChunk"
}

// HoldsAnswer reports whether a result of type t, of a call that runs an action, is something that a model has said.
func HoldsAnswer(t types.Type) bool {
	return !gotype.IsError(t) && !slices.Contains([]string{"ai.EmbedResponse", "ai.RetrieverResponse"}, genkit.TypeSymbol(t))
}

// IsResponse reports whether t is the response of a model, an embedder or a retriever.
func IsResponse(t types.Type) bool {
	return HasRole(t, ModelResponse) || !gotype.IsError(t) && !HoldsAnswer(t)
}

// IsFailureText reports whether a field of a model's response repeats the text of the error beside it.
func IsFailureText(response types.Type, field string) bool {
	return field == "FinishMessage" && HasRole(response, ModelResponse) && HasPartialResponses(response)
}

// IsTool reports whether a signature is that of a tool's function.
func IsTool(signature *types.Signature) bool {
	return signature.Params().Len() == 2 && genkit.TypeSymbol(signature.Params().At(0).Type()) == "ai.ToolContext"
}

// IsMCPTool reports whether a signature is that of a tool's handler in mcp-go, which sends the text of its error.
func IsMCPTool(signature *types.Signature) bool {
	request := gotype.Named(signature.Params().At(signature.Params().Len() - 1).Type())
	return signature.Params().Len() == 2 && request != nil && request.Obj().Pkg() != nil && gotype.ID(request.Obj()) == "github.com/mark3labs/mcp-go/mcp.CallToolRequest"
}

// IsReflection reports whether fn, which may be nil, belongs to package reflect.
func IsReflection(fn *types.Func) bool {
	return fn != nil && fn.Pkg() != nil && fn.Pkg().Path() == "reflect"
}
