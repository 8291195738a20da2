package domain

import "slices"

// A Place is a position that means the same in every process.
type Place struct {
	File         string
	Line, Column int
}

// A Step is a place that an error passed.
type Step struct {
	Place Place
	Note  string
	// Flattens marks a step that would drop a status, if the error had been given one before.
	Flattens bool
	// syntax belongs to whoever made the step, and does not leave its package.
	syntax any
}

// NewStep makes a step in the package at hand.
func NewStep(at Place, note string, syntax any) Step {
	return Step{Place: at, Note: note, syntax: syntax}
}

// Syntax is what [NewStep] was given, or nil if the step lies in another package.
func (s Step) Syntax() any { return s.syntax }

// maxTrail bounds a trail. Beyond it the last step is replaced.
const maxTrail = 6

func extended(trail []Step, step Step) []Step {
	return append(slices.Clip(trail[:min(len(trail), maxTrail-1)]), step)
}

// EveryFlow is the place of a value that can be any flow of the program.
var EveryFlow = Place{File: "every flow"}
