package fmtverb_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/statuslint/statuslint/internal/fmtverb"
)

func TestParse(t *testing.T) {
	for _, test := range []struct {
		format   string
		operands int
		want     []fmtverb.Verb
	}{
		{"100%% %v", 1, []fmtverb.Verb{{Char: 'v', Operand: 0, Start: 6, End: 8}}},
		{"%+[2]v%é", 3, []fmtverb.Verb{{Char: 'v', Flags: "+", Operand: 1, End: 6}, {Char: 'é', Operand: 2, Start: 6, End: 9}}},
		{"%-*.[3]*f", 4, []fmtverb.Verb{{Char: 'f', Flags: "-*.*", Operand: 3, End: 9}}},
		{"%08.2f%v", 1, []fmtverb.Verb{{Char: 'f', Flags: "08.2", End: 6}, {Char: 'v', Operand: -1, Start: 6, End: 8}}},
	} {
		if got := fmtverb.Parse(test.format, test.operands).Verbs; !slices.Equal(got, test.want) {
			t.Errorf("Parse(%q, %d) = %+v, want %+v", test.format, test.operands, got, test.want)
		}
	}
}

// A probe is an operand that records how fmt prints it. As an integer it also serves for a *.
type probe int

type printed struct {
	char    rune
	operand int
}

var prints []printed

func (p probe) Format(_ fmt.State, char rune) { prints = append(prints, printed{char, int(p)}) }

var complaint = regexp.MustCompile(`(?s)%!(\((EXTRA|NOVERB|BADWIDTH|BADPREC)|.\((BADINDEX|MISSING))`)

// FuzzParse holds Parse to what fmt does with the same format.
func FuzzParse(f *testing.F) {
	for _, format := range []string{
		"", "plain", "%v", "%s: %v", "100%% %v", "%", "%v%", "%+", "%.", "%.v", "%5.", "%5%", "%*%", "%[9]%",
		"%[2]v %[1]s", "%[2]v %v", "%+[1]v", "%[1]+v", "%*d %v", "%.*f", "%[2]*[1]d", "%[3]*.[2]*[1]f", "%.[1]2d",
		"%[1", "%[", "%[]", "%[]v", "%[0]v", "%[x]v", "%[-1]v", "%[1]2d", "%[1].2d", "%[1][2]v", "%[4]v %v",
		"%99999999v %v", "%.99999999v", "%[99999999]v", "%#+- 0v", "%é", "%\xff", "%\n", "%!",
	} {
		for operands := range uint8(4) {
			f.Add(format, operands)
		}
	}
	f.Fuzz(func(t *testing.T, format string, count uint8) {
		// fmt does not hand these verbs to a Formatter, and "(" could forge a complaint.
		format = strings.NewReplacer("T", "v", "p", "v", "w", "v", "(", "v").Replace(format)
		operands := make([]any, count%8)
		for i := range operands {
			operands[i] = probe(i)
		}
		prints = nil
		output := fmt.Sprintf(format, operands...)
		_, extra, _ := strings.Cut(output, "%!(EXTRA")
		want := prints[:len(prints)-strings.Count(extra, "=")]

		parsed := fmtverb.Parse(format, len(operands))
		var got []printed
		for _, verb := range parsed.Verbs {
			if verb.Operand >= 0 {
				got = append(got, printed{verb.Char, verb.Operand})
			}
			if directive := []rune(format[verb.Start:verb.End]); directive[0] != '%' || directive[len(directive)-1] != verb.Char {
				t.Errorf("%q: the verb %c spans %q", format, verb.Char, string(directive))
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q with %d operands pairs %v, but fmt pairs %v", format, len(operands), got, want)
		}
		if parsed.WellFormed == complaint.MatchString(output) {
			t.Errorf("%q with %d operands: WellFormed is %t, but fmt prints %q", format, len(operands), parsed.WellFormed, output)
		}
	})
}
