// Command cmd makes a program of the wiring.
package main

import (
	own "example.com/current/wiring/internal/plugin"
	"example.com/current/wiring/plugin"
	"example.com/current/wiring/setup"
)

func main() {
	setup.Wire()
	plugin.Define(nil)
	own.Define(nil)
}
