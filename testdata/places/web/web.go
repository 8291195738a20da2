// Package web answers with errors.
package web

import "net/http"

// Fail is wrong for each caller.
func Fail(w http.ResponseWriter, err error) {
	http.Error(w, err.Error(), http.StatusInternalServerError) // want `^this sends the non-public text`
}

// Answer is right for a caller that hands it a decoder's error.
func Answer(w http.ResponseWriter, code int, err error) { http.Error(w, err.Error(), code) }

// Say gets only text, so the caller has taken that from the error.
func Say(w http.ResponseWriter, text string) { http.Error(w, text, http.StatusInternalServerError) }
