package endpoints

import (
	"go/types"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/statuslint/statuslint/internal/endpoints/machine"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/fmtverb"
)

// textCall evaluates the functions that make a message or a path. For any other it returns nil.
func (c call) textCall() []outcome {
	switch name := c.fullName(); {
	case name == "fmt.Sprintf":
		return c.Return(c.newFormat(c.Args[0], c.Args[1]).text())
	case name == "fmt.Sprint" || name == "fmt.Sprintln":
		return c.Return(c.printAll(c.operands()))
	case c.model.Role == models.Marshal:
		return []outcome{c.results(c.Path, c.Args[0], machine.Union(c.Nil(), c.foreignErrors()))} // its text is taken if it is sent
	case name == "path.Join":
		joined := c.Text("")
		for _, x := range c.operands() {
			joined = c.Concat(joined, c.Text("/"), x.value)
		}
		return c.Return(c.mapText(joined, cleanPath))
	case name == "net/http.StatusText":
		return c.forEach(func(code *atom) []value { return []value{c.statusText(value{code})} })
	case name == "strings.HasPrefix":
		return c.decide(func(a *atom) (_ value, verdict machine.Verdict) {
			for _, prefix := range c.Args[1] {
				verdict |= machine.HasPrefix(a, prefix)
			}
			return nil, verdict
		}, c.asBool)
	case textFunctions[name] != nil && len(c.Args[len(c.Args)-1]) == 1 && c.Args[len(c.Args)-1][0].Kind == machine.Text:
		return c.Return(c.mapText(c.Args[0], func(text string) string { return textFunctions[name](text, c.Args[len(c.Args)-1][0].Text) }))
	}
	return nil
}

// textFunctions take a text and their last argument.
var textFunctions = map[string]func(text, last string) string{
	"strings.TrimPrefix": strings.TrimPrefix, "strings.TrimSuffix": strings.TrimSuffix,
	"strings.Trim": strings.Trim, "strings.TrimLeft": strings.TrimLeft, "strings.TrimRight": strings.TrimRight,
	"strings.TrimSpace": func(text, _ string) string { return strings.TrimSpace(text) },
	"strings.ToLower":   func(text, _ string) string { return strings.ToLower(text) },
	"strings.ToUpper":   func(text, _ string) string { return strings.ToUpper(text) },
}

func (c call) mapText(v value, change func(string) string) value {
	return c.AsText(v).Map(func(a *atom) value { return c.With(a, func(t *machine.Traits) { t.Text = change(t.Text) }) })
}

func (c call) statusText(code value) value {
	return code.Settled().Map(func(a *atom) value {
		if a.Kind == machine.Int {
			return c.Text(http.StatusText(a.Int))
		}
		return c.AsText(value{a})
	})
}

// A format is a format string with its operands.
type format struct {
	c        call
	formats  value
	operands []value
	// isExact is false if it is not known how many operands there are. One then stands for all.
	isExact bool
}

func (c call) newFormat(formats, operands value) format {
	elements, isExact := c.Elements(operands)
	return format{c, c.AsText(formats), elements, isExact}
}

// with returns the format with one atom as an operand.
func (f format) with(operand int, a *atom) format {
	f.operands = slices.Clone(f.operands)
	f.operands[operand] = value{a}
	return f
}

func (f format) text() value {
	c := f.c
	return f.formats.Map(func(format *atom) value {
		literal := func(from, to int) value {
			return c.With(format, func(t *machine.Traits) { t.Text = strings.ReplaceAll(t.Text[from:to], "%%", "%") })
		}
		parsed, end := fmtverb.Parse(format.Text, len(f.operands)), 0
		var parts []value
		for _, verb := range parsed.Verbs {
			printed := c.AsText(c.Unknown(c.SourceOf(f.operands...)))
			if f.isExact && verb.Operand >= 0 && verb.Flags == "" && strings.ContainsRune("vswdq", verb.Char) {
				printed = c.print(f.operands[verb.Operand])
			}
			if verb.Char == 'q' {
				printed = c.mapText(printed, strconv.Quote)
			}
			parts, end = append(parts, literal(end, verb.Start), printed), verb.End
		}
		if !parsed.WellFormed { // operands that are left over are printed too
			parts = append(parts, c.New(machine.Traits{Kind: machine.Text, From: c.SourceOf(f.operands...)}))
		}
		return c.Concat(append(parts, literal(end, len(format.Text)))...)
	})
}

// wrapped lists the operands under %w. A format that is not known may wrap any.
func (f format) wrapped() (operands []int) {
	for _, format := range f.formats {
		for _, verb := range fmtverb.Parse(format.Text, len(f.operands)).Verbs {
			if verb.Char == 'w' && f.isExact && verb.Operand >= 0 {
				operands = appendNew(operands, verb.Operand)
			} else if verb.Char == 'w' && !f.isExact {
				operands = appendNew(operands, 0)
			}
		}
	}
	return operands
}

func (f format) causes() (causes []value) {
	for _, i := range f.wrapped() {
		causes = append(causes, f.operands[i])
	}
	return causes
}

