// Package kit hides from the analysis what its functions do, so that only a declared role can tell.
package kit

import "reflect"

type Runner interface {
	Run(name string, operation func() error) error
}

// Again retries.
func Again(operation func() error) error { return call(operation) }

// AgainIf retries what again accepts.
func AgainIf(operation func() error, again func(error) bool) error { return call(operation) }

// AgainEach retries each operation.
func AgainEach(operations ...func() error) error { return call(operations[0]) }

// AgainAs retries an operation of any named type.
func AgainAs[F ~func() error](operation F) error { return call(operation) }

func call(operation any) error {
	err, _ := reflect.ValueOf(operation).Call(nil)[0].Interface().(error)
	return err
}

type Socket struct{ sent, logged []any }

// Reply sends its first argument, and logs the second.
func (s *Socket) Reply(public, private any) {
	s.sent, s.logged = append(s.sent, public), append(s.logged, private)
}

// Close sends no text.
func (s *Socket) Close(code int) {}

type coded struct {
	code  int
	cause any
}

func (c *coded) Error() string { return "failed" }

// Coded wraps an error.
func Coded(code int, err error) error { return &coded{code, err} }
