package endpoints

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/endpoints/machine"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// A visit is a request for one route, through all the routers above it.
type visit struct {
	visitID
	root value
	hops []hop
	// pattern is the whole path, as the routers spell it.
	pattern string

	chains  map[int]*chain
	answers map[Answer]bool
	// mounts are the routers that the request has got to after its last hop.
	mounts []mount
}

// A visitID tells the requests of a program apart, and has what the handler can read of them.
type visitID struct{ hops, method, path string }

// A mount is a router, and what is cut from a path before that gets it.
type mount struct {
	router *router
	prefix string
}

type hop struct {
	mount
	route *route
}

func (v *visit) add(a Answer) { v.answers[a] = true }

func (v *visit) chainOf(depth int) *chain {
	if v.chains[depth] == nil {
		h := v.hops[depth]
		c := &chain{router: h.router}
		for _, u := range h.router.uses {
			if h.router.style == echo {
				c.handlers = append(c.handlers, u.handler)
			}
		}
		c.handlers = append(c.handlers, h.route.handlers...)
		v.chains[depth] = c
	}
	return v.chains[depth]
}

func (l *library) serve(handlers value) {
	for _, a := range handlers {
		if a.Kind == machine.Zero {
			a = l.Object(l.defaultMux())[0]
		}
		l.served = appendNew(l.served, a)
	}
}

// exploreAll finds the endpoints of each server, and of each router that no other handler leads to.
func (l *library) exploreAll() {
	reached := map[*router]bool{}
	for _, s := range l.served {
		l.endpoints = append(l.endpoints, l.explore(visit{root: value{s}, pattern: "/"}, reached)...)
	}
	found, below := map[*router][]Endpoint{}, map[*router]bool{}
	isCovered := func(r *router) bool {
		return slices.ContainsFunc(l.routerList, func(other *router) bool {
			return (reached[other] || below[other]) && (other == r || other.at == r.at && r.at.IsValid())
		})
	}
	for _, r := range slices.Clone(l.routerList) {
		if len(r.routes) > 0 && !isCovered(r) {
			own := map[*router]bool{}
			found[r] = l.explore(visit{root: l.Object(r), pattern: "/"}, own)
			for other := range own {
				below[other] = below[other] || other != r
			}
		}
	}
	for _, r := range l.routerList {
		if !isCovered(r) {
			l.endpoints = append(l.endpoints, found[r]...)
		}
	}
}

// otherMethod is that of a request for which no handler has a test.
const otherMethod = "OTHER"

// explore makes a request, and returns its endpoints with those of the routers that it gets to.
func (l *library) explore(v visit, reached map[*router]bool) (all []Endpoint) {
	l.testedMethods = nil
	var mounts []mount
	request := func(method string) Endpoint {
		made := v
		made.method = method
		l.request(&made)
		for _, m := range made.mounts {
			mounts = appendNew(mounts, m)
		}
		return l.endpointOf(&made)
	}
	all = []Endpoint{request(cmp.Or(v.method, otherMethod))}
	for _, method := range httpMethods[:5] {
		if v.method == "" && slices.Contains(l.testedMethods, method) {
			if e := request(method); !slices.Equal(e.Replies(), all[0].Replies()) {
				all = append(all, e)
			}
		}
	}
	if len(mounts) > 0 {
		// What fails on the way to a router is listed with each of its routes.
		all = slices.DeleteFunc(all, func(e Endpoint) bool {
			return !slices.ContainsFunc(e.Answers, func(a Answer) bool { return a.Code/100 == 2 })
		})
	}
	for _, m := range mounts {
		if reached[m.router] = true; !slices.ContainsFunc(v.hops, func(h hop) bool { return h.router == m.router }) {
			for _, next := range v.below(m) {
				all = append(all, l.explore(next, reached)...)
			}
		}
	}
	return slices.DeleteFunc(all, func(e Endpoint) bool { return len(e.Answers) == 0 })
}

// below returns a visit for each route of a router that this one's pattern lets through.
func (v visit) below(m mount) (visits []visit) {
	start, _, _ := strings.Cut(spellPath(v.pattern), "{")
	for _, isFiltered := range []bool{true, false} {
		for i, rt := range m.router.routes {
			next := v
			next.hops, next.pattern, next.method = append(slices.Clip(v.hops), hop{m, rt}), m.prefix+rt.path, cmp.Or(rt.method, v.method)
			if m.prefix != "" && rt.path == "/" && m.router.style != serveMux {
				next.pattern = m.prefix
			}
			if !isFiltered {
				next.pattern = Hole + rt.path // the program changes the path by itself
			} else if !isBelow(next.pattern, start) && !isBelow(start, rt.path) && !strings.Contains(start+next.pattern, Hole) || v.method != "" && next.method != v.method {
				continue
			}
			next.visitID.hops = fmt.Sprintf("%s %p %d", v.visitID.hops, m.router, i)
			visits = append(visits, next)
		}
		if len(visits) > 0 {
			break
		}
	}
	return visits
}

