package load

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/statuslint/statuslint/internal/userfile"
)

// An Overlay replaces the content of files, by absolute path. A file need not
// exist on disk, and nil content hides one that does.
type Overlay = map[string][]byte

// An overlayIndex is the file that the go command's -overlay flag names.
// It maps each path to that of its replacement, or to "" to hide it.
type overlayIndex struct{ Replace map[string]string }

// goFlag matches one entry of GOFLAGS, which may be in quotes as a whole.
var goFlag = regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`)

// overlayFlag returns the value of the last -overlay in GOFLAGS, or "".
func overlayFlag(goFlags string) (path string) {
	for _, flag := range goFlag.FindAllString(goFlags, -1) {
		name, value, _ := strings.Cut(strings.Trim(flag, `"'`), "=")
		if name == "-overlay" || name == "--overlay" {
			path = value
		}
	}
	return path
}

// readOverlay returns the overlay that GOFLAGS gives a go command in dir, if any.
func readOverlay(dir, goFlags string) (Overlay, error) {
	indexPath := overlayFlag(goFlags)
	if indexPath == "" {
		return nil, nil
	}
	data, err := os.ReadFile(userfile.Absolute(dir, indexPath))
	if err != nil {
		return nil, fmt.Errorf("the -overlay of GOFLAGS: %w", err)
	}
	var index overlayIndex
	if err := json.Unmarshal(data, &index); err != nil {
		return nil, fmt.Errorf("the -overlay of GOFLAGS: %s: %w", indexPath, err)
	}
	overlay := make(Overlay, len(index.Replace))
	for path, replacement := range index.Replace {
		var content []byte
		if replacement != "" {
			if content, err = os.ReadFile(userfile.Absolute(dir, replacement)); err != nil {
				return nil, fmt.Errorf("the -overlay of GOFLAGS: %w", err)
			}
		}
		overlay[userfile.Absolute(dir, path)] = content
	}
	return overlay, nil
}

// writeOverlay stores an overlay in dir, and returns the value for the go command's -overlay flag.
func writeOverlay(dir string, overlay Overlay) (indexPath string, err error) {
	index := overlayIndex{Replace: make(map[string]string, len(overlay))}
	for path, content := range overlay {
		if content == nil {
			index.Replace[path] = ""
			continue
		}
		index.Replace[path] = filepath.Join(dir, strconv.Itoa(len(index.Replace))+".go")
		if err := os.WriteFile(index.Replace[path], content, 0o600); err != nil {
			return "", err
		}
	}
	data, err := json.Marshal(index)
	if err != nil {
		return "", err
	}
	indexPath = filepath.Join(dir, "overlay.json")
	return indexPath, os.WriteFile(indexPath, data, 0o600)
}

// stack returns the files of both overlays. Where both have one, the upper wins.
func stack(lower, upper Overlay) Overlay {
	both := Overlay{}
	maps.Copy(both, lower)
	maps.Copy(both, upper)
	return both
}
