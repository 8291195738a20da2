package causes

import (
	"io"
	"strings"
	"testing"

	"example.com/web/kitchen"
	"github.com/firebase/genkit/go/core/status"
	"golang.org/x/xerrors"
)

func TestStatuses(t *testing.T) {
	for name, build := range built {
		if got := status.Of(build()); (got == status.NotFound) != strings.HasPrefix(name, "keeps") {
			t.Errorf("%s: got %s", name, got)
		}
	}
	if err := xerrors.Errorf("%w, as %w is", io.EOF, kitchen.Find()); status.Of(err) == status.NotFound {
		t.Errorf("a second verb wraps: %v", err)
	}
}
