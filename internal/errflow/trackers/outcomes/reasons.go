package outcomes

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// This file finds the models that call every answer whole, although their provider says why it stopped.
//
//	return &ai.ModelResponse{Message: ai.NewModelTextMessage(reply.Text), FinishReason: ai.FinishReasonStop}, nil

// ConstantStop is the use that reports a normal finish, and leaves the provider's Reason unread.
type ConstantStop struct {
	event.InPackage
	Reason string
}

// The marks of functions. Their Name is that of the provider's field, if one has been in reach.
var (
	// stops marks one that returns a response with the constant at the mark's step.
	stops = domain.MarkKind{Name: "always stops"}
	// hasReason marks one that handles a provider's answer which has a reason, and readsReason one that may read that.
	hasReason, readsReason = domain.MarkKind{Name: "has a reason"}, domain.MarkKind{Name: "reads the reason"}
)

// reasonIn names the field in which a provider's type, or a list in it, tells why the model stopped. It is "" if there is none.
func reasonIn(t types.Type, depth int) string {
	if element := gotype.Element(t); element != nil {
		t = element
	}
	if t == nil || gotype.Struct(t) == nil {
		return ""
	}
	owner := ""
	if named := gotype.Named(t); named != nil {
		if models.IsFrameworkCore(named.Obj().Pkg()) {
			return ""
		}
		owner = named.Obj().Name() + "."
	}
	for i, fields := 0, gotype.Struct(t); i < fields.NumFields(); i++ {
		field := fields.Field(i)
		if key, _, _ := strings.Cut(reflect.StructTag(fields.Tag(i)).Get("json"), ","); guess.IsFinishReason(field.Name()) || guess.IsFinishReason(key) {
			return owner + field.Name()
		}
		if depth > 0 && gotype.Element(field.Type()) != nil {
			if reason := reasonIn(field.Type(), depth-1); reason != "" {
				return reason
			}
		}
	}
	return ""
}

// reasonsRead reports whether a function may read a provider's reason, and otherwise returns the one in reach of each node.
func (t *tracker) reasonsRead(f *event.Function) (isRead bool, inReach map[ast.Node]string) {
	inReach = map[ast.Node]string{}
	for _, r := range t.readsIn(f) {
		reason := reasonIn(r.x.Type, 0)
		isReason := func(name string) bool { return guess.IsFinishReason(name) || strings.HasSuffix("."+reason, "."+name) }
		if slices.ContainsFunc(r.names, isReason) && !r.isOfFramework() {
			return true, nil
		}
		inReach[r.node] = reason
	}
	for _, c := range f.Calls {
		// A callee that gives a response reads the reason for that one alone.
		if c.HasMark(readsReason) && !c.Gives(models.ModelResponse) || c.Summary == nil && guess.IsFinishReason(c.PlainName()) {
			return true, nil
		}
		for _, m := range c.Marks(hasReason) {
			inReach[c.Node] = m.Name
		}
		if c.Summary == nil && c.Func != nil && c.Receiver != nil && !c.IsAbstract {
			inReach[c.Node] = reasonIn(c.Receiver.Type, 1) // reply.Text()
		}
		if (c.IsAbstract || c.Func == nil && c.Summary == nil) && slices.ContainsFunc(c.Args, func(x source.Operand) bool { return reasonIn(x.Type, 1) != "" }) {
			return true, nil
		}
	}
	return false, inReach
}

// endReasons records the constant reasons of a model. Of any other function it tells its callers.
func (t *tracker) endReasons(f *event.Function) (marks []domain.Mark) {
	isRead, inReach := t.reasonsRead(f)
	if isRead {
		return []domain.Mark{{Kind: readsReason}}
	}
	reasonBefore := func(b *cond.Block) (first string) {
		var before map[*cond.Block]bool
		for node, reason := range inReach {
			if reason != "" && b != nil && before == nil {
				before = b.Since(f.Blocks[0])
			}
			if reason != "" && (b == nil || before[f.BlockAt(node.Pos())]) && (first == "" || reason < first) {
				first = reason
			}
		}
		return first
	}
	if results := f.Signature.Results(); results.Len() == 0 || !models.HasRole(results.At(0).Type(), models.ModelResponse) {
		if reason := reasonBefore(nil); reason != "" {
			marks = append(marks, domain.Mark{Kind: hasReason, Name: reason})
		}
		return marks
	}
	// Whoever hands the provider's answer in may read its reason.
	isModel := models.ProviderOf(f.Signature) != "" &&
		!slices.ContainsFunc(gotype.Parameters(f.Signature), func(param *types.Var) bool { return reasonIn(param.Type(), 1) != "" })
	for _, r := range f.Returns {
		for _, m := range t.constantStops(f, r.Term(0)) {
			if m.Name == "" {
				m.Name = reasonBefore(r.At.Block)
			}
			if isModel && m.Name != "" {
				t.Emit(event.NewUse(source.NodeOf(m.Step), ConstantStop{Reason: m.Name}, nil))
			} else {
				marks = append(marks, m)
			}
		}
	}
	return marks
}

// constantStops returns the places that give a response its reason, if all give it the normal one.
func (t *tracker) constantStops(f *event.Function, response *cond.Term) (marks []domain.Mark) {
	seen := map[*cond.Term]bool{}
	for queue := []*cond.Term{response}; len(queue) > 0; queue = queue[1:] {
		made, reason := queue[0].Plain(), new(cond.Term)
		if seen[made] || made.IsZero() {
			continue
		}
		seen[made] = true
		switch c := f.CallOf(made); {
		case made.Op == cond.Merge:
			queue = append(queue, made.Args...)
			continue
		case made.Op == cond.Update && made.Name != models.FinishReasonField:
			queue = append(queue, made.Args[0])
			continue
		case c != nil && c.HasMark(stops):
			for _, m := range c.Marks(stops) {
				if source.NodeOf(m.Step) == nil {
					m.Step = t.Step(c.Node, "")
				}
				marks = append(marks, m)
			}
			continue
		case made.Op == cond.Update:
			reason = made.Args[1].Plain()
		case made.Op == cond.Literal:
			if i := slices.IndexFunc(made.Args, func(member *cond.Term) bool { return member.Name == models.FinishReasonField }); i >= 0 {
				reason = made.Args[i].Args[0].Plain()
			}
		}
		if reason.Value != strconv.Quote(models.NormalFinish) || reason.Node() == nil {
			return nil
		}
		marks = append(marks, domain.Mark{Kind: stops, Step: t.Step(reason.Node(), "")})
	}
	return marks
}
