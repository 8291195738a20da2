// Package integration tests statuslint as users meet it: installed, under go vet
// and golangci-lint, as a GitHub Action, as a pre-commit hook and in an editor.
//
// Tests that take minutes or need more than Go are switched on by variables,
// which .ci/run sets:
//
//	STATUSLINT_TEST_SLOW        any value: compile all fixtures under each driver, and install the module
//	STATUSLINT_TEST_GOLANGCI    the program built from tools/golangci-lint
//	STATUSLINT_TEST_ACTIONLINT  the program actionlint
//	STATUSLINT_TEST_NVIM        the program nvim, 0.11 or later
package integration
