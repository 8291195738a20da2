package main

import (
	"bytes"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"time"
)

type command struct {
	dir       string
	env, args []string
}

// usage is the wall time of a run, and the peak memory of its largest process.
type usage struct{ seconds, megabytes float64 }

func (b *bench) command(c command) *exec.Cmd {
	cmd := exec.CommandContext(b.ctx, c.args[0], c.args[1:]...)
	cmd.Dir = c.dir
	cmd.Env = slices.Concat(cmd.Environ(), []string{"GOWORK=off"}, c.env)
	return cmd
}

func (b *bench) output(c command) string {
	var stderr bytes.Buffer
	cmd := b.command(c)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		b.must(fmt.Errorf("%s: %w\n%s", cmd, err, &stderr))
	}
	return string(stdout)
}

// notAFinding matches the ways in which the tools say that they could not
// analyse something. Most of them have no exit code of their own for that.
var notAFinding = regexp.MustCompile(`(?m)^(#|go: |vet: |-: )|\(compile\)$|analysis skipped|internal error`)

// measure runs a linter. It fails unless the linter did its work, since giving up is fast.
func (b *bench) measure(c command) usage {
	cmd := b.command(c)
	start := time.Now()
	output, err := cmd.CombinedOutput()
	elapsed := time.Since(start)
	hasFindings := (cmd.ProcessState.ExitCode() == 1 || cmd.ProcessState.ExitCode() == 3) && bytes.Contains(output, []byte(".go:"))
	if err != nil && (!hasFindings || notAFinding.Match(output)) {
		b.must(fmt.Errorf("%s: %w\n%s", cmd, err, output))
	}
	return usage{elapsed.Seconds(), float64(peakBytes(cmd.ProcessState)) / 1e6}
}

// compare runs two commands in turn, after a call of before for each pair, and returns the medians.
func (b *bench) compare(runs int, before func(), ours, theirs command) (our, their usage) {
	var samples [2][]usage
	for run := range runs {
		before()
		// Each goes first half of the time, in case that warms something for the other.
		for _, i := range []int{run % 2, 1 - run%2} {
			samples[i] = append(samples[i], b.measure([]command{ours, theirs}[i]))
		}
	}
	return median(samples[0]), median(samples[1])
}

// compareWarm is compare after a run that fills the caches.
func (b *bench) compareWarm(runs int, before func(), ours, theirs command) (our, their usage) {
	b.compare(1, before, ours, theirs)
	return b.compare(runs, before, ours, theirs)
}

func median(samples []usage) usage {
	var seconds, megabytes []float64
	for _, s := range samples {
		seconds, megabytes = append(seconds, s.seconds), append(megabytes, s.megabytes)
	}
	slices.Sort(seconds)
	slices.Sort(megabytes)
	return usage{seconds[len(samples)/2], megabytes[len(samples)/2]}
}
