// Package secrets puts each way of finding a credential beside one that finds none.
package secrets

import (
	"errors"
	"fmt"
	"net/http"
	"os"
)

var (
	startKey    = os.Getenv("SERVICE_TOKEN")
	startRegion = os.Getenv("SERVICE_REGION")
)

func sources(r *http.Request, resp *http.Response) []error {
	name, word, _ := r.BasicAuth()
	found, _ := os.LookupEnv("SERVICE_SECRET")
	public, _ := os.LookupEnv("SERVICE_PUBLIC_KEY")
	return []error{
		errors.New(word), // want `the password of BasicAuth`
		errors.New(name),
		errors.New(found), // want `\$SERVICE_SECRET`
		errors.New(public),
		errors.New(startKey), // want `\$SERVICE_TOKEN`
		errors.New(startRegion),
		errors.New(r.Header.Get("X-Api-Key")), // want `the X-Api-Key header`
		errors.New(r.Header.Get("X-Request-Id")),
		errors.New(r.Header["Authorization"][0]), // want `the Authorization header`
		errors.New(r.Header["Accept"][0]),
		errors.New(r.Form["Authorization"][0]),
		fmt.Errorf("%v", r.Header), // want `the request's Authorization header`
		fmt.Errorf("%v", resp.Header),
		errors.New(found[:4]),
	}
}

type (
	account  struct{ Password string }
	profile  struct{ PasswordAge int }
	discreet struct{ Password string }
	refusal  struct{ Password string }
	raw      string
	hidden   string
)

func (discreet) String() string { return "***" }
func (refusal) Error() string   { return "refused" }
func (hidden) String() string   { return "***" }

func names(a account, p profile, d discreet, r refusal, apiKey raw, secretKey hidden, maskedPassword string, password int) []error {
	const accessToken = "ACCESS_TOKEN"
	authToken := "a label"
	return []error{
		fmt.Errorf("%v", a), // want `a.Password`
		fmt.Errorf("%v %v %v", p, d, r),
		fmt.Errorf("%s", apiKey), // want `apiKey`
		fmt.Errorf("%s %s %d", secretKey, maskedPassword, password),
		fmt.Errorf("%s %s", accessToken, authToken),
	}
}

func unset(apiKey string) error {
	if apiKey == "" {
		return fmt.Errorf("bad key %q", apiKey)
	}
	return fmt.Errorf("bad key %q", apiKey) // want `apiKey`
}

func byName(apiKey string) error { return errors.New(apiKey) } // want `apiKey`

func byCaller(text string) error { return errors.New(text) }

func helpers() []error {
	return []error{
		byName(startKey),
		byCaller(startKey), // want `\$SERVICE_TOKEN`
		byCaller(startRegion),
	}
}
