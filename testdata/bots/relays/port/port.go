// Package port knows nothing of where its text goes.
package port

import (
	"context"
	"fmt"
	"io"
	"iter"

	"github.com/firebase/genkit/go/genkit"
)

type Room interface{ Say(text string) }

type Screen interface{ Say(text string) }

type Event struct{ Text, Trace string }

type Feed interface{ Publish(Event) }

type Service struct {
	G                 *genkit.Genkit
	Room              Room
	Screen            Screen
	Feed              Feed
	OnFailure, OnNote func(string)
}

func (s *Service) Answer(ctx context.Context) {
	text, err := genkit.GenerateText(ctx, s.G)
	if err != nil {
		s.Room.Say(err.Error()) // want `^Room.Say sends the non-public text of the error from genkit.GenerateText: clients read internal details`
		s.Screen.Say(err.Error())
		s.Feed.Publish(Event{Text: err.Error()}) // want `^Feed.Publish sends`
		s.Feed.Publish(Event{Trace: err.Error()})
		s.OnFailure(err.Error()) // want `^s.OnFailure sends`
		s.OnNote(err.Error())
		return
	}
	s.Room.Say(text)
	s.Screen.Say(text)
	s.OnNote(text)
}

func (s *Service) Stream(ctx context.Context, send, note func(string)) {
	if _, err := genkit.Generate(ctx, s.G); err != nil {
		send(fmt.Sprint("failed: ", err)) // want `^send sends`
		note(fmt.Sprint("failed: ", err))
	}
}

func (s *Service) Lines(ctx context.Context) iter.Seq[string] {
	return func(yield func(string) bool) {
		if _, err := genkit.Generate(ctx, s.G); err != nil {
			yield(err.Error())
		}
	}
}

func (s *Service) Apologies(ctx context.Context) iter.Seq[string] {
	return func(yield func(string) bool) {
		if _, err := genkit.Generate(ctx, s.G); err != nil {
			yield("sorry")
		}
	}
}

func (s *Service) Body(ctx context.Context) io.Reader {
	r, w := io.Pipe()
	go func() {
		defer w.Close()
		if _, err := genkit.Generate(ctx, s.G); err != nil {
			fmt.Fprintln(w, err) // want `^fmt.Fprintln sends`
		}
	}()
	return r
}
