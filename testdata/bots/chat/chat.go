// Package chat gives answers and failures to libraries that have no model.
package chat

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"html"
	"log"
	"net"
	"net/http"
	"net/smtp"
	"os"
	"strings"

	"github.com/bwmarrin/discordgo"
	"github.com/fatih/color"
	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
	"gopkg.in/yaml.v3"
)

type bot struct {
	g       *genkit.Genkit
	session *discordgo.Session
}

func (b bot) reply(ctx context.Context, channel, question string) {
	resp, err := genkit.Generate(ctx, b.g, ai.WithPrompt("%s", question))
	if err != nil {
		b.session.ChannelMessageSend(channel, "sorry: "+err.Error()) // want `^session.ChannelMessageSend sends the non-public text of the error from genkit.Generate: the model's answers go the same way, so clients read internal details; send status.PublicMessage\(err\)$`
		return
	}
	b.session.ChannelMessageSend(channel, strings.TrimSpace(resp.Text()))
}

func (b bot) replyPublicly(ctx context.Context, channel string) {
	if _, err := genkit.Generate(ctx, b.g); err != nil {
		message, _ := status.PublicMessage(err)
		b.session.ChannelMessageSend(channel, "sorry: "+message)
	}
}

func (b bot) replyInEmbed(ctx context.Context, channel string) {
	if _, err := genkit.Generate(ctx, b.g); err != nil {
		b.session.ChannelMessageSendEmbed(channel, &discordgo.MessageEmbed{Description: html.EscapeString(err.Error())}) // want `ChannelMessageSendEmbed sends`
	}
}

func (b bot) say(channel, text string) {
	if _, err := b.session.ChannelMessageSend(channel, text); err != nil {
		log.Print(err)
	}
}

func (b bot) replyByHelper(ctx context.Context, channel string) {
	if _, err := genkit.Generate(ctx, b.g); err != nil {
		b.say(channel, fmt.Sprintf("sorry: %v", err)) // want `^b.say sends`
	}
}

func (b bot) replyWithBuilder(ctx context.Context, channel, id string) {
	if _, err := genkit.Generate(ctx, b.g); err != nil {
		b.session.ChannelMessageEditComplex(discordgo.NewMessageEdit(channel, id).SetContent(err.Error())) // want `ChannelMessageEditComplex sends`
	}
}

// No answer is ever mailed, so the mail is for operators.
func (b bot) alert(ctx context.Context, to []string) {
	if _, err := genkit.Generate(ctx, b.g); err != nil {
		smtp.SendMail("localhost:25", nil, "bot", to, []byte(err.Error()))
	}
}

func (b bot) print(ctx context.Context, question string) {
	text, err := genkit.GenerateText(ctx, b.g, ai.WithPrompt("%s", question))
	if err != nil {
		color.Red("%s", err.Error())
		fmt.Println(err.Error())
		return
	}
	color.Green("%s", text)
	fmt.Println(text)
}

func (b bot) encode(ctx context.Context) ([]byte, error) {
	text, err := genkit.GenerateText(ctx, b.g)
	if err != nil {
		return yaml.Marshal(err.Error())
	}
	return yaml.Marshal(text)
}

func (b bot) askAgain(ctx context.Context) (string, error) {
	text, err := genkit.GenerateText(ctx, b.g)
	if err != nil {
		return genkit.GenerateText(ctx, b.g, ai.WithPrompt("Explain: %s", err.Error()))
	}
	return genkit.GenerateText(ctx, b.g, ai.WithPrompt("Explain: %s", text))
}

func (b bot) talk(ctx context.Context, conn net.Conn) {
	type joke struct{ Line string }
	told, _, err := genkit.GenerateData[joke](ctx, b.g)
	if err != nil || told == nil {
		fmt.Fprintf(conn, "sorry: %v\n", err) // want `^fmt.Fprintf sends`
		return
	}
	json.NewEncoder(conn).Encode(told.Line)
}

func post(url, text string) {
	body, _ := json.Marshal(map[string]string{"text": text})
	http.Post(url, "application/json", bytes.NewReader(body))
}

func page(url, text string) {
	body, _ := json.Marshal(map[string]string{"text": text})
	http.Post(url, "application/json", bytes.NewReader(body))
}

func (b bot) hook(ctx context.Context, room, pager string) {
	_, err := genkit.Generate(ctx, b.g, ai.WithStreaming(func(_ context.Context, chunk *ai.ModelResponseChunk) error {
		post(room, chunk.Text())
		return nil
	}))
	if err != nil {
		post(room, err.Error()) // want `^post sends`
		page(pager, err.Error())
	}
}

var adminChannel = os.Getenv("ADMIN_CHANNEL")

// No answer goes to an address from the settings.
func (b bot) tellAdmin(ctx context.Context, channel string) {
	if _, err := genkit.Generate(ctx, b.g); err != nil {
		b.session.ChannelMessageSend(adminChannel, err.Error())
		b.say(adminChannel, err.Error())
		b.say(channel, err.Error()) // want `^b.say sends`
	}
}
