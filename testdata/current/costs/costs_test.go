package costs

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

const secret = "quota of project 17"

// serve starts the app with a model that always fails, and one that always asks for the tool.
func serve(t *testing.T) string {
	a := app{g: genkit.Init(t.Context(), genkit.WithDefaultModel("busy"))}
	genkit.DefineModel(a.g, "busy", nil, func(context.Context, *ai.ModelRequest, ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		return nil, status.Errorf(status.ErrResourceExhausted, secret)
	})
	genkit.DefineModel(a.g, "caller", &ai.ModelOptions{Supports: &ai.ModelSupports{Tools: true}},
		func(context.Context, *ai.ModelRequest, ai.ModelStreamCallback) (*ai.ModelResponse, error) {
			return &ai.ModelResponse{Message: ai.NewModelMessage(ai.NewToolRequestPart(&ai.ToolRequest{Name: "fragile", Input: "soup"}))}, nil
		})
	server := httptest.NewServer(a.routes())
	t.Cleanup(server.Close)
	return server.URL
}

func post(url string) (*http.Response, error) {
	return http.Post(url, "application/json", strings.NewReader(`{"data": "soup"}`))
}

func answer(url string) string {
	response, err := post(url)
	if err != nil {
		return "no answer"
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return fmt.Sprint(response.StatusCode, " ", string(body))
}

func TestAnswers(t *testing.T) {
	url := serve(t)
	for path, want := range map[string]string{
		"/logs": `200 {"result":""}`, "/skips": `200 {"result":[]}`, "/replaces": "500 ", "/early": "200 sorry",
		"/encodes": secret, "/explains": secret, "/panics": "no answer", "/forgets": `200 {"result":"done"}`,
	} {
		if got := answer(url + path); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

func TestUnreadErrorEvent(t *testing.T) {
	response, err := post(serve(t) + "/streams?stream=true")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if text, err := readEvents(response.Body); text != "half" || err != nil {
		t.Errorf("got %q, %v", text, err)
	}
}

// TestServerEnds makes each request in a process of its own, which must not outlive it.
func TestServerEnds(t *testing.T) {
	if path := os.Getenv("REQUEST"); path != "" {
		fmt.Println("outlived:", answer(serve(t)+path))
		return
	}
	for path, ends := range map[string]bool{"/exits": true, "/usesTool": true, "/panics": false} {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=TestServerEnds")
		child.Env = append(os.Environ(), "REQUEST="+path)
		if output, err := child.CombinedOutput(); (err != nil) != ends || strings.Contains(string(output), "outlived") == ends {
			t.Errorf("%s: %v\n%s", path, err, output)
		}
	}
}

// A flaky database gives one row, and then loses its connection.
type flaky struct {
	driver.Conn
	rows int
}

func (f *flaky) Connect(context.Context) (driver.Conn, error) { return f, nil }
func (*flaky) Driver() driver.Driver                          { return nil }
func (*flaky) Close() error                                   { return nil }
func (*flaky) Columns() []string                              { return []string{"name"} }

func (f *flaky) QueryContext(context.Context, string, []driver.NamedValue) (driver.Rows, error) {
	return f, nil
}

func (f *flaky) Next(row []driver.Value) error {
	if f.rows++; f.rows > 1 {
		return errors.New("connection lost")
	}
	row[0] = "first"
	return nil
}

func TestQueryBreaksOff(t *testing.T) {
	names, err := app{db: sql.OpenDB(new(flaky))}.guests(&ai.ToolContext{Context: t.Context()}, "")
	if len(names) != 1 || err != nil {
		t.Errorf("got %q, %v", names, err)
	}
}
