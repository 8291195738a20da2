package analyzers_test

import (
	"os/exec"
	"path"
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/analyzers"
	"github.com/statuslint/statuslint/internal/linttest"
	"github.com/statuslint/statuslint/internal/load"
)

// TestMistakesDoHarm lints mistakes, and then runs them on the real Genkit to see what their messages claim.
func TestMistakesDoHarm(t *testing.T) {
	misread := []string{"outcome", "reclassify", "retry", "unclassified"}
	for _, c := range []struct {
		module, dir string
		checks      []string
	}{
		{"current", "./answers", misread}, {"legacy", "./answers", misread},
		{"current", "./costs", []string{"dropped", "fatal", "leak"}}, {"legacy", "./handler", []string{"leak", "unclassified"}},
	} {
		t.Run(path.Join(c.module, c.dir), func(t *testing.T) {
			dir := linttest.ModuleDir(t, c.module)
			checks := slices.DeleteFunc(analyzers.All(), func(a *analysis.Analyzer) bool { return !slices.Contains(c.checks, a.Name) })
			linttest.Expect(t, linttest.Run(t, load.Config{Dir: dir, Patterns: []string{c.dir}, Analyzers: checks, CacheDir: linttest.CacheDir()}))

			test := exec.CommandContext(t.Context(), "go", "test", "-vet=off", c.dir)
			test.Dir = dir
			if output, err := test.CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, output)
			}
		})
	}
}
