package withheld

import (
	"context"
	"database/sql"
	"log"
	"net/http"
	"strings"
	"time"

	"github.com/firebase/genkit/go/genkit"
)

func TellsAtLast(ctx context.Context, failures chan error) {
	for i := range 3 {
		_, err := genkit.GenerateText(ctx, g)
		if err == nil {
			return
		}
		if i == 2 {
			failures <- err
		}
		time.Sleep(time.Second)
	}
}

func TellsAndReturns(ctx context.Context, failures chan error) {
	for i := range 3 {
		_, err := genkit.GenerateText(ctx, g)
		if err == nil {
			return
		}
		if i == 2 {
			failures <- err
			return
		}
		time.Sleep(time.Second)
	}
}

func BreaksASwitch(ctx context.Context) {
	for i := range 3 {
		_, err := genkit.GenerateText(ctx, g)
		switch {
		case err == nil:
			return
		default:
			if i == 2 {
				break
			}
			time.Sleep(time.Second)
		}
	}
}

func CountsDown(ctx context.Context) (text string, err error) {
	left := 3
	for ; left > 0; left-- {
		if text, err = genkit.GenerateText(ctx, g); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	if left == 0 {
		return "", err
	}
	return text, nil
}

var (
	done chan string
	db   *sql.DB
)

func closes(ctx context.Context, _ string) (string, error) {
	text, err := genkit.GenerateText(ctx, g)
	if err != nil {
		log.Fatal(err)
	}
	done <- text
	close(done)
	return text, nil
}

func leavesOpen(ctx context.Context, _ string) (string, error) {
	text, err := genkit.GenerateText(ctx, g)
	if err != nil {
		log.Fatal(err)
	}
	done <- text
	return text, nil
}

type order struct{}

func (order) Cancel() {}

func cancels(ctx context.Context, o order) (string, error) {
	text, err := genkit.GenerateText(ctx, g)
	if err != nil {
		log.Fatal(err)
	}
	if text == "fraud" {
		o.Cancel()
	}
	return text, nil
}

func commits(ctx context.Context, _ string) (string, error) {
	tx, err := db.Begin()
	if err != nil {
		return "", err
	}
	text, err := genkit.GenerateText(ctx, g)
	if err != nil {
		log.Fatal(err)
	}
	return text, tx.Commit()
}

func rollsBack(ctx context.Context, _ string) (string, error) {
	tx, err := db.Begin()
	if err != nil {
		return "", err
	}
	defer tx.Rollback()
	text, err := genkit.GenerateText(ctx, g)
	if err != nil {
		log.Fatal(err)
	}
	return text, tx.Commit()
}

func Define() {
	genkit.DefineFlow(g, "closes", closes)
	genkit.DefineFlow(g, "leavesOpen", leavesOpen)
	genkit.DefineFlow(g, "cancels", cancels)
	genkit.DefineFlow(g, "commits", commits)
	http.Handle("/", genkit.Handler(genkit.DefineFlow(g, "rollsBack", rollsBack)))
	for _, flow := range genkit.ListFlows(g) {
		http.Handle("/"+flow.Name(), genkit.Handler(flow))
	}
}

func Splits(w http.ResponseWriter, r *http.Request) {
	if _, err := genkit.GenerateText(r.Context(), g); err != nil {
		http.Error(w, strings.SplitN(err.Error(), ": ", 2)[1], http.StatusBadGateway)
	}
}

func Trims(w http.ResponseWriter, r *http.Request) {
	if _, err := genkit.GenerateText(r.Context(), g); err != nil {
		http.Error(w, strings.TrimSuffix(err.Error(), ": "), http.StatusBadGateway)
	}
}

func Overlaps(ctx context.Context) bool {
	_, err := genkit.GenerateText(ctx, g)
	return err != nil && strings.Contains(err.Error(), "429") && !strings.Contains(err.Error(), "quota")
}

func Matches(ctx context.Context) bool {
	_, err := genkit.GenerateText(ctx, g)
	return err != nil && strings.Contains(err.Error(), "429")
}
