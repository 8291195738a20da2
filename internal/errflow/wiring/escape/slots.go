package escape

import (
	"fmt"
	"go/types"
	"slices"
	"strconv"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/wiring/sink"
)

// carries reports whether values of type t are followed. The errors in a struct are followed by its fields.
func (b *builder) carries(t types.Type) bool {
	carries, known := b.carriers[t]
	if known || t == nil {
		return carries
	}
	b.carriers[t] = false // for a type that holds itself
	switch u := t.Underlying().(type) {
	case *types.Tuple:
		carries = slices.ContainsFunc(slices.Collect(u.Variables()), func(v *types.Var) bool { return b.carries(v.Type()) })
	case *types.Signature:
		carries = b.carries(u.Results()) || gotype.YieldsErrors(u)
	case *types.Interface:
		_, isParam := types.Unalias(t).(*types.TypeParam)
		carries = u.Empty() || isParam
	case interface{ Elem() types.Type }:
		carries = b.carries(u.Elem())
	}
	if named := gotype.Named(t); named != nil {
		carries = carries || gotype.IsError(t) || gotype.IsError(types.NewPointer(named)) || models.TypeOf(t) == models.Flow || models.TypeOf(t) == models.TaskGroup
	}
	b.carriers[t] = carries || gotype.IsError(t)
	return b.carriers[t]
}

func isAbstract(fn *types.Func) bool {
	receiver := fn.Signature().Recv()
	return receiver != nil && types.IsInterface(receiver.Type())
}

// resultSlot holds what a call of fn returns.
func resultSlot(fn *types.Func) sink.Slot {
	if isAbstract(fn) {
		return dispatchSlot(fn)
	}
	slot := sink.Slot{Package: fn.Pkg().Path(), Name: fn.Name(), Part: "func"}
	if receiver := fn.Signature().Recv(); receiver != nil && gotype.Named(receiver.Type()) != nil {
		slot.Part, slot.IsMember = "method of "+gotype.Named(receiver.Type()).Obj().Name(), true
	}
	return slot
}

func otherResultSlot(fn *types.Func, index int) sink.Slot {
	slot := resultSlot(fn)
	slot.Part += " result " + strconv.Itoa(index)
	return slot
}

// parameterSlot holds the arguments for a parameter. The index counts from 0, a receiver first.
func parameterSlot(fn *types.Func, index int) sink.Slot { return inputSlot(resultSlot(fn), index) }

func inputSlot(slot sink.Slot, index int) sink.Slot {
	slot.Part, slot.IsInput = slot.Part+" #"+strconv.Itoa(index), true
	return slot
}

// dispatchSlot holds the results of all methods that a call through an interface may run. It goes by
// name and arity, since an assertion or reflection can put a type behind an interface with no conversion.
func dispatchSlot(method *types.Func) sink.Slot {
	signature := method.Signature()
	return sink.Slot{Name: method.Name(), Part: fmt.Sprint(signature.Params().Len(), signature.Results().Len()), IsMember: true}
}

// variableSlot holds a package-level variable, or all of a package's fields that have one name.
func variableSlot(v *types.Var) sink.Slot {
	return sink.Slot{Package: v.Pkg().Path(), Name: v.Name(), IsMember: v.IsField()}
}
