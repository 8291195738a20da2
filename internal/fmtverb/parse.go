// Package fmtverb reads format strings as package fmt does, and finds their
// verbs in the source.
package fmtverb

import (
	"strings"
	"unicode/utf8"
)

// A Verb is one directive of a format.
type Verb struct {
	Char rune
	// Flags holds the flags, width and precision as written, without indexes.
	// It is empty for a bare verb.
	Flags string
	// Operand is the index of the operand that the verb prints, or -1.
	Operand int
	// Start and End bound the whole directive, in bytes of the format.
	Start, End int
}

// A Format is a parsed format string.
type Format struct {
	Text string
	// Verbs leaves out %%.
	Verbs []Verb
	// WellFormed is whether fmt accepts the syntax and the number of operands.
	// It says nothing of their types.
	WellFormed bool
}

// Parse pairs the verbs of a format with a number of operands.
func Parse(text string, operands int) Format {
	p := parser{Format: Format{Text: text, WellFormed: true}, operands: operands}
	for {
		skip := strings.IndexByte(text[p.at:], '%')
		if skip < 0 {
			break
		}
		p.at += skip
		p.directive()
	}
	// fmt looks for unused operands only in a format without indexes.
	if !p.reordered && p.next < operands {
		p.WellFormed = false
	}
	return p.Format
}

// maxNumber is the point past which fmt gives up on a width, precision or index.
const maxNumber = 1e6

type parser struct {
	Format
	operands  int
	at        int // offset of the next byte
	next      int // index of the next operand
	reordered bool

	// The state of the current directive.
	flags    []byte
	badIndex bool
}

// directive reads %[flags][index][width][.[index]precision][index]verb.
func (p *parser) directive() {
	start := p.at
	p.at++
	p.flags, p.badIndex = p.flags[:0], false
	for p.accept("#0+- ") {
	}

	indexed := p.index()
	if p.star() {
		indexed = false
	} else if p.digits() && indexed {
		p.badIndex = true
	}
	// A dot that ends the format is taken for the verb.
	if p.at+1 < len(p.Text) && p.accept(".") {
		p.badIndex = p.badIndex || indexed
		if indexed = p.index(); p.star() {
			indexed = false
		} else {
			p.digits()
		}
	}
	if !indexed {
		p.index()
	}

	char, size := utf8.DecodeRuneInString(p.Text[p.at:])
	p.at += size
	switch {
	case size == 0:
		p.WellFormed = false
	case char != '%':
		verb := Verb{Char: char, Flags: string(p.flags), Operand: -1, Start: start, End: p.at}
		if p.badIndex {
			p.WellFormed = false
		} else {
			verb.Operand = p.take()
		}
		p.Verbs = append(p.Verbs, verb)
	}
}

// accept moves the next byte to the flags, if it is one of chars.
func (p *parser) accept(chars string) bool {
	if p.at == len(p.Text) || strings.IndexByte(chars, p.Text[p.at]) < 0 {
		return false
	}
	p.flags = append(p.flags, p.Text[p.at])
	p.at++
	return true
}

// take consumes an operand and returns its index, or -1 if none is left.
func (p *parser) take() int {
	if p.next >= p.operands {
		p.WellFormed = false
		return -1
	}
	p.next++
	return p.next - 1
}

func (p *parser) star() bool {
	if !p.accept("*") {
		return false
	}
	p.take()
	return true
}

func (p *parser) digits() bool {
	_, size, ok := leadingNumber(p.Text[p.at:])
	p.flags = append(p.flags, p.Text[p.at:p.at+size]...)
	p.at += size
	return ok
}

// index reads [n], and reports whether it had that shape, in range or not.
func (p *parser) index() bool {
	rest := p.Text[p.at:]
	if !strings.HasPrefix(rest, "[") {
		return false
	}
	p.reordered = true
	inside, _, closed := strings.Cut(rest[1:], "]")
	if !closed || len(rest) < len("[n]") {
		p.at++
		p.badIndex = true
		return false
	}
	p.at += len(inside) + len("[]")
	n, size, ok := leadingNumber(inside)
	ok = ok && size == len(inside)
	if ok && 1 <= n && n <= p.operands {
		p.next = n - 1
	} else {
		p.badIndex = true
	}
	return ok
}

// leadingNumber reads the digits that start text. A number that is too large
// swallows all of text.
func leadingNumber(text string) (n, size int, ok bool) {
	for ; size < len(text) && '0' <= text[size] && text[size] <= '9'; size++ {
		if n > maxNumber {
			return 0, len(text), false
		}
		n = n*10 + int(text[size]-'0')
	}
	return n, size, size > 0
}

// Wraps counts the %w directives of a format.
func Wraps(format string) (count int) {
	for _, verb := range Parse(format, 0).Verbs {
		if verb.Char == 'w' {
			count++
		}
	}
	return count
}
