package state_test

import (
	"go/ast"
	"testing"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/source/sourcetest"
	"github.com/statuslint/statuslint/internal/errflow/state"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

// A scene is a function with two error variables, of which the first holds the outcome of a call.
type scene struct {
	*state.State
	pkg         *source.Package
	call        ast.Node
	err, copied *ast.Ident
}

var anyError = domain.NilValue.WithOrigins([]*domain.Origin{domain.NewOrigin(domain.Unknown, domain.AnyError, "try")})

func newScene(t *testing.T) scene {
	t.Helper()
	pkg := sourcetest.Check(t, "func f(err, copied error) {}")
	decl := pkg.Files[0].Decls[len(pkg.Files[0].Decls)-1].(*ast.FuncDecl)
	names := decl.Type.Params.List[0].Names
	s := scene{state.New(wiring.NewTable(pkg).NewLog(decl)), pkg, decl, names[0], names[1]}
	s.Enter(&state.Frame{Func: cond.New(pkg, decl)})
	s.Bind(pkg.LocalVariable(s.err), s.Track(s.call, 0, anyError), 1)
	s.Bind(pkg.LocalVariable(s.copied), anyError.With(func(v *domain.Value) { v.Aliases = s.subjects(s.err) }), 2)
	return s
}

func (s scene) value(variable *ast.Ident) *domain.Value { return s.Get(s.pkg.LocalVariable(variable)) }

func (s scene) subjects(variable *ast.Ident) []domain.Ref {
	return s.SubjectsOf(source.Operand{Value: s.value(variable), Expr: variable})
}

func TestATestOfACopyNarrowsTheErrorAndTheOutcome(t *testing.T) {
	s := newScene(t)
	before := s.Point
	s.Narrow(s.subjects(s.copied), domain.Only(domain.AnyContext))
	for name, v := range map[string]*domain.Value{"copy": s.value(s.copied), "error": s.value(s.err), "outcome": s.Outcome(s.call, 0)} {
		if !v.HasFailed() || v.Classes() != domain.AnyContext {
			t.Errorf("the %s is %+v", name, v)
		}
	}
	if before.Outcome(s.call, 0).HasFailed() {
		t.Error("an earlier point has changed")
	}
}

func TestAnAssignmentEndsAnAlias(t *testing.T) {
	s := newScene(t)
	s.Bind(s.pkg.LocalVariable(s.err), anyError, 3)
	s.Narrow(s.subjects(s.copied), domain.Except(domain.NilClass))
	if s.value(s.err).HasFailed() || !s.Outcome(s.call, 0).HasFailed() {
		t.Errorf("the new error is %+v, and the old outcome %+v", s.value(s.err), s.Outcome(s.call, 0))
	}
}

func TestAFlagTellsWhatTheErrorWasWhereItWasSet(t *testing.T) {
	s := newScene(t)
	start, flag := s.Env, s.pkg.LocalVariable(s.copied)
	var paths []*domain.Env
	for value, classes := range map[string]domain.Classes{domain.True: domain.AnyContext, domain.False: domain.AnyClass &^ domain.AnyContext} {
		s.Env = start
		s.Narrow(s.subjects(s.err), domain.Only(classes))
		s.Bind(flag, &domain.Value{Const: value, Probe: domain.NewProbe(s.subjects(s.err))}, 3)
		paths = append(paths, s.Env)
	}
	s.Env = s.Meet(nil, paths)
	if s.Assume(s.Get(flag).Probe, domain.True); s.value(s.err).Classes() != domain.AnyContext {
		t.Errorf("the error is %+v", s.value(s.err).Origins[0])
	}
}
