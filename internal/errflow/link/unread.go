package link

import (
	"path/filepath"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/wiring/sink"
	"github.com/statuslint/statuslint/internal/genkit"
)

// addUnread makes unknown all that a file may name which was not analysed.
func (p *Program) addUnread(g *graph, files []sink.Unread) {
	if len(files) == 0 {
		return
	}
	byName, byFolder := map[string][]sink.Slot{}, map[[2]string]*Unit{}
	for slot := range g.slots {
		byName[slot.Name] = append(byName[slot.Name], slot)
	}
	for _, u := range p.Units {
		if u.Graph != nil {
			byFolder[[2]string{u.Graph.Dir, u.Graph.Package}] = u
		}
	}
	for _, file := range files {
		own := byFolder[[2]string{filepath.Dir(file.Path), file.Package}]
		imported := domain.Filter(file.Imports, func(path string) bool { return p.byPath[path] != nil && p.byPath[path].IsOwn })
		// It runs with its package, unless its imports bring further ones together.
		unit, inTest, names := len(p.Units), isTest(file.Path), &sink.Graph{Files: []string{file.Path}}
		if own != nil && !slices.ContainsFunc(imported, func(path string) bool { return !slices.Contains(own.Graph.Imports, path) }) {
			unit = g.numbers[own]
		}
		lose := func(slot sink.Slot, sinks sink.Set, line int32) {
			g.exits[unit] = append(g.exits[unit], exit{arc{g.slot(slot), unit, inTest}, sinks, names, sink.Position{Line: line, Column: 1}})
		}

		isAttached := own != nil || len(imported) > 0
		usesGenkit := slices.ContainsFunc(file.Imports, genkit.IsPackage)
		if usesGenkit && file.FindsFlows {
			lose(sink.EveryFlow, sink.Unknown|sink.Client, 1)
		}
		if usesGenkit && (file.FindsFlows || isAttached && !inTest) {
			lose(sink.EveryRun, sink.Unknown, 1)
		}
		if !isAttached {
			continue
		}
		for _, name := range file.Names {
			if name.Text == "Details" && !inTest {
				lose(sink.EveryDetails, file.Details, name.Line)
			}
			for _, slot := range byName[name.Text] {
				if sinks := sinksOfMention(file, name, slot, own != nil && slot.Package == own.Path); sinks != 0 {
					lose(slot, sinks, name.Line)
					if !inTest && !genkit.IsPackage(slot.Package) {
						g.connect(sink.EveryRelay, slot, unit) // it may put any error there, too
					}
				}
			}
		}
	}
}

// sinksOfMention says what a file may do with a slot whose name it has. inPackage is whether that is declared in the file's package.
func sinksOfMention(file sink.Unread, name sink.Name, slot sink.Slot, inPackage bool) sink.Set {
	const anything = sink.Unknown | sink.Client
	switch {
	case slot.IsInput && inPackage && !isTest(file.Path): // it may have another body for the function
		return anything | file.Details
	case slot.IsInput:
	case slot.IsMember && name.IsMember:
		return anything
	case !slot.IsMember && (inPackage && !name.IsMember || slices.Contains(file.Imports, slot.Package)):
		return anything | file.Details
	}
	return 0
}
