package load

import (
	"slices"
	"strings"
)

// A Cause is the errors that one remedy is likely to mend, in order.
type Cause []Error

// Causes groups the errors: those that have the same message, the imports that
// are missing for the same reason, and all code that may be too new to read.
func (r *Result) Causes() []Cause {
	var causes []Cause
	indexes := map[string]int{}
	for _, err := range r.Errors {
		key := err.cause()
		if i, seen := indexes[key]; seen {
			causes[i] = append(causes[i], err)
		} else {
			indexes[key] = len(causes)
			causes = append(causes, Cause{err})
		}
	}
	return causes
}

func (e Error) cause() string {
	switch {
	case e.MayBeTooNew:
		return "too new"
	case e.MissingImport != "":
		// The go command's reason is what remains without paths, addresses and advice.
		reason, _, _ := strings.Cut(e.Message, ";")
		reason, _, _ = strings.Cut(reason, " (imported by ")
		isName := func(word string) bool { return word == e.MissingImport || strings.ContainsAny(word, `./\`) }
		return "import: " + strings.Join(slices.DeleteFunc(strings.Fields(reason), isName), " ")
	case e.File == "":
		return e.Error()
	}
	return "message: " + e.Message
}

// MissingImports lists the import paths that the cause concerns, each once.
func (c Cause) MissingImports() []string {
	var paths []string
	for _, err := range c {
		if err.MissingImport != "" && !slices.Contains(paths, err.MissingImport) {
			paths = append(paths, err.MissingImport)
		}
	}
	return paths
}

// CountAnalysed returns how many of the named packages were analysed in full.
// External tests count as part of their package.
func (r *Result) CountAnalysed() (complete, named int) {
	incomplete := map[string]bool{}
	for _, p := range r.Packages {
		incomplete[p.Dir] = incomplete[p.Dir] || p.Incomplete
	}
	for _, isIncomplete := range incomplete {
		if !isIncomplete {
			complete++
		}
	}
	return complete, len(incomplete) + r.refused
}
