package msgmatch

import (
	"strings"
	"testing"

	"example.com/current/support/store"
)

func TestText(t *testing.T) {
	if _, err := store.Find(""); !strings.Contains(err.Error(), "no dish") {
		t.Error(err)
	}
}
