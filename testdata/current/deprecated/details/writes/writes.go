// Package writes adds to the Details of errors, which are nil unless somebody has made them.
package writes

import (
	"errors"
	"log"
	"maps"

	"github.com/firebase/genkit/go/core/status"
)

func found(err error) {
	var e *status.Error
	if errors.As(err, &e) {
		e.Details["table"] = 1 // want `Details is nil in the errors that Genkit and status.Errorf make: this write then panics; make the map first`
	}
}

func foundAndMade(err error) {
	var e *status.Error
	if errors.As(err, &e) {
		if e.Details == nil {
			e.Details = map[string]any{}
		}
		e.Details["table"] = 1
	}
}

func madeOnOnePath(e *status.Error, ok bool) {
	if ok {
		e.Details = map[string]any{}
	}
	e.Details["table"] = 1 // want `this write then panics`
}

func madeForAnother(e, other *status.Error) {
	e.Details = map[string]any{}
	e = other
	e.Details["table"] = 1 // want `this write then panics`
}

func tested(e *status.Error) {
	if nil != e.Details {
		e.Details["table"] = 1
	}
	if len(e.Details) == 0 {
		return
	}
	e.Details["guests"] = 2
}

func testedBefore(e *status.Error) {
	if e.Details != nil {
		log.Print(e.Details["guests"])
	}
	e.Details["table"] = 1 // want `this write then panics`
}

func fresh() error {
	e := status.Errorf(status.ErrNotFound, "no table")
	e.Details["table"] = 1 // want `this write then panics`
	return e
}

func freshWithMap() error {
	e := status.Errorf(status.ErrNotFound, "no table").WithDetails(map[string]any{"guests": 2})
	e.Details["table"] = 1
	return e
}

func prepare(e *status.Error) { e.Details = map[string]any{} }

func prepared(e *status.Error) {
	prepare(e)
	e.Details["table"] = 1
}

func copied(e *status.Error, more map[string]any) {
	maps.Copy(e.Details, more) // want `this write then panics`
}

func copiedFrom(e *status.Error, more map[string]any) {
	maps.Copy(more, e.Details)
}

func set(details map[string]any) { details["table"] = 1 }

func handedOn(e *status.Error) {
	set(e.Details) // want `the write at writes.go:\d+ then panics`
}

func setIfAny(details map[string]any) {
	if details != nil {
		details["table"] = 1
	}
}

func handedOnAndTested(e *status.Error) {
	setIfAny(e.Details)
}

func converted(err, other error) {
	status.Convert(err).Details["table"] = 1   // want `this write then panics`
	status.Convert(other).Details["table"] = 1 // want `this write then panics`
}

func inACondition(e *status.Error, has func() bool) bool {
	return has() && add(e.Details) // want `the write at writes.go:\d+ then panics`
}

func add(details map[string]any) bool {
	details["table"] = 1
	return true
}

func firstInACondition(e *status.Error, has func() bool) {
	if add(e.Details) && has() { // want `the write at writes.go:\d+ then panics`
		log.Print("added")
	}
}

func testedWrongly(e *status.Error) {
	if e.Details == nil || len(e.Details) < 10 {
		e.Details["table"] = 1 // want `this write then panics`
	}
}

func madeForItsNamesake(e *status.Error, all []*status.Error) {
	e.Details = map[string]any{}
	for _, e := range all {
		e.Details["table"] = 1 // want `this write then panics`
	}
}

func inAMap(all map[string]status.Error) {
	all["first"].Details["table"] = 1 // want `this write then panics`
}

func otherLen(e *status.Error) {
	len := func() int { return 1 }
	if len() > 0 {
		e.Details["table"] = 1 // want `this write then panics`
	}
}

func madeOnEachPath(e *status.Error, ok bool) {
	switch {
	case ok:
		e.Details = map[string]any{"ok": true}
	case e.Details == nil:
		e.Details = make(map[string]any)
	}
	e.Details["table"] = 1
}

func madeOnMostPaths(e *status.Error, ok bool) {
	switch {
	case ok:
		e.Details = map[string]any{"ok": true}
	case e.Details != nil:
		e.Details = make(map[string]any)
	}
	e.Details["table"] = 1 // want `this write then panics`
}

func flagged(e, other *status.Error) {
	hasMap := e.Details != nil
	other = e
	if hasMap {
		e.Details["table"] = 1
	}
}

func flaggedForAnother(e, other *status.Error) {
	hasMap := e.Details != nil
	e = other
	if hasMap {
		e.Details["table"] = 1 // want `this write then panics`
	}
}

func madeBeforeALoop(e *status.Error, all []*status.Error) {
	e.Details = map[string]any{}
	for range all {
		e.Details["table"] = 1
	}
	for _, e = range all {
		e.Details["table"] = 1 // want `this write then panics`
	}
}

func foundWithAMap(err error) {
	var e *status.Error
	if errors.As(err, &e) && e.Details != nil {
		e.Details["table"] = 1
	}
	if e.Details != nil && errors.As(err, &e) {
		e.Details["table"] = 1 // want `this write then panics`
	}
}

func redacted(e *status.Error) {
	for key := range e.Details {
		e.Details[key] = "redacted"
	}
	if _, ok := e.Details["guest"]; ok {
		e.Details["guest"] = "redacted"
	}
	if _, ok := e.Details["guest"]; !ok {
		e.Details["guest"] = "unknown" // want `this write then panics`
	}
}

func replacedByOneWithAMap(e, other *status.Error) {
	e = other.WithDetails(map[string]any{})
	e.Details["table"] = 1
}
