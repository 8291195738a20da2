package integration

import (
	"fmt"
	"strings"
	"testing"

	"github.com/statuslint/statuslint/internal/errflow/domain"
)

func TestReachedBoundsAreNamed(t *testing.T) {
	for name, c := range map[string]struct {
		bound   int
		program func(size int) files
		note    string
	}{
		"parameters": {domain.MaxParams, withParameters, "wide.go:5:6: Wide was not analysed in full: with its function literals it has over"},
		"link":       {domain.MaxOriginsOfASort, withImplementations, "half1/stores.go:772:38: over 256 errors of one sort meet in method example.com/current/port.Store.Get"},
	} {
		t.Run(name, func(t *testing.T) {
			notes := func(size int) string { return in(t, moduleWith(t, c.program(size))).try(statuslint(t), "./...").stderr }
			equal(t, "notes at the bound", notes(c.bound), "")
			contains(t, "notes past the bound", notes(c.bound+1), c.note)
		})
	}
}

func withParameters(count int) files {
	var names []string
	for i := range count {
		names = append(names, fmt.Sprint("e", i))
	}
	return files{"wide.go": fmt.Sprintf("package wide\n\nimport _ \"github.com/firebase/genkit/go/core/status\"\n\nfunc Wide(%s error) error { return e0 }\n", strings.Join(names, ", "))}
}

// withImplementations spreads the types behind one method over two packages, each with an error of its own.
func withImplementations(count int) files {
	program := files{"port/port.go": `package port

import "fmt"

type Store interface{ Get() error }

func Find(s Store) error { return fmt.Errorf("find: %v", s.Get()) }
`}
	for i := range count {
		pkg := fmt.Sprint("half", i%2)
		name := pkg + "/stores.go"
		if program[name] == "" {
			program[name] = "package " + pkg + "\n\nimport (\n\t\"example.com/current/port\"\n\t\"github.com/firebase/genkit/go/core/status\"\n)\n"
		}
		program[name] += strings.ReplaceAll(`
type store# struct{}

func (store#) Get() error { return status.Errorf(status.ErrNotFound, "no item #") }

func Wire#() port.Store { return store#{} }
`, "#", fmt.Sprint(i))
	}
	return program
}
