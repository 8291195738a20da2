package requests

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v4"
	"github.com/google/uuid"
)

type order struct {
	Dish, Trace string
	Sent        time.Time
	Attempt     int
	trace       string
}

func StampedEachTime(url string) {
	key := uuid.NewString()
	for range 3 {
		body, _ := json.Marshal(order{Dish: "soup", Sent: time.Now().UTC()})
		req, _ := http.NewRequest("POST", url, bytes.NewReader(body))
		req.Header.Set("Idempotency-Key", key) // want `^each attempt sends another body with the same idempotency key`
		if resp, err := http.DefaultClient.Do(req); err == nil && resp.StatusCode < 500 {
			return
		}
		time.Sleep(time.Millisecond)
	}
}

func StampedOnce(url string) {
	key, now := uuid.NewString(), time.Now().UTC()
	for range 3 {
		body, _ := json.Marshal(order{Dish: "soup", Sent: now, trace: uuid.NewString()})
		req, _ := http.NewRequest("POST", url, bytes.NewReader(body))
		req.Header.Set("Idempotency-Key", key)
		req.Header.Set("X-Request-Id", uuid.NewString())
		if resp, err := http.DefaultClient.Do(req); err == nil && resp.StatusCode < 500 {
			return
		}
		time.Sleep(time.Millisecond)
	}
}

func EncodedEachTime(url string) {
	dish := "soup"
	for range 3 {
		var body bytes.Buffer
		json.NewEncoder(&body).Encode(order{Dish: dish})
		req, _ := http.NewRequest("POST", url, &body)
		req.Header.Set("Idempotency-Key", "order-1") // want `another body`
		if resp, err := http.DefaultClient.Do(req); err == nil && resp.StatusCode < 500 {
			return
		}
		dish = fmt.Sprintf("%s, please", dish)
		time.Sleep(time.Millisecond)
	}
}

func post(url, key string, payload any) error {
	body, _ := json.Marshal(payload)
	req, _ := http.NewRequest("POST", url, bytes.NewBuffer(body))
	req.Header["Idempotency-Key"] = []string{key}
	resp, err := http.DefaultClient.Do(req)
	if err == nil && resp.StatusCode >= 500 {
		return errors.New("it failed")
	}
	return err
}

func CounterInBody(url string) {
	for attempt := 0; attempt < 3; attempt++ {
		if post(url, "order-1", order{Dish: "soup", Attempt: attempt}) == nil { // want `another body`
			return
		}
		time.Sleep(time.Millisecond)
	}
}

func OtherCounterInBody(url string) {
	for range 3 {
		var dish string
		for i := range 2 {
			dish += fmt.Sprint(i)
		}
		if post(url, "order-1", order{Dish: dish}) == nil {
			return
		}
		time.Sleep(time.Millisecond)
	}
}

func BodyGrows(url string) {
	o := order{Dish: "soup"}
	for post(url, "order-1", o) != nil { // want `another body`
		o.Dish += ", please"
		time.Sleep(time.Millisecond)
	}
}

func KeyFollowsBody(url string) {
	o := order{Dish: "soup"}
	for post(url, o.Dish, o) != nil {
		o.Dish += ", please"
		time.Sleep(time.Millisecond)
	}
}

func BodyOfLibrary(url string) {
	key := uuid.NewString()
	backoff.Retry(func() error { // want `another body`
		return post(url, key, map[string]string{"trace": uuid.NewString()})
	}, backoff.NewConstantBackOff(time.Millisecond))
}

func SameBodyOfLibrary(url string) {
	key, body := uuid.NewString(), map[string]string{"trace": uuid.NewString()}
	backoff.Retry(func() error { return post(url, key, body) }, backoff.NewConstantBackOff(time.Millisecond))
}

func postTraced(url, key string) error {
	req, _ := http.NewRequest("POST", url, strings.NewReader("trace="+uuid.NewString()))
	req.Header.Set("Idempotency-Key", key)
	if resp, err := http.DefaultClient.Do(req); err != nil || resp.StatusCode >= 500 {
		return errors.New("it failed")
	}
	return nil
}

func BodyOfHelper(url string) {
	for postTraced(url, "order-1") != nil { // want `another body`
		time.Sleep(time.Millisecond)
	}
}

// Several orders are no attempts at one.
func batch(url string, keys []string) {
	for _, key := range keys {
		if postTraced(url, key) != nil {
			continue
		}
	}
}
