// Package core only looks like Genkit's.
package core

const NOT_FOUND = "NOT_FOUND"

type GenkitError struct{ HTTPCode int }

func NewError(name, format string, args ...any) *GenkitError { return nil }
