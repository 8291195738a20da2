package secrets

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

type client struct{ base, apiKey, password, region string }

func (c client) concatenated(choice int) error {
	address := c.base + "?key=" + c.apiKey
	_, err := http.Get(address)
	switch choice {
	case 0:
		return fmt.Errorf("get: %w", err) // want `^this passes on a \*url.Error, which prints its URL and with it a credential, c.apiKey: .*; send the credential in a header`
	case 1:
		return fmt.Errorf("get %s: %w", address, err) // want `passes on a \*url.Error`
	case 2:
		return errors.New(err.Error()) // want `passes on a \*url.Error`
	case 3:
		return errors.New(strings.ReplaceAll(err.Error(), c.apiKey, "***"))
	case 4:
		return errors.New("no answer")
	case 5:
		return fmt.Errorf("get: %w", errors.Unwrap(err))
	}
	if err == nil {
		return err
	}
	return err // want `passes on a \*url.Error`
}

func (c client) inTheQuery(ctx context.Context) (*http.Response, error) {
	req, _ := http.NewRequestWithContext(ctx, "GET", c.base, nil)
	query := req.URL.Query()
	query.Set("key", c.apiKey)
	req.URL.RawQuery = query.Encode()
	return http.DefaultClient.Do(req) // want `c.apiKey`
}

func (c client) inAHeader(ctx context.Context) (*http.Response, error) {
	req, _ := http.NewRequestWithContext(ctx, "GET", c.base+"?region="+c.region, strings.NewReader(c.apiKey))
	req.Header.Set("X-Api-Key", c.apiKey)
	return http.DefaultClient.Do(req)
}

func (c client) beforeTheHost() (*http.Response, error) {
	return http.Get("https://me:" + c.password + "@" + c.base)
}

func (c client) takenApart() error {
	_, err := http.Get(c.base + "?key=" + c.apiKey)
	var failed *url.Error
	if errors.As(err, &failed) {
		err = failed.Err
	}
	return err
}

func redact(err error) error {
	if failed, ok := err.(*url.Error); ok {
		failed.URL = ""
	}
	return err
}

func keep(err error) error { return err }

func (c client) redacted(choice bool) error {
	_, err := http.Get(c.base + "?key=" + c.apiKey)
	if choice {
		return keep(err) // want `c.apiKey`
	}
	return redact(err)
}

func get(address string) error {
	_, err := http.Get(address)
	return err
}

func do(req *http.Request) error {
	_, err := http.DefaultClient.Do(req)
	return err
}

func (c client) throughHelpers() []error {
	keyed, _ := http.NewRequest("GET", fmt.Sprintf("%s/bot%s/send", c.base, startKey), nil)
	plain, _ := http.NewRequest("GET", fmt.Sprintf("%s/bot%s/send", c.base, startRegion), nil)
	return []error{
		get(c.base + "?key=" + startKey), // want `\$SERVICE_TOKEN`
		get(c.base + "?region=" + startRegion),
		do(keyed), // want `\$SERVICE_TOKEN`
		do(plain),
	}
}

func (c client) inValues(isPublic bool) error {
	query, public := url.Values{}, url.Values{}
	query.Set("key", c.apiKey)
	public.Set("region", c.region)
	if isPublic {
		_, err := http.Get(c.base + "?" + public.Encode())
		return err
	}
	_, err := http.Get(c.base + "?" + query.Encode())
	return err // want `c.apiKey`
}

func (c client) scrubbedByAll() error {
	_, err := http.Get(c.base + "?key=" + c.apiKey)
	return err
}

func (c client) scrubbedBySome() error {
	_, err := http.Get(c.base + "?key=" + c.apiKey)
	return err // want `c.apiKey`
}

func (c client) callers(choice int) error {
	switch choice {
	case 0:
		return redact(c.scrubbedByAll())
	case 1:
		return redact(c.scrubbedBySome())
	}
	return c.scrubbedBySome()
}

func (c client) scrubbedIfFound() error {
	_, err := http.Get(c.base + "?key=" + c.apiKey)
	if failed := new(url.Error); errors.As(err, &failed) {
		return failed.Err
	}
	return err
}
