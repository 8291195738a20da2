package tested

import (
	"errors"
	"testing"
)

func TestTexts(t *testing.T) {
	if !isBusy(errors.New("HTTP 429")) || !isLate(errors.New("call: deadline exceeded")) {
		t.Error("a text is not found")
	}
}
