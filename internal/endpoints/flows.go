package endpoints

import (
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/statuslint/statuslint/internal/endpoints/machine"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/genkit"
)

// FlowAnswers returns what Genkit's handler would make of the errors of each flow that has a constant name, whether or not it is served.
func (p *Program) FlowAnswers(api genkit.API) map[string][]Answer {
	all := map[string][]Answer{}
	clear(p.code.Reached)
	for roots := range p.roots(func(fn *types.Func, _ *ssa.CallCommon) bool { return models.RoleOf(fn) == models.DefineFlow }) {
		l, found := newLibrary(p, api), map[string][]Answer{}
		l.Settle(func() { l.setUp(roots) }, func() {
			for _, flow := range machine.Union(l.flows...) {
				if name := l.AsText(flow.Parts[0]); len(name) == 1 && !strings.Contains(name[0].Text, Hole) {
					found[name[0].Text] = append(found[name[0].Text], l.answersOfFlow(flow)...)
				}
			}
		})
		for name, answers := range found {
			all[name] = append(all[name], answers...)
		}
	}
	return all
}

func (l *library) answersOfFlow(flow *atom) (answers []Answer) {
	c := call{Call: l.Entry(token.NoPos), l: l}.on(exchange{visit: &visit{answers: map[Answer]bool{}}})
	for _, o := range c.runAction(flow, l.Unknown(machine.Request)) {
		if !o.Panics() {
			for _, err := range o.Results[1].NotNil() {
				answers = append(answers, c.genkitAnswers(err, false)...)
			}
		}
	}
	return answers
}
