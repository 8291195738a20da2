package genkit_test

import (
	"strings"
	"testing"

	"github.com/statuslint/statuslint/internal/genkit"
)

func TestExplainRemoved(t *testing.T) {
	for message, want := range map[string]string{
		"undefined: core.SchemaValidationError":                                                           "core.SchemaValidationError was removed in Genkit v1.12.0; test for invalid input with errors.Is",
		"undefined: gcore.NewSchemaValidationError":                                                       "core.NewSchemaValidationError was removed in Genkit v1.12.0; use status.Errorf",
		"undefined: ReflectionErrorDetails":                                                               "core.ReflectionErrorDetails was removed in Genkit v1.12.0; it has no successor",
		"e.ToReflectionError undefined (type *core.GenkitError has no field or method ToReflectionError)": "core.GenkitError.ToReflectionError was removed",

		"undefined: core.NewError":           "",
		"undefined: core.ReflectionErrors":   "",
		"e.Code undefined (type T has no …)": "",
	} {
		if got := genkit.ExplainRemoved(message); !strings.HasPrefix(got, want) || (want == "") != (got == "") {
			t.Errorf("ExplainRemoved(%q) = %q, want %q…", message, got, want)
		}
	}
}
