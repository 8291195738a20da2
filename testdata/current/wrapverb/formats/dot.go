package formats

import . "fmt"

func dotted(err error) error {
	return Errorf("a: %v", err) // want `%v drops`
}
