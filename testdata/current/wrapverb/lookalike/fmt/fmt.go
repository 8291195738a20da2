// Package fmt is not the standard one.
package fmt

func Errorf(format string, args ...any) error { return nil }
