package rewrites_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/statuslint/statuslint/internal/errflow/link"
	"github.com/statuslint/statuslint/internal/flows"
	"github.com/statuslint/statuslint/internal/linttest"
	"github.com/statuslint/statuslint/internal/load"
)

// Not even the words of a finding depend on the order of declarations, files or packages.
func TestOrderDoesNotMatter(t *testing.T) {
	for _, module := range modules() {
		t.Run(module, func(t *testing.T) {
			config := load.Config{Dir: linttest.ModuleDir(t, module), Analyzers: checks(), CacheDir: linttest.CacheDir()}
			before := linttest.Run(t, config)

			// Each file has its declarations in reverse, and the name of the one that is as far from the other end.
			config.Overlay = load.Overlay{}
			for _, pkg := range parse(t, config.Dir) {
				for i, file := range pkg.Syntax {
					config.Overlay[pkg.Fset.File(pkg.Syntax[len(pkg.Syntax)-1-i].Pos()).Name()] = rewritten(t, pkg, file, reorder).out
				}
			}
			if diff := cmp.Diff(messages(before), messages(linttest.Run(t, config))); diff != "" {
				t.Error(diff)
			}

			units := slices.Clone(before.Program().Units)
			slices.Reverse(units)
			reversed := link.New(units, before.Program().Extent)
			for _, pkg := range before.Packages {
				if diff := cmp.Diff(flows.Of(before.Program(), pkg.Path), flows.Of(reversed, pkg.Path)); diff != "" {
					t.Error(diff)
				}
			}
		})
	}
}

func messages(result *load.Result) (all []string) {
	for _, f := range result.Findings() {
		all = append(all, fmt.Sprintf("%s: %s (latent: %t, fixed: %t)", f.Scope, f.Message, f.Latent, f.Fix != nil && f.Fix.Safe))
	}
	slices.Sort(all)
	return all
}
