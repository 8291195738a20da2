package secrets

import (
	"fmt"
	"net/http"
)

type Bot struct{ token string }

type page struct{ Token string }

func (b Bot) Send() error {
	_, err := http.Get(fmt.Sprintf("http://localhost/bot%s/send", b.token))
	return err // want `with it a credential, b.token`
}

func (b Bot) Next(p page) error {
	_, err := http.Get(fmt.Sprintf("http://localhost/next/%s", p.Token))
	return err
}

type parser struct{ token string }

func (p parser) unexpected() error { return fmt.Errorf("unexpected %s", p.token) }
