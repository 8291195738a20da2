package formats

import "fmt"

func   saved(err error)error{
    if err==nil{return nil}
    return fmt.Errorf(`one
two
three: %v`,err) // want `%v drops`
}