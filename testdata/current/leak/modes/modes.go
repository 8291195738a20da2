// Package modes shows an error's text under conditions that do, and do not, stand for a debug mode.
package modes

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"runtime/debug"

	"example.com/current/support/helper"
	"example.com/current/support/store"
)

const levelDebug = 1

type settings struct {
	DevMode, Device bool
	Debug           *bool
	Env             string
	Level, Verbose  int
}

func (settings) isDev() bool   { return len(os.Args) > 1 }
func (settings) isBusy() bool  { return len(os.Args) > 1 }
func enabled(name string) bool { return os.Getenv(name) != "" }

func conditions(w http.ResponseWriter, s settings, debug, verbose, busy, noDebug bool) {
	err := store.Reserve(1)
	if debug {
		fmt.Fprint(w, err)
	}
	if !debug {
		fmt.Fprint(w, err) // want `non-public text`
	}
	if verbose {
		fmt.Fprint(w, err)
	}
	if busy {
		fmt.Fprint(w, err) // want `non-public text`
	}
	if noDebug {
		fmt.Fprint(w, err) // want `non-public text`
	}
	if s.DevMode {
		fmt.Fprint(w, err)
	}
	if s.Device {
		fmt.Fprint(w, err) // want `non-public text`
	}
	if *s.Debug {
		fmt.Fprint(w, err)
	}
	if !*s.Debug {
		fmt.Fprint(w, err) // want `non-public text`
	}
	if s.isDev() {
		fmt.Fprint(w, err)
	}
	if s.isBusy() {
		fmt.Fprint(w, err) // want `non-public text`
	}
	if enabled("debug") {
		fmt.Fprint(w, err)
	}
	if enabled("cache") {
		fmt.Fprint(w, err) // want `non-public text`
	}
	if s.Env == "development" {
		fmt.Fprint(w, err)
	}
	if s.Env != "development" {
		fmt.Fprint(w, err) // want `non-public text`
	}
	if s.Env == "production" {
		fmt.Fprint(w, err) // want `non-public text`
	}
	if "dev" == s.Env {
		fmt.Fprint(w, err)
	}
	if "live" == s.Env {
		fmt.Fprint(w, err) // want `non-public text`
	}
	if s.Level == levelDebug {
		fmt.Fprint(w, err)
	}
	if s.Level > levelDebug {
		fmt.Fprint(w, err) // want `non-public text`
	}
	if os.Getenv("DEBUG") != "" {
		fmt.Fprint(w, err)
	}
	if os.Getenv("DEBUG") == "" {
		fmt.Fprint(w, err) // want `non-public text`
	}
	if os.Getenv("DEBUG") == "1" {
		fmt.Fprint(w, err)
	}
	if os.Getenv("DEBUG") == "0" {
		fmt.Fprint(w, err) // want `non-public text`
	}
	if os.Getenv("DEBUG") != "false" {
		fmt.Fprint(w, err)
	}
	if os.Getenv("DEBUG") == "false" {
		fmt.Fprint(w, err) // want `non-public text`
	}
	if debug != false {
		fmt.Fprint(w, err)
	}
	if debug == false {
		fmt.Fprint(w, err) // want `non-public text`
	}
	if s.Verbose != 0 {
		fmt.Fprint(w, err)
	}
	if s.Verbose == 0 {
		fmt.Fprint(w, err) // want `non-public text`
	}
	if debug && busy {
		fmt.Fprint(w, err)
	}
	if debug || busy {
		fmt.Fprint(w, err) // want `non-public text`
	}
	if debug || verbose {
		fmt.Fprint(w, err)
	}
	if !debug {
	} else {
		fmt.Fprint(w, err)
	}
	if debug {
	} else {
		fmt.Fprint(w, err) // want `non-public text`
	}
	switch s.Env {
	case "dev":
		fmt.Fprint(w, err)
	}
	switch s.Env {
	case "live":
		fmt.Fprint(w, err) // want `non-public text`
	}
}

func afterAnExit(w http.ResponseWriter, debug bool) {
	if !debug {
		return
	}
	fmt.Fprint(w, store.Reserve(1))
}

func afterTheWrongExit(w http.ResponseWriter, debug bool) {
	if debug {
		return
	}
	fmt.Fprint(w, store.Reserve(1)) // want `non-public text`
}

func otherWays(w http.ResponseWriter, s settings) {
	err := store.Reserve(1)
	message, detail := "sorry", map[string]string{"error": err.Error()}
	if s.DevMode {
		message = err.Error()
		helper.Fail(w, err)
		json.NewEncoder(w).Encode(detail)
		w.Write(debug.Stack())
	} else {
		helper.Fail(w, err)               // want `call: non-public text`
		json.NewEncoder(w).Encode(detail) // want `non-public text`
		w.Write(debug.Stack())            // want `a stack trace`
	}
	fmt.Fprint(w, message)
}

func showInDev(w http.ResponseWriter, s settings, text string) {
	if s.DevMode {
		fmt.Fprint(w, text)
	}
}

func showOnDevice(w http.ResponseWriter, s settings, text string) {
	if s.Device {
		fmt.Fprint(w, text)
	}
}

func inAHelper(w http.ResponseWriter, s settings) {
	showInDev(w, s, store.Reserve(1).Error())
	showOnDevice(w, s, store.Reserve(1).Error()) // want `non-public text`
}
