package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"io"
	"net/http"
	"strings"

	"example.com/current/leak/layers/port"
	"example.com/current/leak/layers/service"
	"example.com/current/support/helper"
)

func writeJSON(w http.ResponseWriter, code int, body any) {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.Encode(body)
	w.WriteHeader(code)
	buffer.WriteTo(w)
}

func throughAnInterface(ctx context.Context, w http.ResponseWriter, a port.Assistant) {
	reply, _ := a.Ask(ctx)
	writeJSON(w, 200, reply)                                            // want `^writeJSON sends the non-public text of the error from s.Generate: clients read internal details; log it and send a fixed message`
	writeJSON(w, 200, map[string]any{"reply": reply})                   // want `writeJSON sends`
	writeJSON(w, 200, reply.Failure)                                    // want `writeJSON sends`
	io.WriteString(w, a.Order(ctx).Cause)                               // want `this sends`
	io.Copy(w, strings.NewReader(a.Chat(ctx)))                          // want `this sends`
	writeJSON(w, 500, map[string]string{"e": a.Flattened(ctx).Error()}) // want `writeJSON sends`

	writeJSON(w, 200, reply.Text)
	writeJSON(w, 200, port.Reply{Failure: "sorry"})
	writeJSON(w, 200, a.Order(ctx))
	io.Copy(w, strings.NewReader(a.Greet(ctx)))
	writeJSON(w, 500, map[string]string{"e": a.Replaced(ctx).Error()})
}

func throughChannels(ctx context.Context, w http.ResponseWriter, a port.Assistant, s *service.Service) {
	for event := range a.Events(ctx) {
		fmt.Fprintln(w, event.Kind)
		fmt.Fprintln(w, event.Data) // want `this sends`
	}
	fmt.Fprintln(w, (<-a.Ticks(ctx)).Data)

	lines, pulses := make(chan string), make(chan string)
	go s.Lines(ctx, lines)
	go s.Pulses(ctx, pulses)
	fmt.Fprintln(w, <-lines) // want `this sends`
	fmt.Fprintln(w, <-pulses)

	s.Each(ctx, func(event port.Event) {
		fmt.Fprintln(w, event.Kind)
		fmt.Fprintln(w, event.Data) // want `this sends`
	})
}

func throughATable(w http.ResponseWriter, s *service.Service) {
	writeJSON(w, 200, s.Job("a")) // want `writeJSON sends`
	writeJSON(w, 200, s.Job("a").State)
}

func inAnErrorType(ctx context.Context, w http.ResponseWriter, s *service.Service) {
	fmt.Fprint(w, s.Quoted(ctx)) // want `this sends`
	fmt.Fprint(w, s.Worded(ctx))

	var problem *port.Problem
	if errors.As(s.Quoted(ctx), &problem) {
		fmt.Fprint(w, problem.Message) // want `this sends`
		fmt.Fprint(w, problem.Hint)
	}
}

type failure struct{ title, detail string }

func (f *failure) writeTitle(w http.ResponseWriter)  { http.Error(w, f.title, 500) }
func (f *failure) writeDetail(w http.ResponseWriter) { http.Error(w, f.detail, 500) }

type stepError struct {
	step  string
	cause error
}

func (e stepError) Error() string { return e.step + ": " + e.cause.Error() }

type textError string

func (e textError) Error() string { return string(e) }

func throughHelpers(ctx context.Context, w http.ResponseWriter, s *service.Service) {
	err := s.Generate(ctx)
	f := &failure{title: "sorry", detail: err.Error()}
	f.writeDetail(w) // want `f.writeDetail sends`
	f.writeTitle(w)
	fmt.Fprint(w, f) // want `this sends`
	writeJSON(w, 500, f)

	helper.Fail(w, helper.Flatten(err))         // want `call: helper.Fail sends`
	helper.Fail(w, helper.New(err.Error()))     // want `call: helper.Fail sends`
	helper.Fail(w, helper.Errorf("a: %v", err)) // want `call: helper.Fail sends`
	helper.Fail(w, stepError{"ask", err})       // want `call: helper.Fail sends`
	helper.Fail(w, textError(err.Error()))      // want `call: helper.Fail sends`
	helper.Fail(w, helper.Flatten(ctx.Err()))
	helper.Fail(w, helper.New("sorry"))
	helper.Fail(w, helper.Errorf("a: %T", err))
	helper.Fail(w, stepError{"ask", ctx.Err()})
}

func ifRecognised(err error) string {
	var step stepError
	if errors.As(err, &step) {
		return err.Error()
	}
	return "sorry"
}

func ifAny(err error) string { return err.Error() }

func recognised(ctx context.Context, w http.ResponseWriter, s *service.Service) {
	fmt.Fprint(w, ifRecognised(s.Flattened(ctx)))
	fmt.Fprint(w, ifAny(s.Flattened(ctx))) // want `this sends`
}

type page struct {
	Title string
	Err   error
}

func inATemplate(ctx context.Context, w http.ResponseWriter, log io.Writer, t *template.Template, s *service.Service) {
	err := s.Generate(ctx)
	t.Execute(w, err.Error())                                // want `^this hands the non-public text of the error from s.Generate to a template: clients read internal details; send status.PublicMessage\(err\)$`
	t.ExecuteTemplate(w, "page", page{Err: err})             // want `to a template`
	t.ExecuteTemplate(w, "page", map[string]any{"Err": err}) // want `to a template`
	t.ExecuteTemplate(w, "page", page{Title: "sorry"})
	t.Execute(log, err.Error())
}

type events struct {
	out, log io.Writer
	encoder  *json.Encoder
}

func (e *events) say(text string)  { fmt.Fprint(e.out, text) }
func (e *events) note(text string) { fmt.Fprint(e.log, text) }

func narrate(ctx context.Context, w io.Writer, s *service.Service) {
	fmt.Fprint(w, s.Generate(ctx)) // want `this sends`
}

func record(ctx context.Context, w io.Writer, s *service.Service) { fmt.Fprint(w, s.Generate(ctx)) }

func throughWriters(ctx context.Context, w http.ResponseWriter, s *service.Service) {
	e := &events{out: w, log: io.Discard, encoder: json.NewEncoder(w)}
	e.say(s.Generate(ctx).Error()) // want `e.say sends`
	e.note(s.Generate(ctx).Error())
	e.encoder.Encode(s.Generate(ctx).Error()) // want `this sends`
	narrate(ctx, w, s)
	record(ctx, io.Discard, s)
}

type fallible func(http.ResponseWriter, *http.Request) error

func (f fallible) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := f(w, r); err != nil {
		fmt.Fprint(w, err) // want `this sends`
	}
}

func adapted(s *service.Service) http.Handler {
	return fallible(func(_ http.ResponseWriter, r *http.Request) error { return s.Generate(r.Context()) })
}
