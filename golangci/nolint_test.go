package golangci

import "testing"

func TestNolint(t *testing.T) {
	for comment, want := range map[string]bool{
		"//nolint":                               true,
		"// nolint because":                      true,
		"//nolint:all":                           true,
		"//nolint:allowed":                       true, // golangci-lint looks only at the prefix
		"//nolint:errcheck,all":                  true,
		"//nolint:statuslint// why":              true,
		"//nolint:errcheck, StatusLint ,mnd":     true,
		"//nolint:errcheck":                      false,
		"//nolint:errcheck // all is well":       false,
		"//nolint:errcheck // unlike,statuslint": false,
		"//nolint:statuslint-extra":              false,
		"//NOLINT":                               false,
		"//nolintlint":                           false,
		"// see nolint":                          false,
	} {
		if got := nolint.MatchString(comment); got != want {
			t.Errorf("%s: got %t, want %t", comment, got, want)
		}
	}
}
