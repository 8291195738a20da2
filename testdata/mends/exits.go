package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"sync"
	"time"

	"example.com/mends/picky"
	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
)

// These have a way of their own to fail, which a fix must take.
func showExits() {
	show("givesUp", http.HandlerFunc(givesUp))
	show("batch", genkit.Handler(genkit.DefineFlow(g, "batch", batch)))
	show("locks", genkit.Handler(genkit.DefineFlow(g, "locks", locks)))
	show("isFree", http.HandlerFunc(isFree))
	show("hasOwnTimeout", genkit.Handler(genkit.DefineFlow(g, "hasOwnTimeout", hasOwnTimeout)))
	show("readsBack", genkit.Handler(genkit.DefineFlow(g, "readsBack", readsBack)))
	show("ownFilter", genkit.Handler(genkit.DefineFlow(g, "ownFilter", ownFilter)))
	show("joins", genkit.Handler(genkit.DefineFlow(g, "joins", joins)))
	show("apologises", http.HandlerFunc(apologises))
	show("ownPredicate", genkit.Handler(genkit.DefineFlow(g, "ownPredicate", func(ctx context.Context, mood string) (string, error) {
		return picky.Twice(func() (string, error) { return ask(ctx, mood) })
	})))
}

func givesUp(w http.ResponseWriter, r *http.Request) {
	var served string
	for i := 0; i < 3; i++ {
		dish, err := ask(r.Context(), r.FormValue("mood"))
		if err == nil {
			served = dish
			break
		}
		if i == 2 {
			http.Error(w, "sorry", http.StatusBadGateway)
			return
		}
		time.Sleep(time.Millisecond)
	}
	fmt.Fprint(w, served)
}

func batch(ctx context.Context, mood string) (dishes []string, _ error) {
courses:
	for _, course := range []string{mood, "fine"} {
		for range 3 {
			if dish, err := ask(ctx, course); err == nil {
				dishes = append(dishes, dish)
				continue courses
			}
			time.Sleep(time.Millisecond)
		}
		dishes = append(dishes, "none")
	}
	return dishes, nil
}

var stove sync.Mutex

func locks(ctx context.Context, mood string) (card, error) {
	stove.Lock()
	dish, err := ask(ctx, mood)
	if err != nil {
		log.Print(err)
	}
	stove.Unlock()
	return card{Dish: dish}, nil
}

func isFree(w http.ResponseWriter, _ *http.Request) {
	fmt.Fprint(w, stove.TryLock())
	stove.Unlock()
}

func apologises(w http.ResponseWriter, r *http.Request) {
	dish, _, err := genkit.GenerateData[struct{ Name string }](r.Context(), g, ai.WithModelName("local/chef"), ai.WithPrompt(r.FormValue("mood")))
	if err != nil {
		http.Error(w, "sorry", http.StatusBadGateway)
		return
	}
	fmt.Fprint(w, dish.Name)
}

func hasOwnTimeout(ctx context.Context, mood string) (string, error) {
	brief, cancel := context.WithTimeout(ctx, time.Minute)
	dish, err := ask(brief, mood)
	cancel()
	if err != nil {
		dish, err = ask(ctx, mood)
	}
	return dish, err
}

func askFor(ctx context.Context, mood, _ string) (string, error) { return ask(ctx, mood) }

func readsBack(ctx context.Context, mood string) (out struct{ Main, Side string }, _ error) {
	if v, err := askFor(ctx, mood, "main_course"); err == nil {
		out.Main = v
	}
	if v, err := askFor(ctx, mood, "side_dish"); err == nil {
		out.Side = v
	}
	return out, nil
}

func isRetryable(err error) bool {
	return !errors.Is(err, context.Canceled)
}

func ownFilter(ctx context.Context, mood string) (dish string, err error) {
	for range 2 {
		if dish, err = ask(ctx, mood); err == nil {
			break
		}
		if !isRetryable(err) {
			return "", err
		}
		time.Sleep(time.Millisecond)
	}
	return dish, err
}

func joins(ctx context.Context, mood string) (string, error) {
	dish, err := ask(ctx, mood)
	if err != nil {
		return "", fmt.Errorf("no dish: %v", []error{err})
	}
	return dish, nil
}
