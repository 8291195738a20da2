package formats

import . "fmt"

func dotted(err error) error {
	if err == nil {
		return nil
	}
	return Errorf("a: %v", err) // want `%v drops`
}
