package analyzers_test

import (
	"os/exec"
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/analyzers"
	"github.com/statuslint/statuslint/internal/linttest"
	"github.com/statuslint/statuslint/internal/load"
)

// TestMisreadAnswersDoHarm lints mistakes, and then runs them on the real Genkit to see what their messages claim.
func TestMisreadAnswersDoHarm(t *testing.T) {
	checks := slices.DeleteFunc(analyzers.All(), func(a *analysis.Analyzer) bool {
		return !slices.Contains([]string{"outcome", "reclassify", "retry", "unclassified"}, a.Name)
	})
	for _, module := range []string{"current", "legacy"} {
		t.Run(module, func(t *testing.T) {
			dir := linttest.ModuleDir(t, module)
			linttest.Expect(t, linttest.Run(t, load.Config{Dir: dir, Patterns: []string{"./answers"}, Analyzers: checks, CacheDir: linttest.CacheDir()}))

			test := exec.CommandContext(t.Context(), "go", "test", "-vet=off", "./answers")
			test.Dir = dir
			if output, err := test.CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, output)
			}
		})
	}
}
