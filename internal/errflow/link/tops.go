package link

import "math/big"

// A module may hold several programs. A top is a package that nothing imports, and two
// packages can meet at run time only if one top imports both. Sets of tops are bit sets.

func (p *Program) findTops() {
	count := 0
	for _, u := range p.Units {
		if len(p.importers[u.Path]) > 0 {
			continue
		}
		p.tops[u.Path] = new(big.Int).SetBit(new(big.Int), count, 1)
		if u.IsCommand {
			p.commands.SetBit(&p.commands, count, 1)
		}
		count++
	}
	for _, u := range p.Units {
		if u.UsesRecovery {
			p.recovering.Or(&p.recovering, p.topsOf(u.Path))
		}
	}
}

func (p *Program) topsOf(path string) *big.Int {
	tops := p.tops[path]
	if tops == nil {
		tops = new(big.Int)
		p.tops[path] = tops
		for _, importer := range p.importers[path] {
			tops.Or(tops, p.topsOf(importer.Path))
		}
	}
	return tops
}

func overlap(a, b *big.Int) bool {
	x, y := a.Bits(), b.Bits()
	for i := range min(len(x), len(y)) {
		if x[i]&y[i] != 0 {
			return true
		}
	}
	return false
}

func (p *Program) runTogether(a, b string) bool { return overlap(p.topsOf(a), p.topsOf(b)) }

// KnowsReceivers reports whether all who can receive the errors of a package are in
// view: a main package imports it, and every package of the program has been read.
func (p *Program) KnowsReceivers(path string) bool {
	return p.Extent == Whole && overlap(p.topsOf(path), &p.commands)
}

// UsesRecovery reports whether a package runs together with middleware that acts on a model's status.
func (p *Program) UsesRecovery(path string) bool { return overlap(p.topsOf(path), &p.recovering) }
