package formats

import "fmt"

func   saved(err error)error{
    return fmt.Errorf(`one
two
three: %v`,err) // want `%v drops`
}