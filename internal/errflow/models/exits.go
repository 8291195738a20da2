package models

import (
	"go/types"
	"slices"
	"strings"
)

// EndsServer reports whether a function with the role [Exit] ends more than a test or a goroutine.
func EndsServer(fn *types.Func) bool { return fn.Pkg().Path() == "os" || fn.Pkg().Path() == "log" }

// Panics reports whether a function that does not return panics, as log.Panicf and its likes in other loggers do.
func Panics(fn *types.Func) bool { return strings.HasPrefix(fn.Name(), "Panic") }

// NeverFails reports whether a function returns an error only for the sake of an interface.
func NeverFails(fn *types.Func) bool {
	return fn.Pkg() != nil && slices.Contains([]string{"crypto/rand", "hash", "strings", "bytes"}, fn.Pkg().Path()) && fn.Name() != "ReadFrom"
}

// ReadsBinary reports whether a function reads a file that is embedded in the program.
func ReadsBinary(fn *types.Func) bool { return fn.Pkg() != nil && fn.Pkg().Path() == "embed" }

// RunsOnce reports whether a function runs its argument once in the life of the program.
func RunsOnce(fn *types.Func) bool {
	return fn.Pkg() != nil && strings.HasPrefix(FullName(fn), "sync.Once")
}

// RecoversRequests reports whether a function sets up a library's middleware that stops the panic of a request.
func RecoversRequests(fn *types.Func) bool {
	if IsStandard(fn.Pkg()) {
		return false
	}
	return strings.Contains(fn.Name(), "Recover") && fn.Signature().Recv() == nil && fn.Signature().Results().Len() == 1 && fn.Exported() ||
		strings.HasPrefix(fn.Pkg().Name(), "recover") || FullName(fn) == gin+".Default"
}
