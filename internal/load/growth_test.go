package load_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/statuslint/statuslint/internal/linttest"
)

// BenchmarkPackages shows how time and allocation grow with the number of
// packages. In a chain each imports the one before; in a tree, its parent.
func BenchmarkPackages(b *testing.B) {
	for _, shape := range []struct {
		name     string
		imported func(int) int
	}{
		{"chain", func(i int) int { return i - 1 }},
		{"tree", func(i int) int { return (i - 1) / 2 }},
	} {
		for _, n := range []int{100, 1000, 10000} {
			b.Run(fmt.Sprintf("%s/%d", shape.name, n), func(b *testing.B) {
				p := newGenkitProject(b)
				p.write("p0/p.go", `package p0
import "github.com/firebase/genkit/go/core/status"
func F(id string) error { return status.Errorf(status.ErrNotFound, "no %s", id) }
`)
				for i := 1; i < n; i++ {
					p.write(fmt.Sprintf("p%d/p.go", i), fmt.Sprintf(`package p%d
import ("fmt"; below "example.com/current/p%d")
func F(id string) error {
	if err := below.F(id); err != nil { return fmt.Errorf("step: %%w", err) }
	return nil
}
func G() error { return fmt.Errorf("lost: %%v", F("")) }
`, i, shape.imported(i)))
				}
				b.ReportAllocs()
				for b.Loop() {
					p.CacheDir = b.TempDir()
					runWithoutErrors(b, p.Config)
				}
			})
		}
	}
}

// newGenkitProject returns an empty module that can import Genkit, with the real checks.
func newGenkitProject(t testing.TB) *project {
	p := newProject(t, "")
	p.Analyzers = widestChecks(t)
	for _, name := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(filepath.Join(linttest.ModuleDir(t, "current"), name))
		if err != nil {
			t.Fatal(err)
		}
		p.write(name, string(content))
	}
	return p
}
