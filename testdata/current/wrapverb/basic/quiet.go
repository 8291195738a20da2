package basic

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"example.com/current/support/helper"
	"example.com/current/support/store"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
	pkgerrors "github.com/pkg/errors"
	"google.golang.org/grpc/codes"
	grpcstatus "google.golang.org/grpc/status"
)

func plain(ctx context.Context, data []byte, w io.Writer) error {
	var n int
	if err := json.Unmarshal(data, &n); err != nil {
		return fmt.Errorf("decode: %v", err)
	}
	if err := store.Open("x"); err != nil {
		return fmt.Errorf("open: %v", err)
	}
	if _, err := w.Write(data); err != nil {
		return fmt.Errorf("write: %v", err)
	}
	if _, err := http.NewRequestWithContext(ctx, "GET", "/", nil); err != nil {
		return fmt.Errorf("request: %v", err)
	}
	return helper.Flatten(store.ErrClosed)
}

type report struct{ Problem string }

func notAnError(t *testing.T, name string) (report, error) {
	_, err := store.Find(name)
	if err == nil {
		return report{}, fmt.Errorf("expected a failure, got %v", err)
	}
	log.Printf("menu: %v", err)
	slog.Error("menu", "err", fmt.Errorf("find: %v", err))
	t.Errorf("menu: %v", err)
	helper.Must(err)
	if name == "panic" {
		panic(fmt.Errorf("menu: %v", err))
	}
	return report{Problem: fmt.Errorf("menu: %v", err).Error()}, fmt.Errorf("unexpected %T", err)
}

func keptAnyway(name string) error {
	_, err := store.Find(name)
	switch {
	case err == nil:
		return nil
	case name == "twice":
		return fmt.Errorf("%v (%w)", err, err)
	case name == "indexed":
		return fmt.Errorf("%[1]v (%[1]w)", err)
	case name == "joined":
		return errors.Join(fmt.Errorf("menu: %v", err), err)
	case name == "chosen":
		return fmt.Errorf("%w: %v", err, store.Reserve(0))
	case name == "helper":
		return helper.Errorf("menu: %w", err)
	case name == "gRPC":
		return grpcstatus.Errorf(codes.NotFound, "menu: %v", err)
	case name == "reclassify's":
		return status.Errorf(status.ErrInternal, "menu: %v", err)
	}
	return pkgerrors.Wrapf(err, "menu %s", name)
}

func causes(ctx context.Context, path string) error {
	if err := store.Open(path); err != nil {
		return status.Errorf(status.ErrNotFound, "open: %v", err).WithCause(err)
	}
	if err := ctx.Err(); err != nil && path == "old" {
		return core.NewError(core.CANCELLED, "stopped: %v", err)
	}
	return fmt.Errorf("%w: %v", store.ErrClosed, ctx.Err())
}

func narrowed(ctx context.Context, g *genkit.Genkit) error {
	_, err := genkit.Generate(ctx, g)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("cut short: %v", err)
	}
	if _, ok := status.Classified(err); !ok {
		return fmt.Errorf("no status: %v", err)
	}
	return err
}

func reused(name string) error {
	_, err := store.Find(name)
	if err != nil {
		return err
	}
	if err = store.Open(name); err != nil {
		return fmt.Errorf("open: %v", err)
	}
	return nil
}

func recovered() (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("panic: %v", r)
		}
	}()
	return nil
}

func anything(value any) error { return fmt.Errorf("unsupported: %v", value) }

// The helper has the finding, so its callers have none.
func callsReported(name string) error {
	if _, err := store.Find(name); err != nil {
		return parameter(err)
	}
	return nil
}

type shelf interface{ take(name string) error }

type disk struct{}

func (disk) take(name string) error { return store.Open(name) }

func implementationsAreKnown(s shelf, db helper.Database) error {
	if err := s.take("soup"); err != nil {
		return fmt.Errorf("take: %v", err)
	}
	if _, err := db.Exec("SELECT 1"); err != nil {
		return fmt.Errorf("exec: %v", err)
	}
	return filepath.Walk(".", func(path string, _ os.FileInfo, err error) error {
		return fmt.Errorf("walk %s: %v", path, err)
	})
}

func nothingCanCancel(url string) error {
	req, _ := http.NewRequest("GET", url, nil)
	_, err := http.DefaultClient.Do(req)
	return fmt.Errorf("get: %v", err)
}

type task struct{ err error }

func keptByItsName(ctx context.Context, t *task) error {
	return errors.Join(
		status.Errorf(status.ErrCancelled, "%v", ctx.Err()).WithCause(ctx.Err()),
		status.Errorf(status.ErrInternal, "%v", t.err).WithCause(t.err),
		status.Errorf(status.ErrInternal, "%s", io.EOF.Error()).WithCause(io.EOF),
	)
}

func onlyLogged(path string) error {
	problem := fmt.Errorf("reserve: %v", store.Reserve(0))
	log.Print(problem)
	var pathErr *os.PathError
	if errors.As(store.Open(path), &pathErr) {
		return fmt.Errorf("open: %v", pathErr.Err)
	}
	return nil
}

func outOfTime(ctx context.Context) error {
	if err := store.Reserve(0); err != nil && ctx.Err() != nil {
		return fmt.Errorf("%w: %v", store.ErrClosed, err)
	}
	return nil
}
