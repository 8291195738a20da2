package errflow_test

import (
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// layers lists the packages below errflow. Each may import only those before it.
var layers = []string{"codes", "gotype", "gosyntax", "guess", "models", "domain", "sink", "escape", "interpreter", "trackers", "link"}

func TestImportsGoOneWay(t *testing.T) {
	const prefix = "github.com/statuslint/statuslint/internal/"
	forbidden := map[string][]string{
		"domain":      {"go/ast", prefix + "errflow/models", prefix + "genkit"},
		"sink":        {"go/ast", "go/types"},
		"interpreter": {prefix + "genkit"},
		"link":        {"go/ast", prefix + "errflow/interpreter", prefix + "errflow/wiring/escape", prefix + "errflow/models"},
	}
	for i, layer := range layers {
		dirs := []string{layer}
		if trackers, _ := filepath.Glob(filepath.Join(layer, "*")); layer == "trackers" {
			dirs = slices.DeleteFunc(trackers, func(dir string) bool { info, err := os.Stat(dir); return err != nil || !info.IsDir() })
		}
		for _, dir := range dirs {
			pkg, err := build.ImportDir(dir, 0)
			if err != nil {
				t.Fatal(err)
			}
			for _, path := range pkg.Imports {
				below, isLayer := strings.CutPrefix(path, prefix+"errflow/")
				if (isLayer && !slices.Contains(layers[:i], below)) || slices.Contains(forbidden[layer], path) {
					t.Errorf("%s imports %s", dir, path)
				}
			}
		}
	}
}
