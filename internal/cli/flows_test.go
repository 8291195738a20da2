package cli_test

import (
	"strings"
	"testing"
)

const flowFile = `package p

import (
	"context"

	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

var _ = genkit.NewFlow("find", func(context.Context, string) (string, error) { return "", status.ErrNotFound })
`

func TestFlows(t *testing.T) {
	p := newModule(t, files{"p/a.go": flowFile, "none/a.go": "package p\n\n" + importCore + "var _ core.ActionContext\n"})
	p.run("flows").exits(0).prints("find  (p/a.go:10)", "404   NOT_FOUND").says()
	p.in("p").run("flows", "-format=json").exits(0).prints(`"file": "a.go"`, `"http_code": 404`).says()
	p.run("flows", "-format=json", "./none").exits(0).prints(`"flows": []`).says("define no flow")
	p.run("flows", "-format=sarif").exits(2).says("use text or json")

	p.write("broken/a.go", "package broken\n\nvar _ int = \"\"\n")
	p.run("flows").exits(2).prints("find").says("broken/a.go:3", "analysed 2 of 3")
}

func TestFlowsDoesNotSpeakForCodeThatItCannotRead(t *testing.T) {
	p := newModule(t, files{"ok/a.go": withNothing, "broken/a.go": flowFile + "func {\n"})
	p.run("flows").exits(2).says("^broken/a.go:11", "analysed 1 of 2 packages$")
}

func TestFlowsListsOnlyWhatCanOccurAndEachRowOnce(t *testing.T) {
	p := newModule(t, files{"a.go": `package p

import (
	"context"
	"errors"
	"io"

	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

func translate(err error) error {
	if errors.Is(err, io.EOF) {
		return status.Errorf(status.ErrNotFound, "none")
	}
	return status.Errorf(status.ErrAborted, "later")
}

func refuse(format string) error { return errors.Join(errors.New("a"), errors.New("b")) }

var _ = genkit.NewFlow("ends", func(context.Context, string) (string, error) { return "", translate(io.EOF) })
var _ = genkit.NewFlow("other", func(context.Context, string) (string, error) { return "", translate(io.ErrShortWrite) })
var _ = genkit.NewFlow("twice", func(_ context.Context, s string) (string, error) { return "", refuse(s) })
`})
	o := p.run("flows").exits(0)
	o.check(strings.Count(o.stdout, " NOT_FOUND") == 1 && strings.Count(o.stdout, " ABORTED") == 1 && strings.Count(o.stdout, "unclassified") == 1, "one row for each flow")
}
