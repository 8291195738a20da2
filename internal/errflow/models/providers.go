package models

import (
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// providerLibraries hold what the shape of an SDK or a database's client does not tell.
var providerLibraries = []library{
	{packages: "google.golang.org/genai", functions: []row{{"Chats.Create", NoRole, KeepsContext}}},
	{packages: "google.golang.org/api/googleapi", types: map[string]TypeRole{"CallOption": RESTCallOption}},
	{packages: "database/sql", functions: []row{{"*.QueryRow *.QueryRowContext", QueryRow, 0}, {"Row.Scan", ScanRow, 0}}},
	{
		packages:  "github.com/jackc/pgx/v5 github.com/jackc/pgx/v5/pgxpool",
		functions: []row{{"*.QueryRow", QueryRow, 0}, {"Row.Scan", ScanRow, 0}},
	},
}

// IsNoRows reports whether an identity is that of the error which a [ScanRow] gives if the query has found nothing.
func IsNoRows(id string) bool {
	return id == "database/sql.ErrNoRows" || id == "github.com/jackc/pgx/v5.ErrNoRows"
}

// RESTError names the error of a call such as service.Files.Get(id).Do(), which takes no context. It is "" for any other function.
func RESTError(fn *types.Func) string {
	params := fn.Signature().Params()
	if fn.Signature().Recv() != nil && params.Len() == 1 && TypeOf(gotype.Element(params.At(0).Type())) == RESTCallOption {
		return "googleapi.Error"
	}
	return ""
}

// An SDK is a provider's library that fails with no other's errors.
type SDK struct {
	// Error is the Provider of its failures, and Target what errors.As must look for to find them.
	Error, Target string

	modules []string
}

var sdks = []SDK{
	{"genai.APIError", "genai.APIError", []string{"google.golang.org/genai"}},
	{"openai.Error", "*openai.Error", []string{"github.com/openai/openai-go"}},
	{"anthropic.Error", "*anthropic.Error", []string{"github.com/anthropics/anthropic-sdk-go"}},
	{"", "", []string{"google.golang.org/api", "github.com/googleapis/gax-go"}}, // only ever sought in vain: other libraries pass these on
}

// SDKOfFailure returns the SDK whose failures have this Provider.
func SDKOfFailure(provider string) (SDK, bool) {
	name, _, _ := strings.Cut(provider, " ")
	i := slices.IndexFunc(sdks, func(s SDK) bool { return s.Error == name && name != "" })
	if i < 0 {
		return SDK{}, false
	}
	return SDK{Error: provider, Target: sdks[i].Target + provider[len(name):]}, true
}

var majorVersion = regexp.MustCompile(`^/(v\d+)(/|$)`)

// VersionOf is " (v3)" for a named type of that major version of a known SDK, and "" for the first version and for other types.
// Each version has an error type of its own, under the same name.
func VersionOf(t types.Type) string {
	for _, s := range sdks {
		rest, ok := strings.CutPrefix(gotype.Named(t).Obj().Pkg().Path(), s.modules[0])
		if m := majorVersion.FindStringSubmatch(rest); ok && m != nil {
			return " (" + m[1] + ")"
		}
	}
	return ""
}

// FailureOfType returns the Provider of the failures in which errors.As finds the type t, which is ""
// if no SDK of the table has it. It reports false unless t is the error type of a known SDK.
func FailureOfType(t types.Type) (provider string, isKnown bool) {
	if !HasHTTPCode(t) {
		return "", false
	}
	path := gotype.Named(t).Obj().Pkg().Path() + "/"
	for _, s := range sdks {
		switch {
		case !slices.ContainsFunc(s.modules, func(module string) bool { return strings.HasPrefix(path, module+"/") }):
		case gotype.IsPointer(t) != strings.HasPrefix(s.Target, "*"):
			return "", true
		default:
			return s.Error + VersionOf(t), true
		}
	}
	return "", false
}
