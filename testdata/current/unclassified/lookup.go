package unclassified

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

var errNoDish = errors.New("no such dish")

type pantry struct {
	db     *sql.DB
	stock  map[string]int
	recent map[string]int
}

func (p *pantry) count(dish string) (int, error) {
	if n, ok := p.stock[dish]; ok {
		return n, nil
	}
	log.Print("missed ", dish)
	return 0, errNoDish // want `flow "count" fails with no status if a look-up of its input finds nothing: clients would get 500 "internal" instead of 404;`
}

func (p *pantry) price(ctx context.Context, dish string) (price int, err error) {
	err = p.db.QueryRowContext(ctx, "SELECT price FROM menu WHERE dish = ?", dish).Scan(&price)
	if err == sql.ErrNoRows {
		return 0, fmt.Errorf("no %s", dish) // want `flow "price" fails with no status if a look-up`
	}
	return price, err
}

func (p *pantry) lookUps(g *genkit.Genkit, special string) {
	genkit.DefineFlow(g, "count", func(ctx context.Context, in order) (int, error) { return p.count(in.Dish) })
	genkit.DefineFlow(g, "price", func(ctx context.Context, in order) (int, error) { return p.price(ctx, in.Dish) })
	genkit.DefineFlow(g, "the server's key", func(ctx context.Context, in order) (int, error) {
		n, ok := p.stock[special]
		if !ok {
			return 0, errors.New("no special")
		}
		return n, nil
	})
	genkit.DefineFlow(g, "found", func(ctx context.Context, dish string) (int, error) {
		n, ok := p.stock[dish]
		if !ok {
			return 0, status.Errorf(status.ErrInternal, "no dish") // want `fails with INTERNAL if a look-up`
		}
		if n < 0 {
			return 0, errors.New("the stock is corrupt")
		}
		return n, nil
	})
	genkit.DefineFlow(g, "cached", func(ctx context.Context, dish string) (int, error) {
		if n, ok := p.recent[dish]; ok {
			return n, nil
		}
		text, err := genkit.GenerateText(ctx, g)
		log.Print(text, err)
		return 0, errors.New("the model cannot count")
	})
	genkit.DefineFlow(g, "reused ok", func(ctx context.Context, dish string) (int, error) {
		n, ok := p.stock[dish]
		_, ok = os.LookupEnv("KITCHEN")
		if !ok {
			return 0, errors.New("no kitchen")
		}
		return n, nil
	})
	genkit.DefineFlow(g, "untested", func(ctx context.Context, dish string) (n int, err error) {
		err = p.db.QueryRow("SELECT price FROM menu WHERE dish = ?", dish).Scan(&n) // want `for the miss, use status.Errorf with status.ErrNotFound`
		return n, err
	})
	genkit.DefineFlow(g, "always a row", func(ctx context.Context, dish string) (n int, err error) {
		err = p.db.QueryRow("SELECT count(*) FROM menu WHERE dish = ?", dish).Scan(&n)
		return n, err
	})
	genkit.DefineFlow(g, "tested", func(ctx context.Context, dish string) (n int, err error) {
		err = p.db.QueryRow("SELECT price FROM menu WHERE dish = ?", dish).Scan(&n)
		if errors.Is(err, sql.ErrNoRows) {
			return 0, status.Errorf(status.ErrNotFound, "no dish")
		}
		return n, fmt.Errorf("price: %v", err)
	})
}

func internals(g *genkit.Genkit) {
	genkit.DefineFlow(g, "internal", func(ctx context.Context, in order) (string, error) {
		if len(in.Sides) > 3 {
			return "", status.PublicErrorf(status.ErrInternal, "too many sides") // want `rejects its input with INTERNAL: clients would get 500 instead of 400;`
		}
		if in.Dish == "crash" {
			return "", status.Errorf(status.ErrInternal, "as you asked")
		}
		if in.Spicy {
			return "", status.Errorf(status.ErrInternal, "as you asked")
		}
		if os.Getenv("KITCHEN") == "" {
			return "", status.Errorf(status.ErrInternal, "no kitchen")
		}
		return in.Dish, nil
	})
}

func authorise(password string) core.ContextProvider {
	return func(_ context.Context, req core.RequestData) (core.ActionContext, error) {
		token := req.Headers["authorization"]
		if token == "" {
			return nil, status.Errorf(status.ErrUnauthenticated, "no token")
		}
		if token != password {
			if password == "" {
				return nil, errors.New("no password is set")
			}
			return nil, errors.New("wrong token") // want `the context provider rejects a request`
		}
		return nil, nil
	}
}

var _ = genkit.WithContextProviders(authorise(os.Getenv("PASSWORD")))

type cellar interface {
	bottles(wine string) (int, error)
}

type reds struct{ red map[string]int }

func (r reds) bottles(wine string) (int, error) {
	n, ok := r.red[wine]
	if !ok {
		return 0, fmt.Errorf("%w: %s", errNoDish, wine) // want `flow "wine" fails with no status if a look-up`
	}
	return n, nil
}

func wines(g *genkit.Genkit) {
	var c cellar = reds{}
	defineWines(g, c)
}

func defineWines(g *genkit.Genkit, c cellar) {
	genkit.DefineFlow(g, "house wine", func(ctx context.Context, in order) (int, error) { return c.bottles("house") })
	genkit.DefineFlow(g, "wine", func(ctx context.Context, in order) (int, error) { return c.bottles(in.Dish) })
}
