package models

import (
	"cmp"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// A streaming genkit.Handler sends lines of the form data: {"message": …}, and last one with "result" or with "error".

// IsEventPrefix reports whether a constant in Go syntax is the start of such a line.
func IsEventPrefix(constant string) bool { return constant == `"data:"` || constant == `"data: "` }

// NamesErrorEvent reports whether a search for a phrase may find the event of a failure.
func NamesErrorEvent(phrase string) bool { return strings.Contains(phrase, "error") }

// HasErrorEvent reports whether JSON fills a field of t with that event.
func HasErrorEvent(t types.Type) bool { return slices.Contains(jsonKeys(t), "error") }

// LacksErrorEvent reports whether t is a struct for the other two events alone.
func LacksErrorEvent(t types.Type) bool {
	return slices.Equal(slices.Sorted(slices.Values(jsonKeys(t))), []string{"message", "result"})
}

func jsonKeys(t types.Type) (keys []string) {
	if t == nil || gotype.Struct(t) == nil {
		return nil
	}
	fields := gotype.Struct(t)
	for i := range fields.NumFields() {
		key, _, _ := strings.Cut(reflect.StructTag(fields.Tag(i)).Get("json"), ",")
		keys = append(keys, strings.ToLower(cmp.Or(key, fields.Field(i).Name())))
	}
	return keys
}

// IsRows reports whether t is the result of a query, as *sql.Rows is.
func IsRows(t types.Type) bool {
	scan := gotype.Method(t, "Scan")
	return scan != nil && scan.Signature().Variadic() && Advances(t, "Next")
}
