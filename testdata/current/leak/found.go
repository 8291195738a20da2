package leak

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"

	"example.com/current/support/helper"
	"example.com/current/support/store"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

type problem struct{ Detail string }

func writeJSON(w http.ResponseWriter, code int, body any) {
	w.WriteHeader(code)
	json.NewEncoder(w).Encode(body)
}

func responses(g *genkit.Genkit, w http.ResponseWriter, r *http.Request) {
	_, err := genkit.Generate(r.Context(), g)
	if err == nil {
		return
	}
	http.Error(w, err.Error(), http.StatusInternalServerError)         // want `^this sends the non-public text of the error from genkit.Generate: clients read internal details; send status.PublicMessage`
	http.Error(w, "failed: "+err.Error(), 500)                         // want `sends the non-public text`
	fmt.Fprintf(w, "event: error\ndata: %v\n\n", err)                  // want `sends the non-public text`
	w.Write([]byte(err.Error()))                                       // want `sends the non-public text`
	io.WriteString(w, fmt.Sprint(err))                                 // want `sends the non-public text`
	json.NewEncoder(w).Encode(map[string]string{"error": err.Error()}) // want `sends the non-public text`
	json.NewEncoder(w).Encode(status.Convert(err))                     // want `sends the non-public text`
	body, _ := json.Marshal(problem{Detail: err.Error()})
	w.Write(body)                                    // want `sends the non-public text`
	writeJSON(w, 500, &problem{Detail: err.Error()}) // want `writeJSON sends`
	helper.Fail(w, err)                              // want `call: helper.Fail sends`
	helper.Event(w, err.Error())                     // want `helper.Event sends`
}

func published(ctx context.Context, g *genkit.Genkit, path string) error {
	if err := store.Open(path); err != nil {
		return status.PublicErrorf(status.ErrInternal, "db: %w", err) // want `^status.PublicErrorf makes the text of the error from store.Open public`
	}
	if _, err := genkit.Generate(ctx, g); err != nil {
		return core.NewPublicError(core.UNAVAILABLE, err.Error(), nil) // want `core.NewPublicError makes the text`
	}
	if err := store.Open(path); err != nil {
		return badRequest(err) // want `badRequest makes the text of the error from store.Open public`
	}
	return nil
}

func badRequest(err error) error { return status.PublicErrorf(status.ErrInvalidArgument, "%w", err) }

type config struct{ Host, APIKey string }

func credentials(r *http.Request, cfg config, password string) []error {
	key := os.Getenv("PROVIDER_API_KEY")
	bearer := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
	url := "https://example.com/?key=" + key
	return []error{
		fmt.Errorf("bad key %s", key),                              // want `a credential, \$PROVIDER_API_KEY, into an error`
		status.Errorf(status.ErrUnauthenticated, "bad %q", bearer), // want `the Authorization header`
		fmt.Errorf("get %s", url),                                  // want `PROVIDER_API_KEY`
		fmt.Errorf("refused %s", cfg.APIKey),                       // want `cfg.APIKey`
		fmt.Errorf("bad config %+v", cfg),                          // want `cfg.APIKey`
		fmt.Errorf("headers %v", r.Header),                         // want `Authorization header`
		errors.New("wrong password " + password),                   // want `a credential, password,`
		helper.Errorf("bad key %s", key),                           // want `PROVIDER_API_KEY`
		helper.New(key),                                            // want `PROVIDER_API_KEY`
	}
}

func inAList(g *genkit.Genkit, w http.ResponseWriter, r *http.Request) {
	problems := make([]problem, 2)
	for i := range problems {
		if _, err := genkit.Generate(r.Context(), g); err != nil {
			problems[i].Detail = err.Error()
		}
	}
	json.NewEncoder(w).Encode(map[string]any{"problems": problems}) // want `sends the non-public text`
}

func basicAuth(r *http.Request) error {
	name, word, _ := r.BasicAuth()
	return fmt.Errorf("%s is wrong for %s", word, name) // want `the password of BasicAuth`
}
