package unclassified

import (
	"context"
	"fmt"

	"github.com/firebase/genkit/go/genkit"
	"github.com/openai/openai-go"
)

// A status that a helper gives is of no use if its caller drops it, so the advice names that place too.

func (p *plugin) embedForFlattener(ctx context.Context) error {
	_, err := p.client.Embeddings.New(ctx, openai.EmbeddingNewParams{}) // want `ErrDeadlineExceeded; then use %w where fmt.Errorf in flattens keeps only its text$`
	return err
}

func (p *plugin) flattens(ctx context.Context) error {
	return fmt.Errorf("embed: %v", p.embedForFlattener(ctx))
}

func (p *plugin) embedForWrapper(ctx context.Context) error {
	_, err := p.client.Embeddings.New(ctx, openai.EmbeddingNewParams{}) // want `ErrDeadlineExceeded$`
	return err
}

func (p *plugin) wraps(ctx context.Context) error {
	return fmt.Errorf("embed: %w", p.embedForWrapper(ctx))
}

func (p *plugin) flattensOnTheSpot(ctx context.Context) error {
	_, err := p.client.Embeddings.New(ctx, openai.EmbeddingNewParams{}) // want `ErrDeadlineExceeded$`
	return fmt.Errorf("embed: %v", err)
}

type backend struct{ embed func(context.Context) error }

func (p *plugin) embedBehindAField(ctx context.Context) error {
	_, err := p.client.Embeddings.New(ctx, openai.EmbeddingNewParams{}) // want `; then use %w where fmt.Errorf in run keeps only its text$`
	return err
}

func (b *backend) run(ctx context.Context) error { return fmt.Errorf("embed: %v", b.embed(ctx)) }

func (p *plugin) defineFlatteners(g *genkit.Genkit) {
	defineWith(g, p.flattens)
	defineWith(g, p.wraps)
	defineWith(g, p.flattensOnTheSpot)
	defineWith(g, (&backend{embed: p.embedBehindAField}).run)
}
