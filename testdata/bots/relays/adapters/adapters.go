// Package adapters takes text to a chat, a response or a terminal.
package adapters

import (
	"fmt"
	"net/http"

	"example.com/bots/relays/port"
	"github.com/bwmarrin/discordgo"
)

type Discord struct {
	Session *discordgo.Session
	Channel string
}

func (d Discord) Say(text string) { d.Session.ChannelMessageSend(d.Channel, text) }

type Terminal struct{}

func (Terminal) Say(text string) { fmt.Println(text) }

type Events struct{ W http.ResponseWriter }

func (e Events) Publish(event port.Event) { fmt.Fprintf(e.W, "data: %s\n\n", event.Text) }

type Hub struct{ queue chan []byte }

func (h *Hub) Broadcast(text string) { h.queue <- []byte(text) }

func (h *Hub) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	for message := range h.queue {
		w.Write(message)
	}
}
