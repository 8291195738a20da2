package integration

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/statuslint/statuslint/internal/linttest"
)

// A change is what a test of the module observes before unclassified's fixes, and after them.
type change struct{ Before, After string }

func unchanged(observed string) change { return change{observed, observed} }

// TestInterceptorsAndMajorVersions runs the fixtures whose own tests say what clients get.
func TestInterceptorsAndMajorVersions(t *testing.T) {
	linttest.Slow(t)
	in(t, linttest.ModuleDir(t, "rpc")).run(0, "go", "test", "./behind/...", "./majors")
}

// TestRPCHarms runs the code behind the findings in the harm packages, whose messages
// the analyzers' tests hold, against real servers and clients over loopback.
func TestRPCHarms(t *testing.T) {
	linttest.Slow(t)
	const private = "table menu has no pizza"
	current := map[string]change{
		"gRPC raw":          unchanged("rpc error: code = Unknown desc = " + private),
		"gRPC quoted":       unchanged("rpc error: code = NotFound desc = " + private),
		"gRPC cause":        unchanged("rpc error: code = Internal desc = sorry"),
		"Connect raw":       unchanged("unknown: " + private),
		"Connect quoted":    unchanged("internal: " + private),
		"Connect v2 raw":    unchanged("unknown."),
		"Connect v2 quoted": unchanged("not_found: " + private + "."),
		"Connect v2 cause":  unchanged("not_found: no dish."),

		"gRPC reads Genkit":    unchanged("false"),
		"Genkit reads gRPC":    unchanged("false"),
		"Connect reads gRPC":   unchanged("false"),
		"gRPC is cancelled":    unchanged("false"),
		"Connect is cancelled": unchanged("true"),

		"no dish":        {"500 internal", "400 invalid argument"},
		"long dish":      {"500 internal", "400 out of range"},
		"unknown dish":   {"500 internal", "404 not found"},
		"wrong password": {"500 internal", "401 unauthenticated"},

		"calls of plain after 408":       unchanged("4"),
		"calls of unavailable after 400": {"4", "1"},
		"calls of unavailable after 408": unchanged("4"),
		"calls of unknown after 503":     {"1", "4"},
		"calls of pointer after 400":     unchanged("4"),
		"calls of value after 400":       unchanged("1"),
		"calls of no request after 400":  unchanged("0"),
	}
	for model := range strings.FieldsSeq("grpc connect connect2 google plain") {
		current["calls of "+model+" after 400"] = change{"4", "1"}
		current["calls of "+model+" after 503"] = unchanged("4")
		current["Fallback helps "+model] = change{"false", "true"}
	}
	legacy := map[string]change{
		"no dish": {"500", "400"}, "long dish": {"500", "400"}, "no number": {"500", "400"}, "unknown dish": {"500", "404"}, "no token": {"500", "401"},
	}
	for model := range strings.FieldsSeq("grpc plain") {
		legacy["calls of "+model+" after 400"] = change{"4", "1"}
		legacy["calls of "+model+" after 408"] = unchanged("4")
		legacy["calls of "+model+" after 503"] = unchanged("4")
	}
	for module, changes := range map[string]map[string]change{"rpc": current, "rpclegacy": legacy} {
		t.Run(module, func(t *testing.T) {
			dir := filepath.Join(copyOf(t, module), "harm")
			before := observe(t, dir)
			in(t, dir).try(statuslint(t), "-fix", "-unsafe", "-unclassified", ".")
			after := observe(t, dir)
			for what, want := range changes {
				equal(t, what, change{before[what], after[what]}, want)
			}
		})
	}
}
