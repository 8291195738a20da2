// Package idle has the same findings with and without roles.yaml, whose roles apply to nothing here.
package idle

import (
	"context"
	"fmt"
	"net/http"

	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

func find(id string) error     { return status.Errorf(status.ErrNotFound, "no dish %q", id) }
func load(id string) error     { return find(id) }
func fetch(id string) error    { return find(id) }
func first() error             { return find("first") }
func describe(err error) error { return fmt.Errorf("failed: %v", err) } // want `NOT_FOUND`

func misfits() []error {
	return []error{
		fmt.Errorf("%v", find("a")),  // want `NOT_FOUND`
		fmt.Errorf("%v", load("a")),  // want `NOT_FOUND`
		fmt.Errorf("%v", fetch("a")), // want `NOT_FOUND`
		fmt.Errorf("%v", first()),    // want `NOT_FOUND`
		describe(first()),
	}
}

func fail(w http.ResponseWriter, code int, text string)  { http.Error(w, text, code) }
func abort(w http.ResponseWriter, code int, text string) { http.Error(w, text, code) }

func sendsNoText(ctx context.Context, g *genkit.Genkit, w http.ResponseWriter) {
	if _, err := genkit.Generate(ctx, g); err != nil {
		fail(w, http.StatusBadGateway, err.Error())  // want `client`
		abort(w, http.StatusBadGateway, err.Error()) // want `client`
	}
}

// The roles of these fit their signatures, but not the calls below.

func reject(cause any) error       { return find("a") }
func missing(cause error) error    { return find("a") }
func attempt(operation any) error  { return find("a") }
func reply(texts ...string) error  { return find("a") }
func join(causes ...error) error   { return find("a") }
func (kitchen) Reject(_ any) error { return find("a") }

type (
	rejecter interface{ Reject(cause any) error }
	kitchen  struct{}
)

func idleCalls() []error {
	var r rejecter = kitchen{}
	return []error{
		fmt.Errorf("%v", reject("text")),   // want `NOT_FOUND`
		fmt.Errorf("%v", missing(nil)),     // want `NOT_FOUND`
		fmt.Errorf("%v", attempt("text")),  // want `NOT_FOUND`
		fmt.Errorf("%v", reply()),          // want `NOT_FOUND`
		fmt.Errorf("%v", join()),           // want `NOT_FOUND`
		fmt.Errorf("%v", r.Reject("text")), // want `NOT_FOUND`
	}
}
