package sqltext

import (
	"reflect"
	"testing"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]*Statement{
		"INSERT INTO jobs (id, error_text, note) VALUES ($2, $1, 'a, ?')": {Tables: []string{"jobs"}, Written: map[int]string{1: "id", 0: "errortext"}},
		"-- name: Fail :exec\r\nupdate `jobs` set note = ?, error = COALESCE(?, error) where id = ?": {
			Tables: []string{"jobs"}, Written: map[int]string{0: "note", 1: "error"},
		},
		`SELECT j.id, COALESCE(j."Error", '') AS failure FROM jobs j JOIN runs ON runs.id = j.run`: {Tables: []string{"jobs", "runs"}, Read: []string{"id", "error"}},
		"SELECT * FROM jobs":   {Tables: []string{"jobs"}},
		"DELETE FROM jobs":     nil,
		"please select a dish": nil,
		"":                     nil,
	} {
		got := Parse(text)
		if got != nil && len(got.Written) == 0 {
			got.Written = nil
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
	}
}

// A statement that is put together from parts may end anywhere.
func TestParseTakesAnyPrefix(t *testing.T) {
	for _, text := range []string{
		"INSERT INTO jobs (id, error) VALUES (?, lower(?)) ON CONFLICT (id) DO UPDATE SET error = ? RETURNING id, error",
		"UPDATE jobs SET error = $1 WHERE id IN (SELECT id FROM runs WHERE note = 'x')",
	} {
		for end := range text {
			if s := Parse(text[:end]); s != nil && len(s.Tables) == 0 {
				t.Errorf("%q: no table", text[:end])
			}
		}
	}
}
