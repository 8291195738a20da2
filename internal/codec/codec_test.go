package codec_test

import (
	"bytes"
	"reflect"
	"strconv"
	"sync"
	"testing"

	"github.com/statuslint/statuslint/internal/codec"
)

type (
	holder struct{ Items []any }
	early  struct{ Name string }
	late   struct{ Inner *early }
)

func init() {
	codec.Register(holder{})
	codec.Register(early{})
}

func encode(t *testing.T, value holder) []byte {
	data, err := codec.Encode(value)
	if err != nil {
		t.Error(err)
	}
	return data
}

func wantDecoded(t *testing.T, data []byte, want holder) {
	var got holder
	if err := codec.Decode(data, &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("decoded %+v, %v; want %+v", got, err, want)
	}
}

func TestValuesAreIndependent(t *testing.T) {
	var all sync.WaitGroup
	for i := range 50 {
		all.Go(func() {
			first, second := holder{[]any{early{strconv.Itoa(i)}}}, holder{[]any{i, holder{[]any{early{"inner"}}}}}
			one, two := encode(t, first), encode(t, second)
			wantDecoded(t, two, second)
			wantDecoded(t, one, first)
			if !bytes.Equal(one, encode(t, first)) || bytes.Contains(one, []byte("Items")) {
				t.Errorf("%q depends on what was encoded before, or describes its type", one)
			}
		})
	}
	all.Wait()
}

func TestALaterTypeLeavesEarlierValuesReadable(t *testing.T) {
	before := holder{[]any{early{"a"}}}
	data := encode(t, before)
	codec.Register(late{})
	after := holder{[]any{late{&early{"b"}}}}
	wantDecoded(t, encode(t, after), after)
	wantDecoded(t, data, before)
	if !bytes.Contains(codec.Preamble(), []byte("Inner")) {
		t.Error("the preamble lacks the later type")
	}
}

func TestAFailureHarmsNoOtherValue(t *testing.T) {
	value := holder{[]any{early{"a"}}}
	data := encode(t, value)
	if _, err := codec.Encode(holder{[]any{struct{ Unregistered int }{}}}); err == nil {
		t.Error("an unregistered type was encoded")
	}
	if err := codec.Decode(data[:len(data)-2], new(holder)); err == nil {
		t.Error("a value that is cut short was decoded")
	}
	wantDecoded(t, encode(t, value), value)
}

func TestPacked(t *testing.T) {
	type note struct{ Text string }
	codec.Register(note{})
	if got := codec.Pack(note{"soup"}).Unpack().Text; got != "soup" {
		t.Errorf("got %q", got)
	}
	if got := codec.Packed[note](nil).Unpack().Text; got != "" {
		t.Errorf("an empty one holds %q", got)
	}
}
