package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"os"
	"strconv"
	"time"

	"example.com/current/fatal/served/store"
	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
)

type reader interface{ Read(name string) string }

type app struct {
	files    reader
	onNumber func(string) int
}

func (a app) read(_ context.Context, name string) (string, error) { return a.files.Read(name), nil }

func (a app) number(_ context.Context, text string) (int, error) { return a.onNumber(text), nil }

func parse(text string) int {
	n, err := strconv.Atoi(text)
	if err != nil {
		panic(err) // want `^this panics if strconv.Atoi fails in the flow: one request can cut its client's connection; return the error$`
	}
	return n
}

func recovers(_ context.Context, text string) (n int, err error) {
	defer func() {
		if recover() != nil {
			err = fmt.Errorf("no number")
		}
	}()
	n, err = strconv.Atoi(text)
	if err != nil {
		panic(err)
	}
	return n, nil
}

func invariants(_ context.Context, names []string) ([]byte, error) {
	if _, err := time.ParseDuration("1s"); err != nil {
		panic(err)
	}
	encoded, err := json.Marshal(names)
	if err != nil {
		panic(err)
	}
	if len(encoded) == 0 {
		panic("no JSON")
	}
	return encoded, nil
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func die(message string) {
	fmt.Fprintln(os.Stderr, message)
	os.Exit(1)
}

func clock(_ *ai.ToolContext, zone string) (string, error) {
	place, err := time.LoadLocation(zone)
	must(err) // want `^must ends the program if time.LoadLocation fails in the tool`
	if _, err := time.ParseInLocation(time.Kitchen, zone, place); err != nil {
		log.Panic(err) // want `^log.Panic panics if time.ParseInLocation fails in the tool: one request can end the server for every client`
	}
	return place.String(), nil
}

func hosted(context.Context, *ai.ModelRequest, ai.ModelStreamCallback) (*ai.ModelResponse, error) {
	resp, err := http.Get("http://localhost/model")
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		die("refused") // want `^die ends the program if http.Get fails in the model`
	}
	return new(ai.ModelResponse), nil
}

func main() {
	_, err := time.LoadLocation(os.Getenv("ZONE"))
	must(err)
	g, a := genkit.Init(context.Background()), app{files: store.Open("notes"), onNumber: parse}
	genkit.DefineTool(g, "clock", "", clock)
	genkit.DefineModel(g, "hosted", nil, hosted)
	genkit.DefineFlow(g, "number", a.number)
	genkit.DefineFlow(g, "recovers", recovers)
	genkit.DefineFlow(g, "invariants", invariants)
	if err := http.ListenAndServe("localhost:8080", genkit.Handler(genkit.DefineFlow(g, "read", a.read))); err != nil {
		log.Fatal(err)
	}
}
