package cli_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const serverFile = `package main

import (
	"errors"
	"net/http"

	"github.com/firebase/genkit/go/core/status"
)

func find(id string) error {
	if id == "" {
		return status.PublicErrorf(status.ErrNotFound, "no crêpe %s", id)
	}
	if id == "x" {
		return errors.New("hidden words")
	}
	return nil
}

func show(w http.ResponseWriter, r *http.Request) {
	if err := find(r.PathValue("id")); err != nil {
		message, _ := status.PublicMessage(err)
		http.Error(w, message, status.Of(err).HTTPCode())
	}
}

func main() {
	http.HandleFunc("GET /crepes/{id}", show)
	http.HandleFunc("/any/{rest...}", show)
	http.HandleFunc(errors.ErrUnsupported.Error(), show)
}
`

// Users commit their contracts, so testdata/contract1 holds one as version 1 wrote it. If this test fails, mend the code, not the file.
func TestAVersion1ContractAsPeopleSaveIt(t *testing.T) {
	p := newModule(t, files{"main.go": serverFile})
	stored, err := os.ReadFile("testdata/contract1/errors.json")
	p.must(err)
	var compact bytes.Buffer
	p.must(json.Compact(&compact, stored))
	respelt := strings.NewReplacer("ê", "e\u0302", `version": 1,`, `version": 1.0,`).Replace(string(stored))
	for _, text := range []string{string(stored), compact.String(), respelt, "\ufeff" + strings.ReplaceAll(string(stored), "\n", "\r\n")} {
		p.write("errors.json", text)
		o := p.run("contract", "-against", "errors.json").exits(0).says()
		o.check(o.stdout == "", "no change")
	}
	o := p.run("contract", "-format=openapi").exits(0).says()
	o.check(!strings.Contains(o.stdout, "hidden words") && !strings.Contains(o.stdout, "main.go"), "no hidden text and no place")
	p.run("contract").exits(0).prints("| `GET /crepes/{id}` | 404 | NOT_FOUND | `no crêpe …` |", "| `ANY … (main.show)` | 500 | INTERNAL | `internal` |")
}

func TestContractAgainst(t *testing.T) {
	p := newModule(t, files{"main.go": serverFile})
	p.write("errors.json", p.run("contract", "-format=openapi").exits(0).stdout)
	against := func(old, replacement string) outcome {
		p.write("main.go", strings.Replace(serverFile, old, replacement, 1))
		return p.run("contract", "-against=errors.json")
	}
	against("func find", "\n\nfunc find").exits(0).says()
	against("hidden words", "other words").exits(0).says()
	against("no crêpe", "none of").exits(1).says("6 answers have changed; if that is meant, run").prints(
		"- GET /crepes/{id}  404: no crêpe …\n", "+ GET /crepes/{id}  404: none of …  (main.go:12, answered at main.go:23)\n")
	against(`errors.New("hidden words")`, "status.ErrAborted").exits(1).says("changed").prints("+ GET /crepes/{id}  409: aborted  (main.go:15,", "- GET /crepes/{id}  500: internal\n")
	against("GET /crepes", "PUT /crepes").exits(1).says("changed").prints("- GET /crepes/{id}  200\n", "+ PUT /crepes/{id}  200")

	o := against("return nil", "return 1").exits(2).says("^main.go:17", "analysed 0 of 1")
	o.check(o.stdout == "", "no change from code that does not compile")
	p.write("main_test.go", "package main\n\nvar _ int = \"\"\n")
	against("", "").exits(0).says()
}

func TestAFaultyContractIsAnError(t *testing.T) {
	p := newModule(t, files{"main.go": serverFile})
	for text, want := range map[string]string{
		"":                              "errors.json:1: damaged contract: unexpected end",
		"{\n\"paths\": {,":              "errors.json:2: damaged contract: invalid character",
		"{\n<<<<<<< HEAD\n":             "unresolved merge conflict",
		`{"openapi": "3.1.0"}`:          "not a contract of statuslint's",
		`[1]`:                           "not a contract of statuslint's",
		`{"x-statuslint-version": 2}`:   "version 2, and this statuslint reads up to 1",
		`{"x-statuslint-version": "1"}`: "must be the number 1",
		`{"x-statuslint-version": 1}`:   "it has no paths",
		`{"x-statuslint-version": 1, "paths": []}`:                                                                           "paths has a JSON array in the wrong place",
		`{"x-statuslint-version": 1, "paths": {"/": null}}`:                                                                  `the path "/" is null`,
		`{"x-statuslint-version": 1, "paths": {"/": {"get": {}}}}`:                                                           "an operation lacks",
		`{"x-statuslint-version": 1, "paths": {"/": {"get": {"x-statuslint-endpoint": "GET /", "responses": {"4xx": {}}}}}}`: `faulty response "4xx"`,
	} {
		p.write("errors.json", text)
		p.run("contract", "-against=errors.json").exits(2).says(want)
	}
	p.run("contract", "-against=none.json").exits(2).says("none.json: cannot be read")
	p.run("contract", "-against=").exits(2).says("needs the name of a file")
	p.run("contract", "-against=errors.json", "-format=openapi").exits(2).says("cannot go with")
	p.run("contract", "-format=json").exits(2).says("use markdown or openapi")
	p.run("upgrade", "-format=sarif").exits(2).says("use text or json")
}

