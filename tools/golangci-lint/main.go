// Command golangci-lint is golangci-lint with the statuslint plugin: what
// `golangci-lint custom` builds, with no repository to clone. It is a module of
// its own, so that statuslint does not depend on golangci-lint.
package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/statuslint/statuslint/golangci"
)

func main() {
	// With no Version, the cache is keyed by the binary, and so by the plugin's code.
	if err := commands.Execute(commands.BuildInfo{GoVersion: runtime.Version()}); err != nil {
		fmt.Fprintln(os.Stderr, "golangci-lint:", err)
		os.Exit(exitcodes.Failure)
	}
}
