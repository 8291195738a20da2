package golangci

import (
	"flag"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"

	"github.com/statuslint/statuslint/analyzers"
	"github.com/statuslint/statuslint/internal/config"
)

func TestExampleListsEverySettingWithItsDefault(t *testing.T) {
	content, err := os.ReadFile(".golangci.yml")
	if err != nil {
		t.Fatal(err)
	}
	var example struct {
		Linters struct {
			Settings struct {
				Custom map[string]struct{ Settings any }
			}
		}
	}
	if err := yaml.Unmarshal(content, &example); err != nil {
		t.Fatal(err)
	}
	got, err := config.Decode(example.Linters.Settings.Custom[name].Settings, analyzers.All())
	if err != nil {
		t.Fatal(err)
	}

	checks, options := map[string]config.Level{}, map[config.Option]bool{}
	for _, a := range analyzers.All() {
		checks[a.Name] = config.On
		a.Flags.VisitAll(func(f *flag.Flag) { options[config.Option{Check: a.Name, Name: f.Name}] = f.DefValue == "true" })
	}
	if diff := cmp.Diff(checks, got.Checks) + cmp.Diff(options, got.Options); diff != "" {
		t.Errorf("settings (-want +got):\n%s", diff)
	}
}
