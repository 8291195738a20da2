package service

import (
	"context"
	"errors"
	"fmt"

	"example.com/current/leak/layers/port"
	"github.com/firebase/genkit/go/genkit"
)

type Service struct {
	g    *genkit.Genkit
	jobs map[string]*Job
}

type Job struct{ State, Failure string }

func New(g *genkit.Genkit) port.Assistant { return &Service{g: g} }

func (s *Service) Generate(ctx context.Context) error {
	_, err := genkit.Generate(ctx, s.g)
	return err
}

func (s *Service) Ask(ctx context.Context) (*port.Reply, error) {
	if err := s.Generate(ctx); err != nil {
		return &port.Reply{Text: "sorry", Failure: err.Error()}, nil
	}
	return &port.Reply{}, nil
}

func (s *Service) Order(ctx context.Context) port.Receipt {
	return port.Receipt{Text: "sorry", Cause: s.Generate(ctx).Error()}
}

func (s *Service) Chat(ctx context.Context) string  { return fmt.Sprint("sorry: ", s.Generate(ctx)) }
func (s *Service) Greet(ctx context.Context) string { return fmt.Sprint("sorry: ", ctx.Err()) }

func (s *Service) Events(ctx context.Context) <-chan port.Event {
	events := make(chan port.Event)
	go s.produce(ctx, events)
	return events
}

func (s *Service) produce(ctx context.Context, events chan<- port.Event) {
	if err := s.Generate(ctx); err != nil {
		emit(events, err.Error())
	}
}

func emit(events chan<- port.Event, data string) { events <- port.Event{Kind: "error", Data: data} }

func (s *Service) Ticks(ctx context.Context) <-chan port.Tick {
	ticks := make(chan port.Tick, 1)
	if err := s.Generate(ctx); err != nil {
		ticks <- port.Tick{Kind: "error", Data: "sorry"}
	}
	return ticks
}

func (s *Service) Lines(ctx context.Context, lines chan<- string)  { lines <- s.Generate(ctx).Error() }
func (s *Service) Pulses(ctx context.Context, lines chan<- string) { lines <- ctx.Err().Error() }

func (s *Service) Each(ctx context.Context, visit func(port.Event)) {
	visit(port.Event{Data: s.Generate(ctx).Error()})
}

func (s *Service) Flattened(ctx context.Context) error { return fmt.Errorf("ask: %v", s.Generate(ctx)) }

func (s *Service) Replaced(ctx context.Context) error {
	if s.Generate(ctx) != nil {
		return errors.New("no answer")
	}
	return nil
}

func (s *Service) Quoted(ctx context.Context) error {
	err := s.Generate(ctx)
	return port.NewProblem(err.Error(), err)
}

func (s *Service) Worded(ctx context.Context) error { return port.NewProblem("sorry", s.Generate(ctx)) }

func (s *Service) Start(ctx context.Context, id string) {
	job := &Job{State: "running"}
	s.jobs[id] = job
	go func() { job.Failure = s.Generate(ctx).Error() }()
}

func (s *Service) Job(id string) *Job { return s.jobs[id] }
