package unclassified

import (
	"context"
	"fmt"
	"net/http"

	"github.com/firebase/genkit/go/genkit"
)

// The fix declares a variable, so only the function without a goto gets it.
func (p *plugin) jumps(g *genkit.Genkit) {
	defineWith(g, func(context.Context) error {
		resp, _ := p.http.Get("/")
		if resp.StatusCode == http.StatusOK {
			goto done
		}
		return fmt.Errorf("code %d", resp.StatusCode) // want `this HTTP failure`
	done:
		return nil
	})
	defineWith(g, func(context.Context) error {
		resp, _ := p.http.Get("/")
		if resp.StatusCode == http.StatusOK {
			return nil
		}
		return fmt.Errorf("code %d", resp.StatusCode) // want `this HTTP failure`
	})
}
