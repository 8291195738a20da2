// Package debugmode treats an error's text as public where the program shows it on purpose.
//
//	if config.Debug {
//		message = err.Error()
//	}
package debugmode

import (
	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// Track makes the tracker.
func Track(c event.Context) event.Tracker { return tracker{Context: c} }

type tracker struct {
	event.Base
	event.Context
}

func (tracker) Learned(fact cond.Fact) func(*domain.Origin) *domain.Origin {
	if fact.Implies(isDebugMode) {
		return shown
	}
	return nil
}

// shown returns an error whose text is public, and nil for text that is data.
func shown(o *domain.Origin) *domain.Origin {
	if o.AsText {
		return nil
	}
	return o.Narrow(domain.Narrowing{May: domain.AnyClass, Sure: domain.AnyClass, Public: true})
}

func (t tracker) Printed(_ source.Operand, text *domain.Value) *domain.Value {
	if len(text.Texts)+len(text.Fields) == 0 || !t.Here().Block.Knows(isDebugMode) {
		return text
	}
	return text.MapTexts(shown)
}

// Inherited covers a helper that is handed the error itself.
func (t tracker) Inherited(u *event.Use, _ source.Operand, _ *event.Call) bool {
	switch u.Detail.(type) {
	case domain.Send, domain.Publish:
		return !t.Here().Block.Knows(isDebugMode)
	}
	return true
}

// isDebugMode recognises
//
//	debug, config.IsDev(), !isProduction
//	mode == DebugMode, env == "development", env != "production"
//	os.Getenv("DEBUG") != ""
func isDebugMode(f cond.Fact) bool {
	return showsMode(f, guess.IsDebugMode) || showsMode(f.Negated(), guess.IsProductionMode)
}

func showsMode(f cond.Fact, isMode func(string) bool) bool {
	switch {
	case f.Op != cond.Equal:
		return f.Holds && names(f.Term, isMode)
	case f.Args[1].IsZero() || f.Args[1].Value == `"0"` || f.Args[1].Value == `"false"`:
		return !f.Holds && names(f.Args[0], isMode)
	}
	return f.Holds && (names(f.Args[0], isMode) || names(f.Args[1], isMode))
}

func names(t *cond.Term, isMode func(string) bool) bool {
	switch {
	case isMode(t.Name) || t.Op == cond.Const && isMode(t.Value):
		return true
	case t.Op == cond.Call && len(t.Args) > 0:
		return t.Args[len(t.Args)-1].Op == cond.Const && names(t.Args[len(t.Args)-1], isMode)
	case t.Op == cond.Named && len(t.Args) == 2:
		return names(t.Args[1], isMode)
	}
	return t.Name == "*" && names(t.Args[0], isMode)
}
