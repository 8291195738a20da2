package flows_test

import (
	"bytes"
	"io"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/flows"
	"github.com/statuslint/statuslint/internal/linttest"
	"github.com/statuslint/statuslint/internal/load"
)

func TestListing(t *testing.T) {
	for _, c := range []struct {
		module, pattern, golden string
		write                   func(flows.Listing, io.Writer) error
	}{
		{"current", "./flows", "current.txt", flows.Listing.WriteTable},
		{"current", "./flows", "current.json", flows.Listing.WriteJSON},
		{"legacy", "./checks", "legacy.txt", flows.Listing.WriteTable},
	} {
		t.Run(c.golden, func(t *testing.T) {
			dir := linttest.ModuleDir(t, c.module)
			result := linttest.Run(t, load.Config{
				Dir: dir, Patterns: []string{c.pattern}, Analyzers: []*analysis.Analyzer{errflow.Analyzer}, CacheDir: linttest.CacheDir(),
			})
			var out bytes.Buffer
			if err := c.write(flows.NewListing(flows.Of(result.Program(), result.Packages[0].Path), dir, []string{dir}), &out); err != nil {
				t.Fatal(err)
			}
			linttest.Golden(t, "testdata/"+c.golden, out.Bytes())
		})
	}
}
