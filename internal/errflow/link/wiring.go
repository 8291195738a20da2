package link

import (
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
)

// A slot is a symbol while it is being solved, and afterwards.
type slot struct {
	symbol domain.Symbol
	// isBound is false if nothing is known of the symbol.
	isBound bool
	inputs  []*domain.Origin
	errors  domain.Set
	// sorted is its errors in an order that does not depend on that of the bindings.
	sorted []*domain.Origin

	// users are the slots that must be redone when this one changes.
	users    []*slot
	isQueued bool
}

// Resolve replaces the symbols among the origins with the errors behind them, and leaves out what
// is no error. A symbol of which nothing is known stays. A parameter stands for what it
// gets in indirect calls only, since each direct call is a use of its own.
func (p *Program) Resolve(origins []*domain.Origin) []*domain.Origin {
	return p.resolve(origins, false)
}

// ResolveWithCallers is [Program.Resolve], with a parameter standing for what it gets in any call.
func (p *Program) ResolveWithCallers(origins []*domain.Origin) []*domain.Origin {
	return p.resolve(origins, true)
}

func (p *Program) resolve(origins []*domain.Origin, withCallers bool) (resolved []*domain.Origin) {
	for _, o := range origins {
		symbol := o.Symbol
		if o.Param != 0 && !withCallers {
			symbol = symbol.Indirect()
		}
		switch {
		case !o.IsError():
		case o.Symbol == "" || (o.Param != 0 && o.Kind() == domain.Classified):
			resolved = append(resolved, o)
		default:
			resolved = append(resolved, p.behind(o, symbol)...)
		}
	}
	return domain.Filter(resolved, func(o *domain.Origin) bool { return o.IsError() && o.Keep == domain.KeepAll })
}

func (p *Program) behind(o *domain.Origin, symbol domain.Symbol) []*domain.Origin {
	s := p.solve(symbol)
	if s.sorted == nil {
		s.sorted = slices.SortedFunc(slices.Values(s.errors.Origins), domain.CompareOrigins)
	}
	actual := s.sorted
	if p.Extent <= Command {
		// What outsiders may pass to a function is assumed in that function only.
		for _, b := range p.bindings[symbol] {
			if b.Assumed && b.Evidence == domain.Exported {
				actual = slices.Concat(actual, b.Origins)
			}
		}
	}
	if !s.isBound && len(actual) == 0 {
		return []*domain.Origin{o}
	}
	return domain.MapOrigins(actual, o.FillLinked)
}

// Samples returns an error for each provider and each kind of tag that any symbol can give.
// A search for a rare sort of error looks here first, and so need not resolve anything in most programs.
func (p *Program) Samples() []*domain.Origin { return p.samples() }

func (p *Program) findSamples() (samples []*domain.Origin) {
	providers, tags := map[string]bool{}, map[domain.TagKind]bool{}
	for _, u := range p.Units {
		for _, b := range u.Bindings {
			for _, o := range b.Origins {
				known := len(providers) + len(tags)
				providers[o.Provider] = true
				for _, tag := range o.Tags {
					tags[tag.Kind] = true
				}
				if len(providers)+len(tags) > known {
					samples = append(samples, o)
				}
			}
		}
	}
	return samples
}

// inputsOf returns what the bindings that count put behind a symbol, and whether any do.
func (p *Program) inputsOf(symbol domain.Symbol) (inputs []*domain.Origin, isBound bool) {
	bindings := slices.Concat(p.bindings[symbol], p.bindings[symbol.Indirect()])
	if method, instance, ok := symbol.CutInstance(); ok && instance != domain.EveryInstance {
		for _, b := range p.bindings[method+domain.EveryInstance] {
			bindings = append(bindings, &domain.Binding{Origins: instantiate(b.Origins, instance)})
		}
	}
	best := domain.Exported
	for _, b := range bindings {
		best = min(best, b.Evidence)
	}
	for _, b := range bindings {
		if p.counts(b, best) {
			inputs, isBound = append(inputs, b.Origins...), true
		}
	}
	return inputs, isBound
}

// counts judges a binding, given the best evidence for its symbol.
func (p *Program) counts(b *domain.Binding, best domain.Evidence) bool {
	switch p.Extent {
	case Whole:
		return b.Evidence == best
	case Damaged:
		return b.Evidence == best && (b.Evidence != domain.Exported || b.Assumed) // what did not load may wire it
	}
	isBest := b.Evidence == domain.Wired || (p.Extent == Command && b.Evidence == domain.Fitting && best == domain.Fitting)
	return isBest || (b.Assumed && b.Evidence != domain.Exported)
}

// instantiate takes generic code, such as a decorator of Store[T], to call the instance that it serves.
func instantiate(origins []*domain.Origin, instance string) []*domain.Origin {
	return domain.ChangeOrigins(origins, func(o *domain.Origin) {
		if method, its, ok := o.Symbol.CutInstance(); ok && its == domain.SomeInstance {
			o.Symbol = method + domain.Symbol(instance)
		}
	})
}

// solve finds the errors behind a symbol, and behind all that it depends on. A
// decorator makes a symbol depend on itself, so this goes on until nothing changes.
func (p *Program) solve(symbol domain.Symbol) *slot {
	var queue []*slot
	root := p.discover(symbol, &queue)
	for ; len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		s.isQueued = false
		if !p.fill(s) {
			continue
		}
		for _, user := range s.users {
			if !user.isQueued {
				user.isQueued, queue = true, append(queue, user)
			}
		}
	}
	return root
}

// discover makes the slots that a symbol needs, and queues each after those that it depends on.
func (p *Program) discover(symbol domain.Symbol, queue *[]*slot) *slot {
	if s := p.solved[symbol]; s != nil {
		return s
	}
	s := &slot{symbol: symbol, isQueued: true}
	p.solved[symbol] = s
	s.inputs, s.isBound = p.inputsOf(symbol)
	for _, o := range s.inputs {
		if o.Symbol != "" {
			needed := p.discover(o.Symbol, queue)
			needed.users = append(needed.users, s)
		}
	}
	*queue = append(*queue, s)
	return s
}

// fill adds to a slot what its inputs give now, and reports whether that is anything new.
func (p *Program) fill(s *slot) (changed bool) {
	wasFull := s.errors.LeftOut != nil
	for _, o := range s.inputs {
		actual := []*domain.Origin{o}
		if needed := p.solved[o.Symbol]; o.Symbol != "" && needed.isBound {
			actual = domain.MapOrigins(needed.errors.Origins, o.FillLinked)
		}
		for _, o := range actual {
			changed = s.errors.Add(o) || changed
		}
	}
	if !wasFull && s.errors.LeftOut != nil {
		p.overflows = append(p.overflows, Overflow(s.symbol, s.errors.LeftOut))
	}
	return changed
}
