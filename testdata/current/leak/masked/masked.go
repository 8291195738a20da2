// Package masked takes an error's text first, and decides afterwards whether to send it.
package masked

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net/http"

	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

var (
	g        *genkit.Genkit
	errEmpty = errors.New("the question is empty")
)

func ask(question string) error {
	if question == "" {
		return errEmpty
	}
	_, err := genkit.GenerateText(context.Background(), g)
	return err
}

func codeOf(err error) int {
	if errors.Is(err, errEmpty) {
		return http.StatusBadRequest
	}
	return http.StatusInternalServerError
}

type body struct{ Message string }

func overwritten(w http.ResponseWriter, question string) {
	err := ask(question)
	code, message, other := codeOf(err), err.Error(), err.Error()
	if code >= 500 {
		message = "sorry"
	}
	if code < 500 {
		other = "sorry"
	}
	fmt.Fprint(w, message)
	fmt.Fprint(w, other) // want `non-public text`
}

func inAField(w http.ResponseWriter, question string) {
	var masked, logged body
	err := ask(question)
	masked.Message, logged.Message = err.Error(), err.Error()
	if codeOf(err) >= 500 {
		masked.Message = "sorry"
		log.Print(logged.Message)
	}
	json.NewEncoder(w).Encode(masked)
	json.NewEncoder(w).Encode(logged) // want `non-public text`
}

func unlessPublic(w http.ResponseWriter, question string) {
	e := status.Convert(ask(question))
	message, other := e.Message, e.Message
	if !e.Public {
		message = "sorry"
	} else {
		other = "sorry"
	}
	fmt.Fprint(w, message)
	fmt.Fprint(w, other) // want `non-public text`
}

func ofAnEarlierFailure(w http.ResponseWriter, question string) {
	err := ask(question)
	earlier := err.Error()
	err = ask(question)
	message := err.Error()
	if errors.Is(err, errEmpty) {
		fmt.Fprint(w, message)
		fmt.Fprint(w, earlier) // want `non-public text`
	}
}

func chosenCode(w http.ResponseWriter, question string) {
	err := ask(question)
	c := http.StatusInternalServerError
	if errors.Is(err, errEmpty) {
		c = http.StatusBadRequest
	}
	if c == http.StatusInternalServerError {
		fmt.Fprint(w, err) // want `non-public text`
	} else {
		fmt.Fprint(w, err)
	}
}

type refusal struct{ code int }

func (r *refusal) Error() string { return "refused" }

func switchedCode(w http.ResponseWriter, question string) {
	err := ask(question)
	var code int
	var own *refusal
	switch {
	case errors.Is(err, errEmpty):
		code = http.StatusBadRequest
	case errors.As(err, &own):
		code = own.code
	default:
		code = http.StatusBadGateway
	}
	if code < 500 {
		fmt.Fprint(w, err)
	}
	if code < 600 {
		fmt.Fprint(w, err) // want `non-public text`
	}
}

func failEarly(w http.ResponseWriter, c int, err error) {
	if c >= http.StatusInternalServerError {
		http.Error(w, "sorry", c)
		return
	}
	http.Error(w, err.Error(), c)
}

func failWithText(w http.ResponseWriter, c int, message string) {
	if c == http.StatusInternalServerError {
		message = "sorry"
	}
	json.NewEncoder(w).Encode(body{message})
}

func failAndLog(w http.ResponseWriter, c int, err error) {
	if c >= http.StatusInternalServerError {
		log.Print(err)
	}
	http.Error(w, err.Error(), c) // want `^this sends the non-public text of the error from ask`
}

func failThroughAnother(w http.ResponseWriter, c int, err error) { failEarly(w, c, err) }

func messageFor(c int, err error) string {
	if c > 499 {
		return "sorry"
	}
	return err.Error()
}

func helpers(w http.ResponseWriter, question string, codes []int) {
	err := ask(question)
	failEarly(w, http.StatusBadGateway, err)
	failEarly(w, http.StatusBadRequest, err)  // want `non-public text`
	failAndLog(w, http.StatusBadGateway, err) // want `call: non-public text`

	failEarly(w, codeOf(err), err)
	failEarly(w, status.Of(err).HTTPCode(), err) // want `non-public text`
	failEarly(w, codes[0], err)
	failAndLog(w, codes[0], err) // want `call: non-public text`

	failWithText(w, http.StatusInternalServerError, err.Error())
	failWithText(w, http.StatusBadGateway, err.Error()) // want `non-public text`

	failThroughAnother(w, http.StatusBadGateway, err)
	failThroughAnother(w, http.StatusBadRequest, err) // want `non-public text`

	fmt.Fprint(w, messageFor(http.StatusBadGateway, err))
	fmt.Fprint(w, messageFor(http.StatusBadRequest, err)) // want `non-public text`
}

func inProduction(w http.ResponseWriter, question, env string) {
	err := ask(question)
	message, other := err.Error(), err.Error()
	if env == "production" {
		message = "sorry"
	}
	fmt.Fprint(w, message)
	if env != "production" {
		other = "sorry"
	}
	fmt.Fprint(w, other) // want `non-public text`
}

func ownPanic(w http.ResponseWriter) {
	p := recover()
	if own, ok := p.(*refusal); ok {
		fmt.Fprint(w, own.Error())
	}
	if err, ok := p.(error); ok {
		fmt.Fprint(w, err.Error()) // want `a panic's value`
	}
}

func pickedOut(question string) error {
	err := ask(question)
	if errors.Is(err, errEmpty) {
		return status.PublicErrorf(status.ErrInvalidArgument, "%w", err)
	}
	return status.PublicErrorf(status.ErrInvalidArgument, "%w", err) // want `public`
}
