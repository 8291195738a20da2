// Package guess holds every judgement that is made by a name. A name decides only
// where there is no body to read and no model, and then by whole words:
// "checkHealth" has the word "health", and "Healthcare" has not.
package guess

import (
	"slices"
	"strings"
	"unicode"
)

// A name is the words of an identifier, header or path, in lower case.
type name []string

// split divides text at punctuation, at digits, and where a capital starts a
// word: "parseHTTPCode" gives parse, http and code.
func split(text string) (words name) {
	letters := []rune(text)
	start := 0
	end := func(at int) {
		if start < at {
			words = append(words, strings.ToLower(string(letters[start:at])))
		}
		start = at
	}
	for i, letter := range letters {
		switch {
		case !unicode.IsLetter(letter):
			end(i)
			start++
		case i > 0 && unicode.IsUpper(letter):
			lowerFollows := i+1 < len(letters) && unicode.IsLower(letters[i+1])
			if unicode.IsLower(letters[i-1]) || lowerFollows {
				end(i)
			}
		}
	}
	end(len(letters))
	return words
}

// Words returns the words of an identifier, in lower case.
func Words(identifier string) []string { return split(identifier) }

// A vocabulary is a list of terms, each of one or more words.
type vocabulary []name

// terms reads terms such as "sleep back-off".
func terms(list string) (v vocabulary) {
	for term := range strings.FieldsSeq(list) {
		v = append(v, strings.Split(term, "-"))
	}
	return v
}

func (n name) startsWith(v vocabulary) bool {
	return slices.ContainsFunc(v, func(term name) bool { return len(term) <= len(n) && slices.Equal(n[:len(term)], term) })
}

func (n name) endsWith(v vocabulary) bool {
	return slices.ContainsFunc(v, func(term name) bool { return len(term) <= len(n) && slices.Equal(n[len(n)-len(term):], term) })
}

func (n name) is(v vocabulary) bool {
	return slices.ContainsFunc(v, func(term name) bool { return slices.Equal(n, term) })
}

func (n name) has(v vocabulary) bool {
	for i := range n {
		if n[i:].startsWith(v) {
			return true
		}
	}
	return false
}
