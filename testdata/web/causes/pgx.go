package causes

import (
	"context"
	"errors"

	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const priceOf = "SELECT price FROM menu WHERE dish = $1"

func prices(g *genkit.Genkit, pool *pgxpool.Pool, tx pgx.Tx) {
	genkit.Handler(genkit.DefineFlow(g, "plain", func(ctx context.Context, dish string) (price int, err error) {
		if err := pool.QueryRow(ctx, priceOf, dish).Scan(&price); errors.Is(err, pgx.ErrNoRows) {
			return 0, errors.New("no such dish") // want `if a look-up of its input finds nothing: clients get 500 "internal" instead of 404`
		}
		return price, nil
	}))
	genkit.Handler(genkit.DefineFlow(g, "compared", func(ctx context.Context, dish string) (price int, err error) {
		if err := tx.QueryRow(ctx, priceOf, dish).Scan(&price); err == pgx.ErrNoRows {
			return 0, errors.New("no such dish") // want `if a look-up of its input finds nothing`
		}
		return price, nil
	}))
	genkit.Handler(genkit.DefineFlow(g, "raw", func(ctx context.Context, dish string) (price int, err error) {
		err = pool.QueryRow(ctx, priceOf, dish).Scan(&price) // want `if a look-up of its input finds nothing`
		return price, err
	}))
	genkit.Handler(genkit.DefineFlow(g, "classified", func(ctx context.Context, dish string) (price int, err error) {
		err = pool.QueryRow(ctx, priceOf, dish).Scan(&price)
		if errors.Is(err, pgx.ErrNoRows) {
			return 0, status.Errorf(status.ErrNotFound, "no such dish")
		}
		return price, err
	}))
	genkit.Handler(genkit.DefineFlow(g, "comparedAndClassified", func(ctx context.Context, dish string) (price int, err error) {
		err = pool.QueryRow(ctx, priceOf, dish).Scan(&price)
		if err == pgx.ErrNoRows {
			return 0, status.Errorf(status.ErrNotFound, "no such dish")
		}
		return price, err
	}))
}
