// Package endpoints works out what each HTTP endpoint of a program can answer.
//
// It runs each command on a [machine.Machine] to see which routes it sets up, and then a request for each
// route. This package is the machine's library: it knows errors, routers, responses and Genkit.
package endpoints

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"slices"

	"github.com/statuslint/statuslint/internal/endpoints/machine"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/genkit"
	"github.com/statuslint/statuslint/internal/load"
)

// Hole stands in a path or a message for a part that is not constant.
const Hole = machine.Hole

// AnyMethod stands for the methods that have no endpoint of their own.
const AnyMethod = "ANY"

// An Endpoint is a method and a path, with all that it can answer.
type Endpoint struct {
	// Path spells parameters as net/http does.
	Method, Path string
	// Handler is set if the path could not be worked out.
	Handler string
	Answers []Answer
}

// Name is the endpoint as people read it.
func (e Endpoint) Name() string {
	if e.Handler == "" {
		return e.Method + " " + e.Path
	}
	return fmt.Sprintf("%s %s (%s)", e.Method, e.Path, e.Handler)
}

// A Reply is what a client gets.
type Reply struct {
	// Code is 0 if Default says why it is not known.
	Code    int
	Default Default
	// Status is set if the code comes from one.
	Status string
	// Message is the text in a response of 400 and above, or in an event.
	Message string
	// IsEvent marks a failure that is told in a stream, after the code 200.
	IsEvent bool
}

// A Default is a reason why a code is not known.
type Default string

// The reasons.
const (
	AtRunTime   Default = "picked at run time"
	NotFollowed Default = "could not be followed"
)

// Compare orders replies by their code, with defaults and events last.
func (r Reply) Compare(s Reply) int {
	rank := func(r Reply) int {
		if r.IsEvent {
			return 1001
		}
		return cmp.Or(r.Code, 1000)
	}
	return cmp.Or(rank(r)-rank(s), cmp.Compare(r.Default, s.Default), cmp.Compare(r.Status, s.Status), cmp.Compare(r.Message, s.Message))
}

// An Answer is a reply, and one way in which it comes about.
type Answer struct {
	Reply
	// Arises is where the error is made, or else Sent.
	Arises, Sent token.Position
	// Cause names an error that is not the program's own, such as a cancellation.
	Cause string
	// IsOld marks what Genkit's handler makes of a status error of the old API, and IsHarmless a core.NewError whose text holds only constants and what the request has brought.
	IsOld, IsHarmless bool
	// Made is the opening parenthesis of that call.
	Made token.Position
	// IsGenkits marks a failure of Genkit's handler itself.
	IsGenkits bool
	// IsStatusRead marks the error of a model or another action whose status the program reads.
	IsStatusRead bool
}

// A Program is the code of some packages.
type Program struct {
	code     *machine.Code
	named    map[string]bool
	facts    errflow.Facts
	declared models.Declarations
}

// A Limit is a place at which a bound has been reached.
type Limit struct {
	At      token.Position
	Message string
}

// NewProgram prepares packages. declared holds the roles of the user's settings.
func NewProgram(sources *load.Sources, declared models.Declarations) *Program {
	p := &Program{named: map[string]bool{}, facts: sources.Facts, declared: declared}
	var packages []machine.Package
	for _, s := range sources.Packages {
		p.named[s.Types.Path()] = s.IsNamed
		if !models.IsFrameworkCore(s.Types) { // its model stands for it
			packages = append(packages, machine.Package{Types: s.Types, Files: s.Files, Info: s.Info})
		}
	}
	p.code = machine.Build(sources.Fset, packages)
	return p
}

// Endpoints lists those of all commands, once for each Genkit that they may be built with.
func (p *Program) Endpoints(apis ...genkit.API) (lists [][]Endpoint, limits []Limit) {
	lists = make([][]Endpoint, len(apis))
	for _, path := range p.code.Unread {
		limits = append(limits, Limit{Message: "the code of " + path + " could not be followed"})
	}
	clear(p.code.Reached)
	for roots := range p.roots(setsUpRoute) {
		var l *library
		for i, api := range apis {
			if i == 0 || l.hasAskedRelease {
				l = newLibrary(p, api)
				l.Settle(func() { l.setUp(roots) }, l.exploreAll)
			}
			lists[i] = Merge(append(lists[i], l.endpoints...))
		}
		limits = append(limits, l.limits...)
	}
	return lists, limits
}

// Merge sorts endpoints, and makes one of those that have the same name.
func Merge(endpoints []Endpoint) []Endpoint {
	byName := map[string]Endpoint{}
	for _, e := range endpoints {
		e.Answers = slices.Concat(byName[e.Name()].Answers, e.Answers)
		byName[e.Name()] = e
	}
	merged := slices.SortedFunc(maps.Values(byName), func(a, b Endpoint) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Method, b.Method), cmp.Compare(a.Handler, b.Handler))
	})
	for i, e := range merged {
		slices.SortFunc(e.Answers, func(a, b Answer) int {
			return cmp.Or(a.Compare(b.Reply), comparePositions(a.Arises, b.Arises), comparePositions(a.Sent, b.Sent), cmp.Compare(a.Cause, b.Cause))
		})
		merged[i].Answers = slices.Compact(e.Answers)
	}
	return merged
}

func comparePositions(a, b token.Position) int {
	return cmp.Or(cmp.Compare(a.Filename, b.Filename), a.Line-b.Line, a.Column-b.Column)
}

// Replies lists what clients get, in order and each once.
func (e Endpoint) Replies() (replies []Reply) {
	for _, a := range e.Answers {
		replies = append(replies, a.Reply)
	}
	slices.SortFunc(replies, Reply.Compare)
	return slices.Compact(replies)
}
