package wiring

import (
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// ReflectedSymbol stands for the errors of the methods with a name, of all that the program converts to any.
func ReflectedSymbol(method string) domain.Symbol {
	return domain.Symbol("method " + method + " of any")
}

// bindReflected binds the methods of a value that becomes an any. It leaves out their plain errors, of which there are too many.
func (b *binder) bindReflected(c put) {
	named := gotype.Named(c.from)
	if named == nil || b.reflected[named.Origin()] {
		return
	}
	b.reflected[named.Origin()] = true
	for method := range named.Origin().Methods() {
		var origins []*domain.Origin
		switch s := b.Summary(method); {
		case !method.Exported() || s == nil:
		case b.Model(method).Role == models.RunAction:
			origins = b.foreign(method, c.at)
		case !models.IsFramework(method.Pkg()):
			origins = domain.Filter(returnedErrors(s, method.Signature()), func(o *domain.Origin) bool { return o.Kind() == domain.Classified })
		}
		if len(origins) > 0 {
			b.bind(ReflectedSymbol(method.Name()), origins...)
		}
	}
}

func hasMethods(t types.Type) bool {
	named := gotype.Named(t)
	return named != nil && named.NumMethods() > 0 && !models.IsStandardType(named) && !gotype.IsError(t)
}
