package genkit

import (
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
)

// ModulePaths returns the paths under which Genkit is published.
func ModulePaths() []string { return slices.Clone(modulePaths) }

// folders are those of the packages that advice names.
var folders = map[string]string{"ai": "ai", "core": CorePackage, "genkit": "genkit", "middleware": "plugins/middleware", "status": StatusPackage}

var mention = regexp.MustCompile(`\b(ai|core|genkit|middleware|status)\.[A-Z]\w*`)

// An Installed Genkit holds the names that its packages declare, as "status.Errorf".
type Installed map[string]bool

// ReadInstalled reads the source of a Genkit module.
func ReadInstalled(dir string) (Installed, error) {
	names := Installed{}
	for pkg, folder := range folders {
		entries, _ := os.ReadDir(filepath.Join(dir, folder)) // an early release lacks some
		for _, entry := range entries {
			if !strings.HasSuffix(entry.Name(), ".go") || strings.HasSuffix(entry.Name(), "_test.go") {
				continue
			}
			file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, folder, entry.Name()), nil, parser.SkipObjectResolution)
			if err != nil {
				return nil, err
			}
			for _, id := range gosyntax.TopLevelNames(file) {
				names[pkg+"."+id.Name] = true
			}
		}
	}
	return names, nil
}

// HasStatus reports whether it has the new API.
func (in Installed) HasStatus() bool { return in["status.Errorf"] }

// Lacks returns the names of Genkit's in a text that it does not declare.
func (in Installed) Lacks(text string) []string {
	return slices.DeleteFunc(mention.FindAllString(text, -1), func(name string) bool { return in[name] })
}
