package retry

// What happens between two attempts. Each quiet loop stands beside a reported one that differs in one thing.

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"log"
	"math/big"
	"net/http"
	"strings"
	"time"

	"example.com/current/support/store"
	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
	"github.com/google/uuid"
	"github.com/openai/openai-go"
	"github.com/openai/openai-go/option"
)

func addTable() {}

func remedies() {
	for errors.Is(store.Reserve(0), status.ErrInvalidArgument) {
		addTable()
	}
	for errors.Is(store.Reserve(0), status.ErrInvalidArgument) { // want `again after INVALID_ARGUMENT`
		log.Print("no table")
	}
	for store.Reserve(0) != nil { // want `again after INVALID_ARGUMENT`
		addTable() // an outage leads here too
		time.Sleep(time.Second)
	}
}

func complain(err error) { log.Print(err) }

func noRemedies(logf, mend func(string)) {
	for errors.Is(store.Reserve(0), status.ErrInvalidArgument) {
		mend("no table")
	}
	for errors.Is(store.Reserve(0), status.ErrInvalidArgument) { // want `again after INVALID_ARGUMENT`
		logf("no table")
	}
	for errors.Is(store.Reserve(0), status.ErrInvalidArgument) { // want `again after INVALID_ARGUMENT`
		complain(store.ErrClosed)
	}
	for errors.Is(store.Reserve(0), status.ErrInvalidArgument) { // want `again after INVALID_ARGUMENT`
		rest()
	}
}

type waiter struct {
	sleep, note func()
	after       func(time.Duration)
	count       func(int)
}

func isDown(err error) bool { return errors.Is(err, status.ErrUnavailable) }

func rest() { time.Sleep(time.Second) }

func sleep() {}

func waits(ctx context.Context, w waiter, ticks <-chan time.Time, numbers <-chan int) {
	for isDown(store.Reserve(1)) {
		w.sleep()
	}
	for isDown(store.Reserve(1)) { // want `at once`
		w.note()
	}
	for isDown(store.Reserve(1)) {
		w.after(time.Second)
	}
	for isDown(store.Reserve(1)) { // want `at once`
		w.count(1)
	}
	for isDown(store.Reserve(1)) {
		rest()
	}
	for isDown(store.Reserve(1)) { // want `at once`
		sleep() // its body says more than its name
	}
	for isDown(store.Reserve(1)) {
		<-ticks
	}
	for isDown(store.Reserve(1)) { // want `at once`
		<-numbers
	}
	for isDown(store.Reserve(1)) {
		genkit.Run(ctx, "step", func() (int, error) { rest(); return 0, nil })
	}
	for isDown(store.Reserve(1)) { // want `at once`
		genkit.Run(ctx, "step", func() (int, error) { return 0, nil })
	}
}

type queue struct {
	tables      []int
	next, usual func() int
}

func (q *queue) advance() int {
	q.tables = q.tables[1:]
	return q.tables[0]
}

func (q *queue) first() int { return q.tables[0] }

func received(tables chan int) int { return <-tables }

func draws(q *queue, tables chan int, lines *bufio.Scanner) {
	for {
		if table := q.next(); store.Reserve(table) == nil {
			break
		}
	}
	for {
		if table := q.usual(); store.Reserve(table) == nil { // want `again after` `at once`
			break
		}
	}
	for {
		if table := q.advance(); store.Reserve(table) == nil {
			break
		}
	}
	for {
		if table := q.first(); store.Reserve(table) == nil { // want `again after` `at once`
			break
		}
	}
	for {
		if table := received(tables); store.Reserve(table) == nil {
			break
		}
	}
	for {
		if table := len(lines.Text()); store.Reserve(table) == nil {
			break
		}
	}
	for {
		var table int
		fmt.Sscan("1", &table)
		if store.Reserve(table) == nil {
			break
		}
	}
}

type source interface {
	Next() int
	Usual() int
}

func drawsByName(s source) {
	for {
		if table := s.Next(); store.Reserve(table) == nil {
			break
		}
	}
	for {
		if table := s.Usual(); store.Reserve(table) == nil { // want `again after` `at once`
			break
		}
	}
}

type progress struct{ retries, table int }

func reserve(_ context.Context, _ bool, p *progress) error { return store.Reserve(p.table) }

