package callgraph_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/statuslint/statuslint/internal/errflow/callgraph"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/source/sourcetest"
)

func TestCalleesComeFirstInAnyOrderOfDeclarations(t *testing.T) {
	declarations := []string{
		"func top() error { return c() }", "func a() error { return b() }", "func b() error { return c() }",
		"func c() error { a(); return errLeaf }", "var errLeaf error = leaf{}", "type leaf struct{}", `func (leaf) Error() string { return "" }`,
	}
	for seed := range uint64(20) {
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(declarations), func(i, j int) { declarations[i], declarations[j] = declarations[j], declarations[i] })
		pkg := sourcetest.Check(t, strings.Join(declarations, "\n"))
		var names [][]string
		for _, component := range callgraph.Components(pkg.Files, pkg.Types, pkg.Info)[1:] {
			names = append(names, nil)
			for _, d := range component {
				names[len(names)-1] = append(names[len(names)-1], gosyntax.NameOf(d.Syntax).Name)
			}
		}
		if got, want := fmt.Sprint(names), "[[Error] [errLeaf] [c b a] [top]]"; got != want {
			t.Fatalf("seed %d: got %s, want %s", seed, got, want)
		}
	}
}
