package errflow

import (
	"fmt"
	"slices"
	"sync"

	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/link"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/wiring/escape"
	"github.com/statuslint/statuslint/internal/errflow/wiring/sink"
)

// newUnit gathers what the link step needs of a package.
func newUnit(pkg *source.Package, flow *Result, graph *sink.Graph) *link.Unit {
	r := flow.interpreted()
	u := &link.Unit{
		Path: pkg.Types.Path(), Imports: importsOutsideTests(pkg), IsCommand: pkg.Types.Name() == "main", IsImportable: gotype.IsImportable(pkg.Types),
		IsOwn: flow.IsOwn, Genkit: flow.Genkit, UsesRecovery: r.UsesRecovery, Graph: graph,
	}
	var traffic link.Traffic
	for _, use := range r.Uses {
		if !pkg.InTest(use.Node) {
			at := pkg.Step(use.Node, "").Place
			u.Add(&use.Use, at)
			traffic.Add(&use.Use, at)
		}
	}
	var leftOut []domain.Binding
	u.Bindings, leftOut = r.Bindings()
	if models.IsFrameworkCore(pkg.Types) {
		u.ForgetReceivers() // its handlers and its developer UI serve no flow of their own accord
	}
	for _, g := range r.GivenUp {
		u.Limits = append(u.Limits, link.Limit{Place: g.Place, Message: fmt.Sprintf("%s was not analysed in full: %s", g.Name, g.Reason)})
	}
	traffic.Holds, traffic.Deliveries = slices.Compact(r.Callees.Holds), append(traffic.Deliveries, r.Callees.Inlets...)
	u.Traffic = codec.Pack(traffic)
	for _, b := range leftOut {
		u.Limits = append(u.Limits, link.Overflow(b.Symbol, b.Origins[0]))
	}
	return u
}

// interpretWithGraph builds the graph on another core meanwhile: the others often wait for one large package.
// The graph is nil for a part of Genkit, whose model stands for it.
func interpretWithGraph(pkg *source.Package, imports *imports, flow *Result) *sink.Graph {
	if !flow.IsOwn && models.IsFramework(pkg.Types) {
		return nil
	}
	follow := sync.OnceValue((&escape.Package{Fset: pkg.Fset, Types: pkg.Types, Info: pkg.Info, Files: pkg.Files, Model: pkg.Model, Imported: imports.Summary}).Follow)
	var other sync.WaitGroup
	defer other.Wait()
	other.Go(func() {
		defer func() { _ = recover() }() // the call below repeats any panic
		follow()
	})
	values := flow.interpreted().Values
	return follow()(values)
}

func importsOutsideTests(pkg *source.Package) (paths []string) {
	for _, file := range pkg.Files {
		for _, spec := range file.Imports {
			if name := pkg.Info.PkgNameOf(spec); name != nil && !pkg.InTest(file) && !models.IsStandard(name.Imported()) {
				paths = append(paths, name.Imported().Path())
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