func sameRequest(ctx context.Context, p *progress, again bool, r *big.Int) {
	for errors.Is(reserve(ctx, again, p), status.ErrInvalidArgument) {
		p.table++
	}
	for errors.Is(reserve(ctx, again, p), status.ErrInvalidArgument) { // want `again after INVALID_ARGUMENT`
		p.retries++
	}
	for errors.Is(reserve(ctx, again, p), status.ErrInvalidArgument) { // want `again after INVALID_ARGUMENT`
		again = true
	}
	for errors.Is(reserve(ctx, again, p), status.ErrInvalidArgument) { // want `again after INVALID_ARGUMENT`
		ctx = context.WithoutCancel(ctx)
	}
	for {
		// The standard library's names are not guessed at.
		table := len(r.Text(10))
		if !errors.Is(store.Reserve(table), status.ErrInvalidArgument) { // want `again after INVALID_ARGUMENT`
			break
		}
	}
}

func signed(url string) (*http.Request, error) {
	req, err := http.NewRequest("POST", url, nil)
	req.Header.Set("Date", <-make(chan string))
	return req, err
}

func rebuiltRequest(client *http.Client, req *http.Request, url string, urls chan string) {
	for {
		req.Body = http.NoBody
		if resp, err := client.Do(req); err != nil || resp.StatusCode != http.StatusBadRequest { // want `again after HTTP 400`
			break
		}
	}
	for {
		req, _ := signed(url)
		if resp, err := client.Do(req); err != nil || resp.StatusCode != http.StatusConflict { // want `again after HTTP 409`
			break
		}
	}
	for {
		url := <-urls
		req, _ := signed(url)
		if resp, err := client.Do(req); err != nil || resp.StatusCode != http.StatusConflict {
			break
		}
	}
}

func readThenWrite(client *http.Client, req *http.Request, url string) error {
	client.Post(url, "", nil)
	return write(client, req)
}

func write(client *http.Client, req *http.Request) error {
	if resp, _ := client.Do(req); resp.StatusCode == http.StatusConflict {
		return fmt.Errorf("answer %d", resp.StatusCode)
	}
	return nil
}

func save(client *http.Client, req *http.Request) error { return readThenWrite(client, req, "/state") }

func lookups(client *http.Client, req *http.Request) {
	for save(client, req) != nil {
	}
	for write(client, req) != nil { // want `HTTP 409 with nothing read`
	}
}

func counters(ctx context.Context, g *genkit.Genkit, models []string) {
	for attempt := range 3 {
		if store.Reserve(attempt) == nil { // want `again after` `at once`
			break
		}
	}
	for table := range 3 {
		if store.Reserve(table) == nil {
			break
		}
	}
	attempt := 0
	for {
		model := models[attempt]
		if _, err := genkit.Generate(ctx, g, ai.WithModelName(model)); err == nil {
			break
		}
		attempt++
	}
}

func lastAttempt(attempts int, patient bool) {
	for i := range attempts {
		if !isDown(store.Reserve(1)) {
			break
		}
		if i < attempts-1 {
			time.Sleep(time.Second)
		}
	}
	for i := range attempts {
		err := store.Reserve(0)
		if err == nil || (i < attempts-1 && !isDown(err)) {
			break
		}
		time.Sleep(time.Second)
	}
	for range attempts {
		err := store.Reserve(0) // want `again after INVALID_ARGUMENT`
		if err == nil || (patient && !isDown(err)) {
			break
		}
		time.Sleep(time.Second)
	}
}

func lazyKey(client *http.Client, req *http.Request, key string) {
	for {
		if key == "" {
			key = uuid.NewString()
		}
		req.Header.Set("Idempotency-Key", key)
		if _, err := client.Do(req); err == nil {
			break
		}
	}
	for {
		key = uuid.NewString()
		req.Header.Set("Idempotency-Key", key) // want `new idempotency key`
		if _, err := client.Do(req); err == nil {
			break
		}
	}
}

func isAnswered(err error, code int) bool {
	var apiErr *openai.Error
	return errors.As(err, &apiErr) && apiErr.StatusCode == code
}

func keyAsOption(ctx context.Context, client openai.Client, key string) {
	for {
		params := openai.ChatCompletionNewParams{Model: time.Now().String()}
		_, err := client.Chat.Completions.New(ctx, params, option.WithHeader("Idempotency-Key", key)) // want `another body`
		if err == nil || !isAnswered(err, 500) {
			break
		}
	}
	for {
		params := openai.ChatCompletionNewParams{Model: strings.ToLower("MODEL")}
		_, err := client.Chat.Completions.New(ctx, params, option.WithHeader("Idempotency-Key", key))
		if err == nil || !isAnswered(err, 500) {
			break
		}
	}
}

func conflictOfSDK(ctx context.Context, client openai.Client) {
	for {
		_, err := client.Chat.Completions.New(ctx, openai.ChatCompletionNewParams{})
		var apiErr *openai.Error
		if !errors.As(err, &apiErr) || apiErr.StatusCode != http.StatusConflict {
			break
		}
	}
}
