package retry

// To fetch a yes or a no is to ask whether something is so yet.

import (
	"context"
	"errors"
	"net/http"
	"time"
)

func exchange(request *http.Request) (*http.Response, error) {
	resp, err := http.DefaultClient.Do(request)
	if err == nil && resp.StatusCode != http.StatusOK {
		return nil, errors.New(resp.Status)
	}
	return resp, err
}

func fetchAnswer(ctx context.Context, url string) (bool, error) {
	request, _ := http.NewRequest(http.MethodGet, url, nil)
	resp, err := exchange(request.WithContext(ctx))
	if err != nil {
		return false, err
	}
	return resp.ContentLength > 0, nil
}

func postForAnswer(ctx context.Context, url string) (bool, error) {
	request, _ := http.NewRequest(http.MethodPost, url, nil)
	resp, err := exchange(request.WithContext(ctx))
	if err != nil {
		return false, err
	}
	return resp.ContentLength > 0, nil
}

func fetchNumber(ctx context.Context, url string) (int64, error) {
	request, _ := http.NewRequest(http.MethodGet, url, nil)
	resp, err := exchange(request.WithContext(ctx))
	if err != nil {
		return 0, err
	}
	return resp.ContentLength, nil
}

func fetchOrAskAgain(ctx context.Context, url string) (bool, error) {
	request, _ := http.NewRequest(http.MethodGet, url, nil)
	resp, err := exchange(request.WithContext(ctx))
	if err != nil {
		return true, err
	}
	return resp.ContentLength > 0, nil
}

func fetchThenPost(ctx context.Context, url string) (bool, error) {
	if exists, _ := fetchAnswer(ctx, url); exists {
		return false, nil
	}
	if _, err := postForAnswer(ctx, url); err != nil {
		return false, err
	}
	return true, nil
}

func askUntilAnswered(ctx context.Context, url string) {
	for range 3 {
		if _, err := fetchAnswer(ctx, url); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	for range 3 {
		if _, err := postForAnswer(ctx, url); err == nil { // want `again after HTTP 400`
			break
		}
		time.Sleep(time.Second)
	}
	for range 3 {
		if _, err := fetchNumber(ctx, url); err == nil { // want `again after HTTP 400`
			break
		}
		time.Sleep(time.Second)
	}
	for range 3 {
		if _, err := fetchOrAskAgain(ctx, url); err == nil { // want `again after HTTP 400`
			break
		}
		time.Sleep(time.Second)
	}
	for range 3 {
		if _, err := fetchThenPost(ctx, url); err == nil { // want `again after HTTP 400`
			break
		}
		time.Sleep(time.Second)
	}
}