// request runs a visit.
func (l *library) request(v *visit) {
	v.chains, v.answers, v.path = map[int]*chain{}, map[Answer]bool{}, Hole
	at := v.root[0].At
	if len(v.hops) > 0 {
		last := v.hops[len(v.hops)-1]
		start, _, isOpen := strings.Cut(spellPath(v.pattern), "{")
		if at = last.route.at; last.prefix == "" {
			if v.path = start; isOpen || last.route.isMount || strings.HasSuffix(start, "/") {
				v.path += Hole
			}
		}
	}
	c := call{Call: l.Entry(at), l: l}.on(exchange{visit: v})
	for _, o := range c.handle(v.root) {
		if c.Path = o.Path; !o.Panics() {
			c.respond(nil, c.Text(""))
		}
	}
	l.noteLimit(at, "the request")
}

func (l *library) endpointOf(v *visit) Endpoint {
	e := Endpoint{Method: v.method, Path: cmp.Or(spellPath(v.pattern), "/")}
	if v.method == otherMethod || strings.Contains(v.method, Hole) {
		e.Method = AnyMethod
	}
	if strings.Contains(e.Path, Hole) {
		handlers := v.hops[len(v.hops)-1].route.handlers
		e.Handler = l.nameOfHandler(handlers[len(handlers)-1][0])
	}
	// Data of which some values happen to be known gives one message, and not one for each.
	open := map[token.Position][]Answer{}
	for a := range v.answers {
		if a.Message != Hole && strings.Contains(a.Message, Hole) {
			open[a.Arises] = append(open[a.Arises], a)
		}
	}
	for a := range v.answers {
		if !slices.ContainsFunc(open[a.Arises], a.isCaseOf) {
			e.Answers = append(e.Answers, a)
		}
	}
	return e
}

// isCaseOf reports whether another answer differs only in having one hole more in its message.
func (a Answer) isCaseOf(other Answer) bool {
	message, pattern := a.Message, other.Message
	if a.Message, a.IsHarmless = pattern, a.IsHarmless && other.IsHarmless; a != other || strings.Count(message, Hole) >= strings.Count(pattern, Hole) {
		return false
	}
	for i := range len(pattern) {
		if rest, ok := strings.CutPrefix(pattern[i:], Hole); ok && len(message) >= i+len(rest) && strings.HasPrefix(message, pattern[:i]) && strings.HasSuffix(message, rest) {
			return true
		}
	}
	return false
}

// nameOfHandler names a function by its declaration, so that the name stays when lines move.
func (l *library) nameOfHandler(a *atom) string {
	switch _, isGenkit := a.Object.(genkitHandler); {
	case isGenkit && len(a.Parts[0]) == 1 && a.Parts[0][0].Kind == machine.Object:
		return "the flow " + l.AsText(a.Parts[0][0].Parts[0])[0].Text
	case isGenkit:
		return "genkit.Handler"
	case a.Kind == machine.Boxed && gotype.Named(a.Type) != nil && !a.Parts[0].Has(machine.Func):
		return types.TypeString(gotype.Named(a.Type).Origin(), (*types.Package).Name)
	case a.Kind == machine.Func && machine.PackageOf(a.Func) != nil:
		pkg := machine.PackageOf(a.Func).Pkg
		return pkg.Name() + "." + decoration.ReplaceAllString(a.Func.RelString(pkg), "")
	case len(a.Parts) > 0 && len(a.Parts[0]) > 0:
		return l.nameOfHandler(a.Parts[0][0])
	}
	return "an unknown handler"
}

// decoration matches all but the type and the function in the name of a function.
var decoration = regexp.MustCompile(`[(*)]|\$.*|\[.*\]`)

var (
	// namedParameter matches those of gin, echo and fiber, and constrained those of chi.
	namedParameter = regexp.MustCompile(`([/.-]):(\w+)(<[^/]*>)?\??`)
	constrained    = regexp.MustCompile(`\{(\w+):[^/]*\}`)
	wildcard       = regexp.MustCompile(`[*+](\w*)$`)
)

// spellPath spells the parameters of a path as net/http does.
func spellPath(path string) string {
	path = constrained.ReplaceAllString(namedParameter.ReplaceAllString(path, "$1{$2}"), "{$1}")
	return strings.Replace(wildcard.ReplaceAllString(path, "{$1...}"), "{...}", "{rest...}", 1)
}

func cleanPrefix(prefix string) string { return strings.TrimSuffix(prefix, "/") }
