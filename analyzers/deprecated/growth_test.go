package deprecated_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/analyzers/deprecated"
	"github.com/statuslint/statuslint/internal/linttest"
)

// BenchmarkLongFunction gives the check's own time for each statement, which must not grow with their number.
func BenchmarkLongFunction(b *testing.B) {
	for _, shape := range []struct{ name, statement string }{
		{"details", `e.Details["k"] = 1`},
		{"constructors", `if err != nil { e = core.NewError(core.ABORTED, "x: %v", err) }`},
		{"fields", `_ = e.HTTPCode`},
	} {
		for _, count := range []int{3000, 30000} {
			b.Run(fmt.Sprintf("%s/%d", shape.name, count), func(b *testing.B) {
				config := linttest.Case{Module: "migration", Patterns: []string{"./long"}, Analyzer: deprecated.Analyzer}.Copy(b)
				var spent time.Duration
				run := config.Analyzers[0].Run
				config.Analyzers[0].Run = func(pass *analysis.Pass) (any, error) {
					start := time.Now()
					defer func() { spent += time.Since(start) }()
					return run(pass)
				}
				for b.Loop() {
					// The comment keeps the package out of the cache.
					linttest.Write(b, filepath.Join(config.Dir, "long", "long.go"), fmt.Sprintf(`package long // %d

import "github.com/firebase/genkit/go/core"

func f(err error) error {
	e := core.NewError(core.NOT_FOUND, "x")
	%s
	return e
}
`, time.Now().UnixNano(), strings.Repeat(shape.statement+"\n", count)))
					linttest.Run(b, config)
				}
				b.ReportMetric(float64(spent.Nanoseconds())/float64(b.N*count), "ns/statement")
			})
		}
	}
}
