package errflow

// A cell numbers a variable, or a hidden variable of the analysis.
type cell int

// An env maps cells to values. It is a persistent trie: a branch costs nothing,
// and a join costs only what the branches changed. The nil env is unreachable code.
type env struct {
	value    *Value
	children [envFanOut]*env
}

const envFanOut = 4

func (e *env) get(c cell) *Value {
	for ; e != nil && c > 0; c = (c - 1) / envFanOut {
		e = e.children[(c-1)%envFanOut]
	}
	if e == nil {
		return nil
	}
	return e.value
}

func (e *env) set(c cell, v *Value) *env {
	var changed env
	if e != nil {
		changed = *e
	}
	if c == 0 {
		changed.value = v
	} else {
		child := &changed.children[(c-1)%envFanOut]
		*child = (*child).set((c-1)/envFanOut, v)
	}
	return &changed
}

// joinEnvs returns an env that covers both, and a itself if it covers b.
func joinEnvs(a, b *env) *env {
	if a == nil || a == b {
		return b
	}
	if b == nil {
		return a
	}
	joined := env{value: join(a.value, b.value)}
	for i := range joined.children {
		joined.children[i] = joinEnvs(a.children[i], b.children[i])
	}
	if joined == *a {
		return a
	}
	return &joined
}

// A confluence gathers the paths that meet at a point. It joins them in pairs
// of equal weight, since joining each to the sum of all before is quadratic.
type confluence struct {
	pending []*env
	count   uint
}

func (c *confluence) add(e *env) {
	if e == nil {
		return
	}
	for carry := c.count; carry&1 == 1; carry >>= 1 {
		last := len(c.pending) - 1
		e, c.pending = joinEnvs(c.pending[last], e), c.pending[:last]
	}
	c.pending = append(c.pending, e)
	c.count++
}

func (c *confluence) joined() (all *env) {
	for _, e := range c.pending {
		all = joinEnvs(all, e)
	}
	return all
}
