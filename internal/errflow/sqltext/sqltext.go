// Package sqltext finds the columns that a statement writes and reads. It knows what the dialects have in common, and validates nothing.
package sqltext

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Statement is an INSERT, UPDATE or SELECT. Its names are as [Name] gives them.
type Statement struct {
	// Tables starts with the one that is written.
	Tables []string
	// Written holds the column that each argument goes into, by the argument's index.
	Written map[int]string
	// Read lists the columns of a result row. It is nil for a *.
	Read []string
}

var (
	start = regexp.MustCompile(`(?i)^\s*(--.*\s*)*(select|insert|replace|update|with)\s`)
	// lexeme matches a comment, a string, a placeholder, a name or a sign.
	lexeme = regexp.MustCompile(`--.*|'[^']*'|\?\d*|\$\d+|@p\d+|[\w."` + "`" + `]+|\S`)
)

// Name spells a column, a table or a Go field in a way that makes error_text, t."ErrorText" and ErrorText the same.
func Name(word string) string {
	return strings.ToLower(punctuation.Replace(word[strings.LastIndex(word, ".")+1:]))
}

var punctuation = strings.NewReplacer("_", "", `"`, "", "`", "")

// Parse returns nil for a text that is no such statement.
func Parse(text string) *Statement {
	if !start.MatchString(text) {
		return nil
	}
	s, words := &Statement{Written: map[int]string{}}, scan(text)
	var columns [][]string
	for i, depth := 0, 0; i+1 < len(words); i++ {
		switch rest := words[i+1:]; words[i] {
		case "(":
			depth++
		case ")":
			depth--
		case "into":
			if s.Tables = append(s.Tables, Name(rest[0])); len(rest) > 1 && rest[1] == "(" {
				columns = list(rest[2:])
			}
		case "update", "from", "join":
			s.Tables = append(s.Tables, Name(rest[0]))
		case "values":
			for j, value := range list(rest[1:]) {
				if j < len(columns) {
					s.write(columns[j], value)
				}
			}
		case "set":
			for _, assignment := range list(rest) {
				s.write(assignment, assignment)
			}
		case "select", "returning":
			if depth == 0 {
				s.Read = read(list(rest))
			}
		}
	}
	if len(s.Tables) == 0 {
		return nil
	}
	return s
}

// scan returns the words in lower case. Each placeholder becomes $ and its number.
func scan(text string) (words []string) {
	count := 0
	for _, word := range lexeme.FindAllString(strings.ToLower(text), -1) {
		switch {
		case strings.HasPrefix(word, "--"):
			continue
		case word == "?":
			count++
			word = "$" + strconv.Itoa(count)
		case word[0] == '?' || strings.HasPrefix(word, "@p"):
			word = "$" + strings.TrimLeft(word, "?@p")
		}
		words = append(words, word)
	}
	return words
}

// list splits words at their commas, up to the end of the clause or of the parentheses around them.
func list(words []string) (items [][]string) {
	items, depth := [][]string{nil}, 0
	for _, word := range words {
		switch {
		case depth == 0 && slices.Contains([]string{")", ";", "from", "where", "returning"}, word):
			return items
		case depth == 0 && word == ",":
			items = append(items, nil)
			continue
		case word == "(":
			depth++
		case word == ")":
			depth--
		}
		items[len(items)-1] = append(items[len(items)-1], word)
	}
	return items
}

func (s *Statement) write(column, value []string) {
	for _, word := range value {
		if n, err := strconv.Atoi(word[1:]); word[0] == '$' && err == nil && len(column) > 0 {
			s.Written[n-1] = Name(column[0])
		}
	}
}

// read returns the column that each item starts with, as that of COALESCE(error, NULL) AS failure does.
func read(items [][]string) (columns []string) {
	for _, item := range items {
		for len(item) > 2 && item[1] == "(" {
			item = item[2:]
		}
		if len(item) == 0 || len(item) <= 2 && item[len(item)-1] == "*" && item[0] != "(" {
			return nil
		}
		columns = append(columns, Name(item[0]))
	}
	return columns
}
