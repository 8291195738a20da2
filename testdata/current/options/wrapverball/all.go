package wrapverball

import (
	"fmt"
	"io"
	"strconv"
)

func plain(text string) error {
	if _, err := strconv.Atoi(text); err != nil {
		return fmt.Errorf("count: %v", err) // want `%v drops the error from strconv.Atoi: errors.Is`
	}
	return fmt.Errorf("%w: %v", io.EOF, io.ErrClosedPipe)
}