// lastError is what core.NewError wraps.
func (f format) lastError() []value {
	for _, v := range slices.Backward(f.operands) {
		if errs := v.Filter(isError); len(errs) > 0 {
			return []value{errs}
		}
	}
	return nil
}

func isError(a *atom) bool {
	_, isFailure := failureOf(a)
	return isFailure || a.Kind == machine.Boxed && gotype.IsError(a.Type)
}

// print returns what %v makes of a value.
func (c call) print(v value) value {
	if len(v) > 1 && v[0].Kind == machine.Boxed && gotype.IsBasic(v[0].Type, types.IsInteger) {
		return c.AsText(c.Unknown(c.SourceOf(v)))
	}
	return v.Settled().Map(func(a *atom) value {
		switch {
		case isError(a):
			return c.errorText(value{a})
		case a.Kind == machine.Boxed && gotype.HasMethod(a.Type, "String") && !models.HasRole(a.Type, models.StatusName):
			return c.AsText(c.Unknown(c.SourceOf(value{a})))
		case a.Kind == machine.Boxed && gotype.IsText(a.Type) && a.Parts[0].Has(machine.Boxed): // it has been marshalled
			return c.Concat(c.Unknown(machine.Elsewhere), c.body(a.Parts[0], a.Type, true), c.Unknown(machine.Elsewhere))
		case a.Kind == machine.Boxed:
			return c.AsText(a.Parts[0])
		}
		return c.AsText(value{a})
	})
}

func (c call) printAll(operands []operand) value {
	var parts []value
	for _, x := range operands {
		parts = append(parts, c.body(x.value, x.typ, false))
	}
	return c.Concat(parts...)
}

// maxBodyDepth bounds the structs, maps and pointers that are followed to the texts in a body.
const maxBodyDepth = 6

// body returns the text that a client reads of a value of type t. Of data that is encoded, it is the texts in it, joined by colons.
func (c call) body(v value, t types.Type, isEncoded bool) value {
	return v.Settled().Map(func(a *atom) value {
		if texts := c.AsText(c.texts(value{a}, t, isEncoded, 0)); !slices.Equal(texts, c.Text("")) || a.Kind == machine.Text || a.Kind == machine.Zero || isString(a.Type) {
			return texts
		}
		return c.Text(Hole)
	})
}

func (c call) texts(v value, t types.Type, isEncoded bool, depth int) value {
	nothing := c.Text("")
	return v.Settled().Map(func(a *atom) value {
		f, isFailure := failureOf(a)
		var parts []value
		switch fields := gotype.Struct(t); {
		case a.Kind == machine.Text && (a.Text != Hole || a.At.IsValid() || depth == 0):
			return value{a}
		case isError(a) && !isEncoded && !gotype.IsText(t):
			return c.errorText(value{a})
		case f.class == statusError && f.isOld && !c.l.release().HasStatus: // its details hold a stack trace
			return c.Concat(c.l.statusName(value{a}), c.Text(": "), c.l.messageOf(a), c.Text(": "+Hole))
		case f.class == statusError:
			return c.Concat(c.l.statusName(value{a}), c.Text(": "), c.l.messageOf(a))
		case isFailure && f.class > statusError:
			return c.l.messageOf(a)
		case a.Kind == machine.Unknown && (depth == 0 || gotype.IsError(t)), a.Kind == machine.Boxed && gotype.HasMethod(a.Type, "MarshalJSON") && depth == 0:
			return c.Text(Hole)
		case depth > maxBodyDepth:
		case a.Kind == machine.Boxed:
			return c.texts(a.Parts[0], a.Type, isEncoded || gotype.IsText(t), depth+min(depth, 1))
		case a.Kind == machine.Pointer && gotype.IsPointer(t):
			return c.texts(c.Load(value{a}), gotype.Pointee(t), true, depth+1)
		case a.Kind == machine.Pointer && gotype.IsMap(t):
			_, values, _ := c.Entries(a)
			for _, entry := range values {
				parts = append(parts, c.texts(entry, gotype.Element(t), true, depth+1))
			}
		case a.Kind == machine.Slice && gotype.Element(t) != nil:
			elements, _ := c.Elements(value{a})
			for _, element := range elements[:min(len(elements), max(a.Int, 0))] {
				parts = append(parts, c.texts(element, gotype.Element(t), true, depth+1))
			}
		case a.Kind == machine.Struct && fields != nil && fields.NumFields() == len(a.Parts):
			for i, field := range a.Parts {
				if types.IsInterface(fields.Field(i).Type()) { // what is neither text nor an error there is the answer's data
					field = field.Filter(func(a *atom) bool { return isError(a) || a.Kind != machine.Boxed || isString(a.Type) })
				}
				if len(field) > 0 && (fields.Field(i).Exported() || fields.Field(i).Embedded()) && reflect.StructTag(fields.Tag(i)).Get("json") != "-" {
					parts = append(parts, c.texts(field, fields.Field(i).Type(), true, depth+1))
				}
			}
		}
		all := nothing
		for _, part := range parts {
			all = c.mapText(c.Concat(all, c.Text(": "), part), func(text string) string {
				return strings.TrimSuffix(strings.TrimPrefix(text, ": "), ": ")
			})
		}
		return all
	})
}