func TestAMessageStaysTextInAContract(t *testing.T) {
	p := newModule(t, files{"main.go": strings.Replace(serverFile, "no crêpe", "a|b `c` <i>\\n::error::x ##[error]y \\x1b[0m", 1), "empty.json": `{"x-statuslint-version": 1, "paths": {}}`})
	p.run("contract").exits(0).runsNoCommand().prints("| `` a\\|b `c` <i>\\n::error::x ##\\x5berror]y \\x1b[0m … `` |")
	p.run("contract", "-against=empty.json").exits(1).runsNoCommand()
	p.write("errors.json", p.run("contract", "-format=openapi").exits(0).runsNoCommand().stdout)
	p.run("contract", "-against=errors.json").exits(0)
}

func TestSurveysUseTheCacheOfALint(t *testing.T) {
	t.Setenv("STATUSLINT_CACHE", t.TempDir())
	entries := func() int {
		paths, _ := filepath.Glob(filepath.Join(os.Getenv("STATUSLINT_CACHE"), "*", "*.entry"))
		return len(paths)
	}
	p := newModule(t, files{"main.go": serverFile, "main_test.go": "package main\n", "p/a.go": flowFile})
	p.run().exits(0)
	for _, command := range []string{"flows", "contract", "upgrade"} {
		before := entries()
		o := p.run(command).exits(0)
		o.check(entries() == before+1, "an entry for its answer, and no package analysed again")
		again := p.run(command).exits(0)
		again.check(entries() == before+1 && again.stdout == o.stdout && again.stderr == o.stderr, "the same from the cache")
	}
	p.write("main.go", strings.Replace(serverFile, "no crêpe", "no galette", 1))
	p.run("contract").exits(0).prints("no galette")
}

func TestUpgradeNamesWhatItCannotFollow(t *testing.T) {
	serving := func(handler string) outcome {
		return newModule(t, files{"main.go": `package main
import ("net/http"; "reflect"; "github.com/firebase/genkit/go/genkit")
var reflected = reflect.ValueOf(genkit.Handler).Call(nil)[0].Interface().(http.Handler)
func main() { http.Handle("POST /pay", ` + handler + `) }
`}).run("upgrade").exits(0)
	}
	serving("reflected").prints("Check these endpoints by hand", "main.go:4: POST /pay\n")
	o := serving("http.NotFoundHandler()")
	o.check(o.stdout == "No endpoint is known to gain or lose an answer.\n", "nothing to do")
}

func TestEachOfManyMessagesKeepsItsCode(t *testing.T) {
	var cases, rows []string
	for i := range 16 {
		cases = append(cases, fmt.Sprintf("case \"%d\":\nreturn problem{%d, \"fault %d\"}\n", i, 400+i%4, i))
		rows = append(rows, fmt.Sprintf("| %d |  | `fault %d` |", 400+i%4, i))
	}
	p := newModule(t, files{"main.go": `package main
import ("log"; "net/http")
type problem struct{ code int; text string }
func (p problem) Error() string { return p.text }
func find(id string) error {
	switch id {` + strings.Join(cases, "") + `}
	return nil
}
func answer(w http.ResponseWriter, err error) {
	var p problem
	if found, ok := err.(problem); ok {
		p = found
	}
	log.Print(err.Error())
	http.Error(w, p.text, p.code)
}
func main() {
	http.HandleFunc("GET /{id}", func(w http.ResponseWriter, r *http.Request) {
		if err := find(r.PathValue("id")); err != nil {
			answer(w, err)
		}
	})
}
`})
	o := p.run("contract").exits(0).prints(rows...)
	o.check(strings.Count(o.stdout, "fault") == len(rows), "each message once")
}
