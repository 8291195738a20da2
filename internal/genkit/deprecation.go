package genkit

import (
	"go/types"
	"regexp"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/codes"
)

// A Migration is the way in which uses of a deprecated name are rewritten.
type Migration uint8

// The migrations. Each one after Rename has traps of its own.
const (
	// Manual has no successor that behaves the same.
	Manual Migration = iota
	// Rename has a successor of the same type and behaviour.
	Rename
	RenameAlias
	RenameStatus
	MigrateConvert
	MigrateNewError
	MigratePublicError
	MigrateHTTPStatusCode
	MigrateCodeMap
	MigrateCodeConstant
	MigrateHTTPCodeField
)

// A Deprecation is a name that package core/status replaced.
type Deprecation struct {
	// Name is the old name as messages give it, such as "core.NewError".
	Name      string
	Migration Migration
	// Successor is the member of package status that the migration starts from.
	Successor string
	// Advice tells a person what to write instead.
	Advice string
	// Removed is whether the name is gone from the versions that have core/status.
	Removed bool
}

// StatusVersion is the version that added core/status and removed some names.
const StatusVersion = "v1.12.0"

const (
	reflectionAdvice = "it has no successor, so declare your own type and fill it from the error's Status and Message"
	validationAdvice = "from then on, test for invalid input with errors.Is(err, status.ErrInvalidInput)"
)

// deprecations is keyed by [Symbol], and for a field by its struct's symbol and its name.
var deprecations = withStatusConstants(map[string]Deprecation{
	"core.GenkitError":        {Migration: RenameAlias, Successor: "Error", Advice: "use status.Error, which is the same type"},
	"core.StatusName":         {Migration: RenameAlias, Successor: "Name", Advice: "use status.Name, which is the same type"},
	"core.StatusFromHTTPCode": {Migration: Rename, Successor: "FromHTTPCode", Advice: "use status.FromHTTPCode"},
	"core.AsGenkitError":      {Migration: MigrateConvert, Successor: "Convert", Advice: "use status.Convert"},
	"core.HTTPStatusCode":     {Migration: MigrateHTTPStatusCode, Successor: "Name", Advice: "use the status's HTTPCode method"},
	"core.StatusNameToCode":   {Migration: MigrateCodeMap, Successor: "Name", Advice: "use the status's Code method"},
	"core.NewError": {
		Migration: MigrateNewError, Successor: "Errorf",
		Advice: "use status.Errorf with a sentinel such as status.Base(name), and keep the last error argument with %w or WithCause",
	},
	"core.NewPublicError": {
		Migration: MigratePublicError, Successor: "PublicErrorf",
		Advice: `use status.PublicErrorf(status.Base(name), "%s", message).WithDetails(details), which returns a *status.Error`,
	},
	"core.UserFacingError": {
		Advice: "it does not match what status.PublicErrorf makes, so build errors with that, " +
			"and read both kinds with status.PublicMessage and status.Of",
	},
	"core.Status":    {Advice: "use status.Error, where the field Name is called Status, in JSON too"},
	"core.NewStatus": {Advice: `use status.Errorf(status.Base(name), "%s", message), whose field Name is called Status, in JSON too`},

	"core/status.Error.HTTPCode": {Name: "the field HTTPCode", Migration: MigrateHTTPCodeField, Advice: "use Status.HTTPCode()"},
	"core/status.Error.Source":   {Name: "the field Source", Advice: "Genkit never sets or reads it, so remove this use, or keep the value in Details"},

	"core.ReflectionError":               {Removed: true, Advice: reflectionAdvice},
	"core.ReflectionErrorDetails":        {Removed: true, Advice: reflectionAdvice},
	"core.ToReflectionError":             {Removed: true, Advice: reflectionAdvice},
	"core.GenkitError.ToReflectionError": {Removed: true, Advice: reflectionAdvice},
	"core.SchemaValidationError":         {Removed: true, Advice: validationAdvice},
	"core.NewSchemaValidationError":      {Removed: true, Advice: "from then on, use status.Errorf(status.ErrInvalidInput, ...)"},
})

func withStatusConstants(table map[string]Deprecation) map[string]Deprecation {
	for s := range codes.StatusCount {
		name := s.GoName()
		table["core."+s.String()] = Deprecation{Migration: RenameStatus, Successor: name, Advice: "use status." + name}
		table["core.Code"+name] = Deprecation{Migration: MigrateCodeConstant, Successor: name, Advice: "use status." + name + ".Code()"}
	}
	for symbol, d := range table {
		if d.Name == "" {
			d.Name = symbol
			table[symbol] = d
		}
	}
	return table
}

// Deprecation returns what replaced obj. Before core/status there is nothing to
// move to, so only the names that the upgrade removes count.
func (a API) Deprecation(obj types.Object) (Deprecation, bool) {
	symbol := Symbol(obj)
	if field := ErrorField(obj); field != "" {
		symbol = "core/status.Error." + field
	}
	d, ok := deprecations[symbol]
	return d, ok && (d.Removed || a.HasStatus)
}

// ErrorField returns the name of obj if it is a field of status.Error, and otherwise "".
func ErrorField(obj types.Object) string {
	field, ok := obj.(*types.Var)
	if !ok || !field.IsField() || field.Pkg() == nil {
		return ""
	}
	if _, pkg, _ := Split(field.Pkg().Path()); pkg != StatusPackage {
		return ""
	}
	if owner := field.Pkg().Scope().Lookup("Error"); owner != nil {
		if found, _, _ := types.LookupFieldOrMethod(owner.Type(), false, field.Pkg(), field.Name()); found == obj {
			return field.Name()
		}
	}
	return ""
}

// The compiler's words for a missing name, under any import name or a dot
// import, and for a missing method.
var (
	undefinedName   = regexp.MustCompile(`(?m)\bundefined: (?:[\pL\pN_]+\.)?([\pL\pN_]+)`)
	undefinedMethod = regexp.MustCompile(`\.(\w+) undefined \(type `)
)

// ExplainRemoved returns what to do about a compile error that names something
// Genkit has removed, and otherwise "".
func ExplainRemoved(compilerMessage string) string {
	var symbol string
	if match := undefinedName.FindStringSubmatch(compilerMessage); match != nil {
		symbol = "core." + match[1]
	} else if match := undefinedMethod.FindStringSubmatch(compilerMessage); match != nil {
		symbol = "core.GenkitError." + match[1]
	}
	d := deprecations[symbol]
	if !d.Removed {
		return ""
	}
	return d.Name + " was removed in Genkit " + StatusVersion + "; " + strings.TrimPrefix(d.Advice, "from then on, ")
}
