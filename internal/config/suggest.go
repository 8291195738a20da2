package config

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the known name that word may be a misspelling of, or "".
func Nearest(word string, known []string) string {
	nearest, least := "", max(2, len(word)/3)+1
	for _, name := range known {
		distance := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(name))
		if distance < least && distance < len(name) {
			nearest, least = name, distance
		}
	}
	return nearest
}

// Advice tells the writer of an unknown word what to write instead.
func Advice(word string, known []string) string {
	if nearest := Nearest(word, known); nearest != "" {
		return `did you mean "` + nearest + `"?`
	}
	if len(known) == 1 {
		return "the only one is " + known[0]
	}
	return "use one of " + strings.Join(known, ", ")
}
