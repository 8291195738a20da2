package libraries

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/avast/retry-go/v4"
	"github.com/cenkalti/backoff/v4"
	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

// These are not run: they are about what differs between two attempts.

func nextModel(ctx context.Context, g *genkit.Genkit, models []string) {
	attempt := 0
	retry.Do(func() error {
		model := models[attempt]
		attempt++
		_, err := genkit.Generate(ctx, g, ai.WithModelName(model))
		return err
	})
	retry.Do(func() error { // want `again after INVALID_ARGUMENT`
		model := models[0]
		attempt++
		_, err := genkit.Generate(ctx, g, ai.WithModelName(model))
		return err
	})
}

func changedByCallback(ctx context.Context, g *genkit.Genkit, model string) {
	retry.Do(func() error {
		_, err := genkit.Generate(ctx, g, ai.WithModelName(model))
		return err
	}, retry.OnRetry(func(uint, error) { model = "spare" }))
}

var errNoDish = status.ErrNotFound.Subtype("no dish")

func find(dish string) error {
	if dish == "" {
		return status.Errorf(status.ErrInvalidArgument, "no name")
	}
	return status.Errorf(errNoDish, "no %s", dish)
}

func filterBySubtype(dish string) {
	retry.Do(func() error { return find(dish) }, retry.RetryIf(func(err error) bool { return !errors.Is(err, errNoDish) })) // want `again after INVALID_ARGUMENT:`
	retry.Do(func() error { return find(dish) }, retry.RetryIf(func(err error) bool { return errors.Is(err, errNoDish) }))
}

func untilItAppears(dish string) {
	backoff.Retry(func() error { return find(dish) }, backoff.NewExponentialBackOff(backoff.WithMaxElapsedTime(time.Minute)))
	backoff.Retry(func() error { return find(dish) }, backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 3)) // want `again after INVALID_ARGUMENT or NOT_FOUND`
}

func renew() {}

func logIn(expired bool) error {
	if expired {
		return status.Errorf(status.ErrUnauthenticated, "expired")
	}
	return status.Errorf(status.ErrUnavailable, "down")
}

func remedies(expired bool) {
	retry.Do(func() error { return logIn(expired) }) // want `again after UNAUTHENTICATED`
	retry.Do(func() error {
		err := logIn(expired)
		if errors.Is(err, status.ErrUnauthenticated) {
			renew()
		}
		return err
	})
	retry.Do(func() error { return logIn(expired) }, retry.OnRetry(func(_ uint, err error) {
		if errors.Is(err, status.ErrUnauthenticated) {
			renew()
		}
	}))
}

func responses(client *http.Client, req *http.Request) {
	backoff.Retry(func() error { // want `tries the request again after HTTP 400, 401, 403, 404, 410 or 422`
		resp, err := client.Do(req)
		if err != nil {
			return err
		}
		if resp.StatusCode >= 400 {
			return fmt.Errorf("answer %d", resp.StatusCode)
		}
		return nil
	}, backoff.NewExponentialBackOff())
	backoff.Retry(func() error {
		resp, err := client.Do(req)
		if err != nil {
			return err
		}
		if resp.StatusCode >= 400 {
			err := fmt.Errorf("answer %d", resp.StatusCode)
			if resp.StatusCode < 500 {
				return backoff.Permanent(err)
			}
			return err
		}
		return nil
	}, backoff.NewExponentialBackOff())
}

func describe(resp *http.Response) error { return fmt.Errorf("answer %d", resp.StatusCode) }

func describedByHelper(client *http.Client, req *http.Request) {
	backoff.Retry(func() error { // want `again after HTTP 404:`
		resp, err := client.Do(req)
		switch {
		case err != nil || resp.StatusCode == http.StatusOK:
			return err
		case resp.StatusCode >= 500 || resp.StatusCode == http.StatusNotFound:
			return describe(resp)
		}
		return backoff.Permanent(describe(resp))
	}, backoff.NewExponentialBackOff())
	backoff.Retry(func() error {
		resp, err := client.Do(req)
		switch {
		case err != nil || resp.StatusCode == http.StatusOK:
			return err
		case resp.StatusCode >= 500:
			return describe(resp)
		}
		return backoff.Permanent(describe(resp))
	}, backoff.NewExponentialBackOff())
}

func page(url string) error {
	resp, err := http.Get(url)
	if err == nil && resp.StatusCode != http.StatusOK {
		return describe(resp)
	}
	return err
}

func untilItIsUp(url string) {
	backoff.Retry(func() error { return page(url + "/healthz") }, backoff.NewExponentialBackOff())
	backoff.Retry(func() error { return page(url + "/menu") }, backoff.NewExponentialBackOff(backoff.WithMaxElapsedTime(time.Minute)))
	backoff.Retry(func() error { return page(url + "/menu") }, backoff.NewExponentialBackOff()) // want `again after HTTP 400`
}

// To wrap an error, here for another library, mends nothing.
func wrappedForAnother(expired bool) {
	retry.Do(func() error { // want `again after UNAUTHENTICATED`
		err := logIn(expired)
		if errors.Is(err, status.ErrUnauthenticated) {
			return errors.Join(backoff.Permanent(errors.Unwrap(err)))
		}
		return err
	})
}
