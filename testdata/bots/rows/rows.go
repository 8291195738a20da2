// Package rows saves text with SQL, and serves some of it.
package rows

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

type app struct {
	g  *genkit.Genkit
	db *sql.DB
}

func (a app) insert(ctx context.Context, id string) {
	if _, err := genkit.Generate(ctx, a.g); err != nil {
		a.db.ExecContext(ctx, "INSERT INTO jobs (id, failure, detail) VALUES ($1, $2, '')", id, err.Error()) // want `^db.ExecContext saves the non-public text of the error from genkit.Generate where it is served from: clients read internal details; save status.PublicMessage\(err\)$`
		a.db.ExecContext(ctx, "INSERT INTO jobs (id, failure, detail) VALUES ($1, '', $2)", id, err.Error())
		a.db.ExecContext(ctx, "INSERT INTO audit (id, failure, detail) VALUES ($1, $2, '')", id, err.Error())
		message, _ := status.PublicMessage(err)
		a.db.ExecContext(ctx, "INSERT INTO jobs (id, failure, detail) VALUES ($1, $2, '')", id, message)
	}
}

type failParams struct {
	ID              string
	Failure, Detail sql.NullString
}

const failJob = `-- name: FailJob :exec
UPDATE jobs SET detail = ?, failure = COALESCE(?, failure) WHERE id = ?`

func (a app) fail(ctx context.Context, arg failParams) error {
	_, err := a.db.ExecContext(ctx, failJob, arg.Detail, arg.Failure, arg.ID)
	return err
}

func (a app) finish(ctx context.Context, id string, failure, detail *string) error {
	arg := failParams{ID: id}
	if failure != nil {
		arg.Failure = sql.NullString{String: *failure, Valid: true}
	}
	if detail != nil {
		arg.Detail = sql.NullString{String: *detail, Valid: true}
	}
	return a.fail(ctx, arg)
}

func (a app) update(ctx context.Context, id string) {
	if _, err := genkit.Generate(ctx, a.g); err != nil {
		text := err.Error()
		a.finish(ctx, id, &text, nil) // want `^a.finish saves`
		a.finish(ctx, id, nil, &text)
	}
}

func (a app) prepared(ctx context.Context, id string) {
	stmt, _ := a.db.PrepareContext(ctx, "UPDATE notes SET body = ?, trace = ? WHERE id = ?")
	if _, err := genkit.Generate(ctx, a.g); err != nil {
		stmt.ExecContext(ctx, err.Error(), "", id) // want `^stmt.ExecContext saves`
		stmt.ExecContext(ctx, "", err.Error(), id)
	}
}

func (a app) serveJob(w http.ResponseWriter, r *http.Request) {
	var id, detail string
	var reason sql.NullString
	a.db.QueryRow("SELECT j.id, j.detail, COALESCE(j.failure, '') AS reason FROM jobs j WHERE id = $1", r.FormValue("id")).Scan(&id, &detail, &reason)
	fmt.Fprintln(w, id, reason.String)
}

type note struct {
	Body  string
	Trace string `json:"-"`
}

func scanNote(scan func(...any) error, n *note) error { return scan(&n.Body, &n.Trace) }

func (a app) serveNotes(w http.ResponseWriter, _ *http.Request) {
	rows, _ := a.db.Query("SELECT * FROM notes")
	var notes []note
	for rows.Next() {
		var n note
		scanNote(rows.Scan, &n)
		notes = append(notes, n)
	}
	if rows.Err() == nil {
		json.NewEncoder(w).Encode(notes)
	}
}
