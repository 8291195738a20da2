package cli

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/statuslint/statuslint/internal/load"
)

const (
	// progressDelay spares a quick run the flicker.
	progressDelay    = 400 * time.Millisecond
	progressInterval = 100 * time.Millisecond
)

// showProgress keeps a line about cfg's run on stderr, if that is a terminal,
// until stop wipes it.
func (c *console) showProgress(cfg *load.Config) (stop func()) {
	screen, isTerminal := screenOf(c.stderr)
	if !isTerminal || dumbTerminal() {
		return func() {}
	}
	var status atomic.Value
	status.Store("statuslint: finding packages")
	cfg.Progress = func(done, total int) {
		status.Store(fmt.Sprintf("statuslint: %d of %d packages", done, total))
	}

	stopped := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		// Spaces wipe the line, so that no terminal needs to know an escape.
		drawn := 0
		for wait := progressDelay; ; wait = progressInterval {
			select {
			case <-time.After(wait):
				line := status.Load().(string)
				if screen.Width > 0 {
					line = line[:min(len(line), screen.Width-1)]
				}
				drawn = max(drawn, len(line))
				_, _ = fmt.Fprintf(c.stderr, "\r%-*s", drawn, line)
			case <-stopped:
				if drawn > 0 {
					_, _ = fmt.Fprintf(c.stderr, "\r%s\r", strings.Repeat(" ", drawn))
				}
				return
			}
		}
	})
	return func() {
		close(stopped)
		drawing.Wait()
	}
}
