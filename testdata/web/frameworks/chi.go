package frameworks

import (
	"net/http"

	"example.com/web/kitchen"
	"github.com/go-chi/render"
)

// A problem keeps its cause from clients, and shows them its text.
type problem struct {
	Cause string `json:"-"`
	Text  string
}

func (*problem) Render(http.ResponseWriter, *http.Request) error { return nil }

var chiHandlers = map[string]http.HandlerFunc{
	"leaksJSON": func(w http.ResponseWriter, r *http.Request) {
		render.JSON(w, r, render.M{"error": kitchen.Cook().Error()}) // want `non-public text`
	},
	"leaksXML":       func(w http.ResponseWriter, r *http.Request) { render.XML(w, r, kitchen.Cook().Error()) },              // want `non-public text`
	"leaksPlainText": func(w http.ResponseWriter, r *http.Request) { render.PlainText(w, r, kitchen.Cook().Error()) },        // want `non-public text`
	"leaksHTML":      func(w http.ResponseWriter, r *http.Request) { render.HTML(w, r, kitchen.Cook().Error()) },             // want `non-public text`
	"leaksData":      func(w http.ResponseWriter, r *http.Request) { render.Data(w, r, []byte(kitchen.Cook().Error())) },     // want `non-public text`
	"leaksRespond":   func(w http.ResponseWriter, r *http.Request) { render.Respond(w, r, kitchen.Cook().Error()) },          // want `non-public text`
	"leaksResponder": func(w http.ResponseWriter, r *http.Request) { render.DefaultResponder(w, r, kitchen.Cook().Error()) }, // want `non-public text`
	"leaksRender": func(w http.ResponseWriter, r *http.Request) {
		render.Render(w, r, &problem{Text: kitchen.Cook().Error()}) // want `non-public text`
	},
	"leaksList": func(w http.ResponseWriter, r *http.Request) {
		render.RenderList(w, r, []render.Renderer{&problem{Text: kitchen.Cook().Error()}}) // want `non-public text`
	},
	"leavesOut": func(w http.ResponseWriter, r *http.Request) {
		render.Render(w, r, &problem{Cause: kitchen.Cook().Error()})
	},
	"public": func(w http.ResponseWriter, r *http.Request) { render.PlainText(w, r, kitchen.Find().Error()) },
	"hidesStatus": func(w http.ResponseWriter, r *http.Request) {
		if err := kitchen.Find(); err != nil {
			render.Status(r, 500) // want `with a constant 500: clients get 500 instead of 404`
			render.PlainText(w, r, "sorry")
		}
	},
	"keeps": func(w http.ResponseWriter, r *http.Request) {
		if err := kitchen.Find(); err != nil {
			render.Status(r, 404)
			render.PlainText(w, r, "sorry")
		}
	},
}
