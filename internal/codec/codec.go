// Package codec is gob for thousands of small values.
//
// A gob stream describes its types before its first value, and reading those descriptions costs as much as reading a
// package's facts. So encoders and decoders are reused here, after they have exchanged a sample of every type.
package codec

import (
	"bytes"
	"encoding/gob"
	"maps"
	"reflect"
	"slices"
	"sync"
)

var (
	mu sync.Mutex
	// samples holds a value of each registered type, by the type's name.
	samples = map[string]any{}
	// latest is nil if a type has been registered since it was made.
	latest *streams
)

// Register is [gob.Register]. It is needed for the type of each value that is encoded, too.
func Register(sample any) {
	mu.Lock()
	defer mu.Unlock()
	if name := reflect.TypeOf(sample).String(); samples[name] == nil {
		gob.Register(sample)
		samples[name], latest = sample, nil
	}
}

// streams are the encoders and decoders that have seen the same samples.
type streams struct {
	preamble           []byte
	encoders, decoders sync.Pool
}

type encoder struct {
	*gob.Encoder
	out bytes.Buffer
}

type decoder struct {
	*gob.Decoder
	in bytes.Reader
}

func current() *streams {
	mu.Lock()
	defer mu.Unlock()
	if latest == nil {
		latest = newStreams()
	}
	return latest
}

func newStreams() *streams {
	var ordered []any
	for _, name := range slices.Sorted(maps.Keys(samples)) {
		ordered = append(ordered, samples[name])
	}
	s := new(streams)
	s.encoders.New = func() any {
		e := new(encoder)
		e.Encoder = gob.NewEncoder(&e.out)
		must(e.Encode(ordered))
		return e
	}
	s.decoders.New = func() any {
		d := new(decoder)
		d.in.Reset(s.preamble)
		d.Decoder = gob.NewDecoder(&d.in)
		must(d.Decode(new([]any)))
		return d
	}
	s.preamble = s.encoders.Get().(*encoder).out.Bytes()
	return s
}

// must panics if gob cannot encode a registered type.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

// Preamble describes the registered types. What one process has encoded, another can decode only if their preambles are equal.
func Preamble() []byte { return current().preamble }

// Encode returns the bytes of a value whose type is registered.
func Encode(value any) ([]byte, error) {
	s := current()
	e := s.encoders.Get().(*encoder)
	e.out.Reset()
	if err := e.Encode(value); err != nil {
		return nil, err
	}
	defer s.encoders.Put(e)
	return bytes.Clone(e.out.Bytes()), nil
}

// Decode is the inverse of [Encode].
func Decode(data []byte, into any) error {
	s := current()
	d := s.decoders.Get().(*decoder)
	d.in.Reset(data)
	if err := d.Decode(into); err != nil {
		return err
	}
	s.decoders.Put(d)
	return nil
}

// Packed is a value that stays encoded until it is needed. If it is empty, it holds the zero value.
// Like all bytes of this package, it may only go to a process that has the same [Preamble].
type Packed[T any] []byte

// Pack encodes a value whose type is registered.
func Pack[T any](value T) Packed[T] {
	data, err := Encode(value)
	must(err)
	return data
}

// Unpack decodes the value.
func (p Packed[T]) Unpack() *T {
	value := new(T)
	if len(p) > 0 {
		must(Decode(p, value))
	}
	return value
}
