//go:build unix

package cli_test

import (
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/creack/pty"

	"github.com/statuslint/statuslint/internal/cli"
)

// onTerminal runs the command with both outputs on one terminal, whose text becomes the outcome's stdout.
func (p project) onTerminal(args ...string) outcome {
	p.t.Helper()
	screen, terminal, err := pty.Open()
	p.must(err)
	shown := make(chan string)
	go func() {
		text, _ := io.ReadAll(screen) // it ends in an error once the terminal is closed
		shown <- strings.ReplaceAll(string(text), "\r\n", "\n")
	}()
	code := cli.Main(p.t.Context(), append([]string{"-C", p.dir}, args...), terminal, terminal)
	p.must(terminal.Close())
	text := <-shown
	p.must(screen.Close())
	return outcome{p.t, args, code, text, ""}
}

func TestTerminal(t *testing.T) {
	p := newModule(t, files{"a.go": withSafeFix, "b.go": withUnsafeFix, "c.go": withNoFix})
	p.onTerminal().exits(1).prints("\x1b[")
	p.onTerminal("-format=full").exits(1).prints("\x1b[")

	t.Setenv("NO_COLOR", "1")
	o := p.onTerminal().exits(1).prints(
		"   5 | var Missing = core.NOT_FOUND\n     |               ^^^^^^^^^^^^^^\n",
		"     + var Missing = status.NotFound\n",
		"\n\n3 findings: 1 safe fix (-fix), 1 unsafe fix (-fix -unsafe). Run statuslint upgrade -fix first")
	o.check(!strings.Contains(o.stdout, "\x1b"), "no escapes")

	p.run("-write-baseline", baselineFile).exits(0)
	p.onTerminal("-baseline", baselineFile).exits(0).prints("No findings. The baseline hides 3.\n")
	p.onTerminal("-baseline", baselineFile, ".", "./none").exits(2).prints("1 error above: the result is incomplete.\n")
}

func TestProgressOfALongRunIsShownAndWiped(t *testing.T) {
	p := newModule(t, files{"a.go": withNothing})
	goCommand, err := exec.LookPath("go")
	p.must(err)
	p.write("slow/go", "#!/bin/sh\nsleep 1\nexec '"+goCommand+"' \"$@\"\n")
	p.must(os.Chmod(p.path("slow/go"), 0o755))
	t.Setenv("PATH", p.path("slow")+":"+os.Getenv("PATH"))

	p.onTerminal().exits(0).prints("\rstatuslint: finding packages", "   \rNo findings.\n")
}
