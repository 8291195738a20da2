package retry

// Each loop that waits for something stands beside a retry that differs in one thing.

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"net/http"
	"time"

	"example.com/current/support/store"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
	"github.com/openai/openai-go"
)

func byName(ctx context.Context, jobs *openai.FineTuningJobService, files *openai.VectorStoreFileService) {
	for range 3 {
		if _, err := files.PollStatus(ctx, "store", "file", 1); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	for range 3 {
		if _, err := jobs.Cancel(ctx, "job"); err == nil { // want `again after HTTP 400`
			break
		}
		time.Sleep(time.Second)
	}
}

func reachable(db *sql.DB) error {
	if db.Ping() != nil {
		return store.Reserve(0)
	}
	return nil
}

func closable(db *sql.DB) error {
	if db.Close() != nil {
		return store.Reserve(0)
	}
	return nil
}

func byPing(db *sql.DB) {
	for reachable(db) != nil {
		time.Sleep(time.Second)
	}
	for closable(db) != nil { // want `again after INVALID_ARGUMENT`
		time.Sleep(time.Second)
	}
}

func byHealthPath(url string) {
	for range 30 {
		if resp, err := http.Post(url+"/readyz", "", nil); err == nil && resp.StatusCode == http.StatusOK {
			return
		}
		time.Sleep(time.Second)
	}
}

func byOtherPath(url string) {
	for range 30 {
		if resp, err := http.Post(url+"/orders", "", nil); err == nil && resp.StatusCode == http.StatusOK { // want `again after HTTP 400`
			return
		}
		time.Sleep(time.Second)
	}
}

func modelBehindHealthPath(ctx context.Context, g *genkit.Genkit, url string) {
	http.Get(url + "/readyz")
	for range 30 {
		if _, err := genkit.Generate(ctx, g); err == nil { // want `again after INVALID_ARGUMENT`
			return
		}
		time.Sleep(time.Second)
	}
}

func byCodeAlone(client *http.Client, url string) {
	req, _ := http.NewRequest(http.MethodGet, url, nil)
	for {
		if resp, err := client.Do(req); err == nil && resp.StatusCode == http.StatusOK {
			break
		}
		time.Sleep(time.Second)
	}
	for {
		if resp, err := client.Do(req); err == nil && resp.StatusCode == http.StatusOK { // want `again after HTTP 400`
			io.Copy(io.Discard, resp.Body)
			break
		}
		time.Sleep(time.Second)
	}
	for range 3 {
		if resp, err := client.Do(req); err == nil && resp.StatusCode == http.StatusOK { // want `again after HTTP 400`
			break
		}
		time.Sleep(time.Second)
	}
	req, _ = http.NewRequest(http.MethodPost, url, nil)
	for {
		if resp, err := client.Do(req); err == nil && resp.StatusCode == http.StatusOK { // want `again after HTTP 400`
			break
		}
		time.Sleep(time.Second)
	}
}

func byClock(ctx context.Context, g *genkit.Genkit, deadline time.Time, ticker *time.Ticker, open bool) {
	for time.Now().Before(deadline) && store.Reserve(0) != nil {
		time.Sleep(time.Second)
	}
	for open && store.Reserve(0) != nil { // want `again after INVALID_ARGUMENT`
		time.Sleep(time.Second)
	}
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(time.Second) {
		if store.Reserve(0) == nil {
			break
		}
	}
	for i := 0; time.Now().Before(deadline); i++ {
		if store.Reserve(0) == nil {
			break
		}
		time.Sleep(time.Second)
	}
	for i := 0; i < 3 && time.Now().Before(deadline); i++ {
		if store.Reserve(0) == nil { // want `again after INVALID_ARGUMENT`
			break
		}
		time.Sleep(time.Second)
	}
	for range ticker.C {
		if store.Reserve(0) == nil || time.Now().After(deadline) {
			break
		}
	}
	for range ticker.C {
		if store.Reserve(0) == nil { // want `again after INVALID_ARGUMENT`
			break
		}
	}
	for time.Now().Before(deadline) {
		if _, err := genkit.Generate(ctx, g); err == nil { // want `again after INVALID_ARGUMENT`
			break
		}
		time.Sleep(time.Second)
	}
}

func untilItAppears(ctx context.Context, dish string) {
	for {
		if _, err := store.Find(dish); err == nil {
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
		}
	}
}

func untilTheThirdTime(ctx context.Context, dish string, left int) {
	for left > 0 {
		if _, err := store.Find(dish); err == nil { // want `again after NOT_FOUND`
			return
		}
		left--
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
		}
	}
}

func untilATimer(dish string, timeout <-chan time.Time, ticker *time.Ticker) {
	for {
		select {
		case <-timeout:
			return
		case <-ticker.C:
			if _, err := store.Find(dish); err == nil {
				return
			}
		}
	}
}

func untilTheContextEnds(ctx context.Context, dish, url string) {
	for ctx.Err() == nil {
		if _, err := store.Find(dish); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	for ctx.Err() == nil {
		if store.Reserve(0) == nil { // want `again after INVALID_ARGUMENT`
			break
		}
		time.Sleep(time.Second)
	}
	for ctx.Err() == nil {
		if resp, err := http.Get(url); err == nil && resp.StatusCode == http.StatusOK {
			io.Copy(io.Discard, resp.Body)
			break
		}
		time.Sleep(time.Second)
	}
}

func byAbsence(dish string) {
	for {
		if _, err := store.Find(dish); !errors.Is(err, status.ErrNotFound) {
			break
		}
		time.Sleep(time.Second)
	}
	for {
		if _, err := store.Find(dish); err == nil { // want `again after NOT_FOUND`
			break
		}
		time.Sleep(time.Second)
	}
}

func byOperation(ctx context.Context, g *genkit.Genkit) {
	for range 3 {
		if _, err := genkit.CheckModelOperation(ctx, g, nil); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	for range 3 {
		if _, err := genkit.GenerateOperation(ctx, g); err == nil { // want `again after INVALID_ARGUMENT`
			break
		}
		time.Sleep(time.Second)
	}
}

func probeServer(url string) error {
	resp, err := http.Post(url, "", nil)
	if err == nil && resp.StatusCode != http.StatusOK {
		return errors.New(resp.Status)
	}
	return err
}

func notifyServer(url string) error {
	resp, err := http.Post(url, "", nil)
	if err == nil && resp.StatusCode != http.StatusOK {
		return errors.New(resp.Status)
	}
	return err
}

func byAnswerAlone(url string) {
	for i := 0; i < 3 && probeServer(url) != nil; i++ {
		time.Sleep(time.Second)
	}
	for i := 0; i < 3 && notifyServer(url) != nil; i++ { // want `again after HTTP 400`
		time.Sleep(time.Second)
	}
}

type (
	starter  interface{ Start() error }
	notifier interface{ Start() error }

	probed   struct{ url string }
	notified struct{ url string }
)

func (p probed) Start() error   { return probeServer(p.url) }
func (n notified) Start() error { return notifyServer(n.url) }

func behindAnInterface(url string) {
	var s starter = probed{url}
	for i := 0; i < 3 && s.Start() != nil; i++ {
		time.Sleep(time.Second)
	}
	var n notifier = notified{url}
	for i := 0; i < 3 && n.Start() != nil; i++ { // want `again after HTTP 400`
		time.Sleep(time.Second)
	}
}
