// Package upgrade tells what clients get before and after Genkit gains package core/status, and what is left for a person.
package upgrade

import (
	"cmp"
	"go/token"
	"maps"
	"net/http"
	"slices"

	"github.com/statuslint/statuslint/internal/endpoints"
	"github.com/statuslint/statuslint/internal/genkit"
)

// A Change is a place whose error is answered in another way.
type Change struct {
	File string
	Line int
	// Cause names an error that is not the program's own.
	Cause     string
	Endpoints []string
	// Before and After are empty if no answer is known to change. Then code that is not followed answers, or a provider's failure may get another of them.
	Before, After []endpoints.Reply
	IsUnfollowed  bool
	// Message says what becomes of the message of a core.NewError with a 4xx code.
	Message Message

	// harmless holds the opening parentheses of those calls that may become public.
	harmless []token.Position
}

// A Message is the fate of one that clients could read.
type Message string

// The fates.
const (
	// Harmless marks one that holds only constants and what the request has brought.
	Harmless Message = "harmless"
	Private  Message = "private"
)

// Before returns the Genkit from before the upgrade, given that of today.
func Before(api genkit.API) genkit.API {
	api.HasStatus = false
	return api
}

// After returns the one from after it.
func After(api genkit.API) genkit.API {
	api.HasStatus, api.KeepsCauses, api.HasFormerInternal = true, true, false
	return api
}

type place struct {
	file  string
	line  int
	cause string
}

// answersAt holds the answers to the errors that arise at each place, by endpoint.
type answersAt map[place]map[string][]endpoints.Answer

// index sorts answers by their place. move gives the line that an old one has become.
func index(all []endpoints.Endpoint, move func(token.Position) int) answersAt {
	at, first := answersAt{}, map[string]place{}
	for _, e := range all {
		for _, a := range e.Answers {
			key := place{a.Arises.Filename, move(a.Arises), a.Cause}
			if a.IsGenkits { // it is alike in every handler, so the first stands for all
				first[a.Cause] = cmp.Or(first[a.Cause], key)
				key = first[a.Cause]
			}
			if at[key] == nil {
				at[key] = map[string][]endpoints.Answer{}
			}
			at[key][e.Name()] = append(at[key][e.Name()], a)
		}
	}
	return at
}

// Compare lists the changes from one version of the endpoints to the next, in whose code move gives each line its place.
func Compare(before, after []endpoints.Endpoint, move func(token.Position) int) (changes []Change) {
	old, now, exposes := index(before, move), index(after, Unmoved), exposing(before)
	places := slices.Concat(slices.Collect(maps.Keys(old)), slices.Collect(maps.Keys(now)))
	slices.SortFunc(places, func(a, b place) int {
		return cmp.Or(cmp.Compare(a.file, b.file), a.line-b.line, cmp.Compare(a.cause, b.cause))
	})
	for _, at := range slices.Compact(places) {
		names := slices.Concat(slices.Collect(maps.Keys(old[at])), slices.Collect(maps.Keys(now[at])))
		slices.Sort(names)
		start := len(changes)
		for _, name := range slices.Compact(names) {
			was, is := repliesOf(old[at][name]), repliesOf(now[at][name])
			c := Change{File: at.file, Line: at.line, Cause: at.cause, Before: without(was, is), After: without(is, was)}
			switch {
			case len(c.Before)+len(c.After) == 0:
				c.IsUnfollowed = slices.ContainsFunc(is, func(r endpoints.Reply) bool { return r.Default == endpoints.NotFollowed })
				if !c.IsUnfollowed && !isDecidedByProvider(now[at][name]) {
					continue
				}
			case len(c.Before) == 0:
				c.Before = was
			case len(c.After) == 0:
				c.After = is
			}
			i := slices.IndexFunc(changes[start:], func(other Change) bool {
				return slices.Equal(other.Before, c.Before) && slices.Equal(other.After, c.After) && other.IsUnfollowed == c.IsUnfollowed
			})
			if i < 0 {
				i, changes = len(changes)-start, append(changes, c)
			}
			changes[start+i].Endpoints = append(changes[start+i].Endpoints, name)
			changes[start+i].judgeMessages(old[at][name], exposes)
		}
	}
	return changes
}

// repliesOf leaves out the events of an endpoint that has the same failures as responses.
func repliesOf(answers []endpoints.Answer) []endpoints.Reply {
	replies := endpoints.Endpoint{Answers: answers}.Replies()
	if len(replies) > 0 && !replies[0].IsEvent {
		return slices.DeleteFunc(replies, func(r endpoints.Reply) bool { return r.IsEvent })
	}
	return replies
}

// isDecidedByProvider reports whether the status of a model's error picks among answers. Plugins have come to give more errors one.
func isDecidedByProvider(answers []endpoints.Answer) bool {
	return slices.ContainsFunc(answers, func(a endpoints.Answer) bool {
		return a.IsStatusRead && (a.Default == endpoints.AtRunTime || a.Code != answers[0].Code)
	})
}

func without(replies, others []endpoints.Reply) []endpoints.Reply {
	return slices.DeleteFunc(slices.Clone(replies), func(r endpoints.Reply) bool { return slices.Contains(others, r) })
}

func isRejection(a endpoints.Answer) bool { return a.IsOld && a.Code/100 == http.StatusBadRequest/100 }

// exposing returns the calls of core.NewError that would show too much if they were public, at any endpoint.
func exposing(all []endpoints.Endpoint) map[token.Position]bool {
	calls := map[token.Position]bool{}
	for _, e := range all {
		for _, a := range e.Answers {
			calls[a.Made] = calls[a.Made] || a.IsOld && !a.IsEvent && (!a.IsHarmless || !isRejection(a))
		}
	}
	return calls
}

func (c *Change) judgeMessages(before []endpoints.Answer, exposes map[token.Position]bool) {
	for _, a := range before {
		if isRejection(a) && exposes[a.Made] {
			c.Message = Private
		} else if isRejection(a) {
			c.Message, c.harmless = cmp.Or(c.Message, Harmless), append(c.harmless, a.Made)
		}
	}
}
