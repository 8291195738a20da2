package cli_test

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// Users commit their settings and baselines, so testdata/v1 holds both as the
// first release wrote them. If this test fails, mend the code, not the files.
func TestVersion1FilesAsPeopleSaveThem(t *testing.T) {
	p := newModule(t, nil)
	p.must(os.CopyFS(p.dir, os.DirFS("testdata/v1")))
	p.run().exits(1).says().finds(
		"menu/crêpes.go:14 deprecated", "menu/crêpes.go:20 deprecated",
		"menu/crêpes.go:29 wrapverb", "menu/crêpes.go:31 wrapverb", "menu/crêpes.go:36 wrapverb")

	stored := files{}
	for _, name := range []string{".statuslint.yaml", baselineFile} {
		stored[name] = strings.ReplaceAll(p.read(name), "\r\n", "\n")
	}
	for name, saved := range map[string]struct {
		encoding encoding.Encoding
		lineEnd  string
	}{
		"plain":     {unicode.UTF8, "\n"},
		"CRLF":      {unicode.UTF8, "\r\n"},
		"BOM":       {unicode.UTF8BOM, "\r\n"},
		"UTF-16 LE": {unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "\r\n"},
		"UTF-16 BE": {unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "\n"},
	} {
		t.Run(name, func(t *testing.T) {
			p := project{t, p.dir}
			for file, text := range stored {
				encoded, err := saved.encoding.NewEncoder().String(strings.ReplaceAll(strings.TrimSpace(text), "\n", saved.lineEnd))
				p.must(err)
				p.write(file, encoded)
			}
			p.run("-baseline", baselineFile).exits(0).finds().says()
		})
	}
}
