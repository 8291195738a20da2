// Statuslint finds mistakes in the error handling of Go programs that use
// Genkit. It runs as a command, and as a tool of go vet and go fix.
//
// Run statuslint -h for its flags, and statuslint explain for its checks.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/statuslint/statuslint/analyzers"
	"github.com/statuslint/statuslint/internal/cli"
	"github.com/statuslint/statuslint/internal/vettool"
)

func main() {
	if vettool.Called(os.Args[1:]) {
		tuneCollector(onePackageGrowth)
		vettool.Main(analyzers.All())
	}
	tuneCollector(wholeProgramGrowth)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	code := cli.Main(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(code)
}
