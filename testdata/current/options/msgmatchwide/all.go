package msgmatchwide

import (
	"strings"

	"example.com/current/support/store"
)

func plain(path string) bool {
	return strings.Contains(store.Open(path).Error(), "no such file") // want `the text of the error from store.Open`
}
