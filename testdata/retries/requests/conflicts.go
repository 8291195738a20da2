package requests

import (
	"fmt"
	"net/http"
	"time"

	"github.com/cenkalti/backoff/v4"
)

func update(url, version string) *http.Request {
	req, _ := http.NewRequest("PUT", url, nil)
	req.Header.Set("If-Match", version)
	return req
}

func currentVersion(url string) (string, error) {
	resp, err := http.Get(url)
	if err != nil {
		return "", err
	}
	return resp.Header.Get("ETag"), nil
}

func Blindly(url string) {
	for range 3 {
		resp, err := http.DefaultClient.Do(update(url, "1")) // want `again after HTTP 409 with nothing read in between: the same request meets the same conflict`
		if err != nil || resp.StatusCode != http.StatusConflict {
			return
		}
		time.Sleep(time.Millisecond)
	}
}

// known is the version that was last read.
var known string

func ReadsBetween(url string) {
	known = "1"
	for range 3 {
		resp, err := http.DefaultClient.Do(update(url, known))
		if err != nil || (resp.StatusCode != http.StatusConflict && resp.StatusCode != http.StatusBadGateway) {
			return
		}
		known, _ = currentVersion(url)
	}
}

func send(req *http.Request) error {
	resp, err := http.DefaultClient.Do(req)
	if err == nil && resp.StatusCode == http.StatusConflict {
		return fmt.Errorf("answer %d", resp.StatusCode)
	}
	return err
}

func BlindlyByLibrary(url string) {
	backoff.Retry(func() error { return send(update(url, "1")) }, backoff.WithMaxRetries(backoff.NewConstantBackOff(time.Millisecond), 2)) // want `again after HTTP 409 with nothing read`
}

func ReadsFirstByLibrary(url string) {
	backoff.Retry(func() error {
		version, _ := currentVersion(url)
		return send(update(url, version))
	}, backoff.WithMaxRetries(backoff.NewConstantBackOff(time.Millisecond), 2))
}

// With a key, 409 says that the first attempt is still being worked on.
func withKey(req *http.Request) {
	req.Header.Set("Idempotency-Key", "order-1")
	for send(req) != nil {
		time.Sleep(time.Millisecond)
	}
}

func withoutKey(req *http.Request) {
	for send(req) != nil { // want `HTTP 409 with nothing read`
		time.Sleep(time.Millisecond)
	}
}

// A request that only reads is itself the look-up.
func onlyReads(url string) {
	for range 3 {
		req, _ := http.NewRequest(http.MethodGet, url, nil)
		if resp, err := http.DefaultClient.Do(req); err != nil || resp.StatusCode != http.StatusConflict {
			return
		}
	}
}
