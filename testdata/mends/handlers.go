package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"net/http"
	"strings"

	"example.com/mends/web"
	"github.com/firebase/genkit/go/core"
)

var site = web.Site{Log: slog.Default()}

func showHandlers() {
	show("inJSON", http.HandlerFunc(inJSON))
	show("inEvent", http.HandlerFunc(inEvent))
	show("loggedText", http.HandlerFunc(loggedText))
	show("throughHelper", http.HandlerFunc(throughHelper))
	show("throughHelperToo", http.HandlerFunc(throughHelperToo))
	show("keepsPublic", http.HandlerFunc(keepsPublic))
	show("constant500", http.HandlerFunc(constant500))
	show("asserts", http.HandlerFunc(asserts))
	show("hides", http.HandlerFunc(hides))
	show("loggedBody", http.HandlerFunc(loggedBody))
	show("cuts", http.HandlerFunc(cuts))
	show("audits", http.HandlerFunc(audits))
}

func inJSON(w http.ResponseWriter, r *http.Request) {
	dish, err := ask(r.Context(), r.FormValue("mood"))
	if err != nil {
		w.WriteHeader(http.StatusBadGateway)
		// Clients show the error.
		json.NewEncoder(w).Encode(map[string]any{"error": err.Error(), "retry": true})
		return
	}
	fmt.Fprint(w, dish)
}

func inEvent(w http.ResponseWriter, r *http.Request) {
	dish, err := ask(r.Context(), r.FormValue("mood"))
	if err != nil {
		log.Printf("no dish: %v", err)
		fmt.Fprintf(w, "event: error\ndata: %v\n\n", err)
		return
	}
	fmt.Fprintf(w, "data: %s\n\n", dish)
}

func loggedText(w http.ResponseWriter, r *http.Request) {
	dish, err := ask(r.Context(), r.FormValue("mood"))
	if err != nil {
		text := fmt.Sprintf("no dish: %v", err)
		log.Print(text)
		http.Error(w, text, http.StatusServiceUnavailable)
		return
	}
	fmt.Fprint(w, dish)
}

func throughHelper(w http.ResponseWriter, r *http.Request) {
	if dish, err := ask(r.Context(), r.FormValue("mood")); err != nil {
		site.Fail(w, err)
	} else {
		site.Send(w, dish)
	}
}

func throughHelperToo(w http.ResponseWriter, r *http.Request) {
	if _, err := ask(r.Context(), r.FormValue("mood")); err != nil {
		site.Fail(w, fmt.Errorf("wine: %w", err))
	}
}

func order(r *http.Request) (string, error) {
	if r.FormValue("mood") == "empty" {
		return "", core.NewPublicError(core.UNAVAILABLE, "closed today", nil)
	}
	return ask(r.Context(), r.FormValue("mood"))
}

func keepsPublic(w http.ResponseWriter, r *http.Request) {
	if _, err := order(r); err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
	}
}

func find(r *http.Request) error {
	if r.FormValue("mood") != "fine" {
		return fmt.Errorf("menu: %w", core.NewError(core.NOT_FOUND, "no dish"))
	}
	return nil
}

func constant500(w http.ResponseWriter, r *http.Request) {
	if err := find(r); err != nil {
		http.Error(w, "sorry", http.StatusInternalServerError)
	}
}

func asserts(w http.ResponseWriter, r *http.Request) {
	code := http.StatusOK
	if failure, ok := find(r).(*core.GenkitError); ok && !errors.Is(failure, http.ErrAbortHandler) {
		code = core.HTTPStatusCode(failure.Status)
	}
	w.WriteHeader(code)
}

func hides(w http.ResponseWriter, r *http.Request) {
	err := find(r)
	if err, ok := err.(*core.GenkitError); ok {
		w.WriteHeader(core.HTTPStatusCode(err.Status))
	}
}

func loggedBody(w http.ResponseWriter, r *http.Request) {
	if _, err := ask(r.Context(), r.FormValue("mood")); err != nil {
		body := `{"error":"` + err.Error() + `"}`
		log.Print(body)
		http.Error(w, body, http.StatusBadGateway)
	}
}

func cuts(w http.ResponseWriter, r *http.Request) {
	orderID := 7
	if _, err := ask(r.Context(), r.FormValue("mood")); err != nil && orderID > 0 {
		http.Error(w, err.Error()[:15], http.StatusBadGateway)
	}
}

var audited string

func audit(text string) { audited = text }

func audits(w http.ResponseWriter, r *http.Request) {
	if _, err := ask(r.Context(), r.FormValue("mood")); err != nil {
		text := err.Error()
		audit(text)
		http.Error(w, text, http.StatusBadGateway)
		fmt.Fprint(w, "audited ", strings.HasPrefix(audited, "pantry"))
	}
}
