package empty

import (
	"context"
	"encoding/json"
	"log"
	"net/http"

	"github.com/firebase/genkit/go/genkit"
)

func replyOrFail(w http.ResponseWriter, value any, err error) {
	if err != nil {
		log.Print(err)
		http.Error(w, "no card", http.StatusBadGateway)
		return
	}
	json.NewEncoder(w).Encode(value)
}

func (s shop) handsErrorToReply(w http.ResponseWriter, r *http.Request) {
	body, err := genkit.GenerateText(r.Context(), s.g)
	replyOrFail(w, card{Body: body}, err)
}

func (s shop) handsNilToReply(w http.ResponseWriter, r *http.Request) {
	body, _ := genkit.GenerateText(r.Context(), s.g) // want `is never read`
	replyOrFail(w, card{Body: body}, nil)
}

type draft struct {
	Text    string
	Partial bool
}

func (s shop) saysPartial(ctx context.Context, _ string) (draft, error) {
	text, err := genkit.GenerateText(ctx, s.g)
	if err != nil {
		return draft{Text: text, Partial: true}, nil
	}
	return draft{Text: text}, nil
}

func (s shop) alwaysSaysPartial(ctx context.Context, _ string) (draft, error) {
	text, err := genkit.GenerateText(ctx, s.g) // want `is ignored`
	if err != nil {
		return draft{Text: text, Partial: true}, nil
	}
	return draft{Text: text, Partial: true}, nil
}

func (s shop) defineHanded() {
	http.HandleFunc("/error", s.handsErrorToReply)
	http.HandleFunc("/nil", s.handsNilToReply)
	genkit.DefineFlow(s.g, "saysPartial", s.saysPartial)
	genkit.DefineFlow(s.g, "alwaysSaysPartial", s.alwaysSaysPartial)
}
