// Package notes is called through an interface.
package notes

import (
	"context"
	"database/sql"
	"log"

	"github.com/firebase/genkit/go/genkit"
)

type Writer struct {
	G  *genkit.Genkit
	DB *sql.DB
}

func (w Writer) Title(ctx context.Context) (string, error) {
	title, err := genkit.GenerateText(ctx, w.G) // want `^the error from genkit.GenerateText is only logged: the flow's caller is told of a success, with that result left empty; return the error, or give a default$`
	if err != nil {
		log.Print(err)
		return "", nil
	}
	return title, nil
}

// Hint goes only into a prompt.
func (w Writer) Hint(ctx context.Context) (string, error) {
	hint, err := genkit.GenerateText(ctx, w.G)
	if err != nil {
		log.Print(err)
		return "", nil
	}
	return hint, nil
}

// Slogan has a caller that looks at what it gets.
func (w Writer) Slogan(ctx context.Context) (string, error) {
	slogan, err := genkit.GenerateText(ctx, w.G)
	if err != nil {
		log.Print(err)
		return "", nil
	}
	return slogan, nil
}

func (w Writer) Names(ctx context.Context) (names []string, err error) {
	rows, err := w.DB.QueryContext(ctx, "SELECT name FROM guests")
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() { // want `^rows.Err\(\) is never returned: if the query breaks off, the model is given the rows so far as all; return that error after the loop$`
		var name string
		if err := rows.Scan(&name); err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	return names, nil
}

func (w Writer) Tables(ctx context.Context) (names []string, err error) {
	rows, err := w.DB.QueryContext(ctx, "SELECT name FROM tables")
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var name string
		if err := rows.Scan(&name); err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	return names, rows.Err()
}
