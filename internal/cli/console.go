package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/term"

	"github.com/statuslint/statuslint/internal/report"
	"github.com/statuslint/statuslint/internal/userfile"
)

// A console is the command's output: results on stdout, the rest on stderr.
type console struct {
	stdout, stderr io.Writer
	// dir is the working directory, or that of -C. Paths are relative to it.
	dir string
	// problems are those printed so far. Any makes the exit code 2.
	problems []report.Problem
}

// enter checks the patterns, and makes dir the folder that paths start from; "" is the working directory.
func (c *console) enter(dir string, patterns ...string) error {
	for _, pattern := range patterns {
		if err := checkPattern(pattern); err != nil {
			return err
		}
	}
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return fmt.Errorf("cannot find the working directory: %w", err)
	}
	if info, err := os.Stat(absolute); err != nil {
		return fmt.Errorf("-C %s: %w", dir, userfile.Cause(err))
	} else if !info.IsDir() {
		return fmt.Errorf("-C %s: not a folder", dir)
	}
	c.dir = absolute
	return nil
}

// absolute resolves a path that the user gave.
func (c *console) absolute(path string) string { return userfile.Absolute(c.dir, path) }

// print writes a result to stdout.
func (c *console) print(write func(io.Writer) error) error {
	buffer := bufio.NewWriter(c.stdout)
	err := write(buffer)
	if err == nil {
		err = buffer.Flush()
	}
	if err != nil {
		return fmt.Errorf("cannot write the output: %w", userfile.Cause(err))
	}
	return nil
}

func (c *console) printText(text string) error {
	return c.print(func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

// notef tells the user something that leaves the exit code alone.
func (c *console) notef(format string, args ...any) {
	c.note(report.Problem{Message: fmt.Sprintf(format, args...)})
}

func (c *console) note(p report.Problem) {
	_, _ = fmt.Fprintln(c.stderr, p.Text(c.dir)) // there is nowhere left to complain
}

func (c *console) problem(p report.Problem) {
	c.problems = append(c.problems, p)
	c.note(p)
}

func (c *console) fail(err error) {
	if inFile, ok := errors.AsType[*userfile.Error](err); ok {
		c.problem(report.Problem{File: inFile.Path, Line: inFile.Line, Message: inFile.Err.Error()})
		return
	}
	message := strings.ReplaceAll(err.Error(), ": "+context.Canceled.Error(), "")
	if message == context.Canceled.Error() {
		message = "interrupted"
	}
	c.problem(report.Problem{Message: c.shortenPaths(message)})
}

// shortenPaths makes the paths in another package's message relative.
func (c *console) shortenPaths(message string) string {
	if c.dir == "" {
		return message
	}
	return strings.ReplaceAll(message, " "+c.dir+string(filepath.Separator), " ")
}

// screenOf describes the terminal that w is, if it is one.
func screenOf(w io.Writer) (screen report.Screen, isTerminal bool) {
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return screen, false
	}
	screen.Width, _, _ = term.GetSize(int(file.Fd()))
	screen.Colour = os.Getenv("NO_COLOR") == "" && !dumbTerminal()
	return screen, true
}

func dumbTerminal() bool { return os.Getenv("TERM") == "dumb" }
