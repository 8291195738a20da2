package baseline

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"

	"github.com/statuslint/statuslint/internal/userfile"
)

// Write replaces the baseline's file in one step. Its error is a [*userfile.Error].
func (b *Baseline) Write() error {
	path, mode := b.Path, fs.FileMode(0o644)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
	}
	err := fs.ErrPermission // a rename would not ask
	if mode&0o200 != 0 {
		err = atomicwriter.WriteFile(path, b.encode(), mode)
	}
	if err != nil {
		return &userfile.Error{Path: b.Path, Err: fmt.Errorf("cannot be written: %w", userfile.Cause(err))}
	}
	return nil
}

// encode puts each entry on a line, so that a diff shows whole entries.
func (b *Baseline) encode() []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	fmt.Fprintf(&text, "{\n  \"version\": %d,\n  \"findings\": [", version)
	for i, entry := range b.Entries() {
		if i > 0 {
			text.WriteString(",")
		}
		text.WriteString("\n    ")
		_ = encoder.Encode(entry) // strings and numbers always encode
		text.Truncate(text.Len() - len("\n"))
	}
	text.WriteString("\n  ]\n}\n")
	return text.Bytes()
}
