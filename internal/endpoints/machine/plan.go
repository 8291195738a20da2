package machine

import (
	"go/token"
	"math/big"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// A plan is what is worked out once of a function.
type plan struct {
	// registers numbers its values and its defer statements.
	registers map[ssa.Node]int
	// blocks are in reverse postorder, and rank finds each in there by its index.
	blocks []*ssa.BasicBlock
	rank   []int
	// isInLoop tells of each rank whether it lies between the ends of a loop.
	isInLoop []bool
	// live holds the registers that are still to be read at the start of each block.
	live       []big.Int
	defers     []*ssa.Defer
	takesError bool
}

func newPlan(fn *ssa.Function) *plan {
	p := &plan{registers: map[ssa.Node]int{}, rank: make([]int, len(fn.Blocks)), live: make([]big.Int, len(fn.Blocks))}
	var always big.Int
	number := func(node ssa.Node, isAlwaysLive bool) {
		if p.registers[node] = len(p.registers); isAlwaysLive {
			always.SetBit(&always, p.registers[node], 1)
		}
	}
	for _, param := range fn.Params {
		p.takesError = p.takesError || gotype.IsError(param.Type())
		number(param, gotype.IsError(param.Type())) // the caller learns what tests have shown of it
	}
	for _, variable := range fn.FreeVars {
		number(variable, false)
	}
	for _, b := range fn.Blocks {
		for _, instr := range b.Instrs {
			switch instr := instr.(type) {
			case *ssa.Defer:
				number(instr, true)
				p.defers = append(p.defers, instr)
			case ssa.Value:
				number(instr.(ssa.Node), slices.ContainsFunc(*instr.Referrers(), func(use ssa.Instruction) bool { return use.Block() == fn.Recover }))
			}
		}
	}
	p.order(fn)
	p.findLive(&always)
	return p
}

// order puts the body of a loop before what follows it.
func (p *plan) order(fn *ssa.Function) {
	seen := make([]bool, len(fn.Blocks))
	var visit func(*ssa.BasicBlock)
	visit = func(b *ssa.BasicBlock) {
		if b != nil && !seen[b.Index] {
			seen[b.Index] = true
			for _, next := range slices.Backward(b.Succs) {
				visit(next)
			}
			p.blocks = append(p.blocks, b)
		}
	}
	visit(fn.Recover)
	visit(fn.Blocks[0])
	slices.Reverse(p.blocks)
	for i, b := range p.blocks {
		p.rank[b.Index] = i
	}
	p.isInLoop = make([]bool, len(p.blocks))
	for last, b := range p.blocks {
		for _, next := range b.Succs {
			for i := p.rank[next.Index]; i <= last; i++ {
				p.isInLoop[i] = true
			}
		}
	}
}

func (p *plan) findLive(always *big.Int) {
	for changed := true; changed; {
		changed = false
		for _, b := range slices.Backward(p.blocks) {
			var live big.Int
			mark := func(set *big.Int, node any, bit uint) {
				if register, ok := p.registers[node.(ssa.Node)]; ok {
					set.SetBit(set, register, bit)
				}
			}
			for _, next := range b.Succs {
				entering := new(big.Int).Set(&p.live[next.Index])
				for _, phi := range phis(next) {
					mark(entering, phi, 0)
					mark(&live, phi.Edges[slices.Index(next.Preds, b)], 1)
				}
				live.Or(&live, entering)
			}
			for _, instr := range slices.Backward(b.Instrs[len(phis(b)):]) {
				mark(&live, instr, 0)
				for _, operand := range instr.Operands(nil) {
					if *operand != nil {
						mark(&live, *operand, 1)
					}
				}
			}
			if live.Or(&live, always); live.Cmp(&p.live[b.Index]) != 0 {
				p.live[b.Index], changed = live, true
			}
		}
	}
}

func phis(b *ssa.BasicBlock) (all []*ssa.Phi) {
	for _, instr := range b.Instrs {
		phi, ok := instr.(*ssa.Phi)
		if !ok {
			break
		}
		all = append(all, phi)
	}
	return all
}

// isIndex reports whether a sum is the index of a slice, now or in the next pass of a loop. No other sum is computed.
func isIndex(sum *ssa.BinOp) bool {
	indexes := func(use ssa.Instruction) bool { _, ok := use.(*ssa.IndexAddr); return ok }
	return (sum.Op == token.ADD || sum.Op == token.SUB) && slices.ContainsFunc(*sum.Referrers(), func(use ssa.Instruction) bool {
		phi, isPhi := use.(*ssa.Phi)
		return indexes(use) || isPhi && slices.ContainsFunc(*phi.Referrers(), indexes)
	})
}

// baseOf returns the variable or pointer that an address is a part of.
func baseOf(address ssa.Value) ssa.Value {
	switch address := address.(type) {
	case *ssa.FieldAddr:
		return baseOf(address.X)
	case *ssa.IndexAddr:
		return baseOf(address.X)
	case *ssa.MakeInterface:
		return baseOf(address.X)
	}
	return address
}
