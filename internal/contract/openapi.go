package contract

import (
	"cmp"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/endpoints"
	"github.com/statuslint/statuslint/internal/report"
)

// version must rise with any change to the file's layout. Older versions must stay readable.
const version = 1

// A document is the stored form. All that is ours is in extensions.
type document struct {
	OpenAPI string `json:"openapi"`
	Info    struct {
		Title   string `json:"title"`
		Version string `json:"version"`
	} `json:"info"`
	Version float64              `json:"x-statuslint-version"`
	Paths   map[string]*pathItem `json:"paths"`
	// Others are the endpoints that OpenAPI has no place for, such as those whose path is not known.
	Others []*operation `json:"x-statuslint-others,omitempty"`
}

type pathItem struct {
	Parameters []parameter `json:"parameters,omitempty"`
	Get        *operation  `json:"get,omitempty"`
	Post       *operation  `json:"post,omitempty"`
	Put        *operation  `json:"put,omitempty"`
	Patch      *operation  `json:"patch,omitempty"`
	Delete     *operation  `json:"delete,omitempty"`
	Head       *operation  `json:"head,omitempty"`
	Options    *operation  `json:"options,omitempty"`
	Trace      *operation  `json:"trace,omitempty"`
}

var methods = []string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE"}

// operations returns the fields in the order of [methods].
func (p *pathItem) operations() []**operation {
	return []**operation{&p.Get, &p.Post, &p.Put, &p.Patch, &p.Delete, &p.Head, &p.Options, &p.Trace}
}

type parameter struct {
	Name     string            `json:"name"`
	In       string            `json:"in"`
	Required bool              `json:"required"`
	Schema   map[string]string `json:"schema"`
}

type operation struct {
	Endpoint  string               `json:"x-statuslint-endpoint"`
	Responses map[string]*response `json:"responses"`
}

type response struct {
	Description string  `json:"description"`
	Answers     []reply `json:"x-statuslint-answers,omitempty"`
	Events      []reply `json:"x-statuslint-events,omitempty"`
}

type reply struct {
	Default endpoints.Default `json:"code,omitempty"`
	Status  string            `json:"status,omitempty"`
	Message string            `json:"message,omitempty"`
}

// WriteOpenAPI prints the stored form.
func WriteOpenAPI(w io.Writer, all []endpoints.Endpoint) error {
	d := document{OpenAPI: "3.1.0", Version: version, Paths: map[string]*pathItem{}}
	d.Info.Title, d.Info.Version = "What each endpoint can answer", "1"
	// OpenAPI allows no two paths that differ only in the names of their parameters.
	byShape := map[string]*pathItem{}
	// An endpoint for any method takes the places that the others leave.
	for _, isAny := range []bool{false, true} {
		for _, e := range all {
			if isAny != (e.Method == endpoints.AnyMethod) {
				continue
			}
			op, isPlaced := newOperation(e), false
			if path := strings.NewReplacer("...}", "}", "{$}", "").Replace(e.Path); e.Handler == "" && strings.HasPrefix(path, "/") {
				shape := pathParameter.ReplaceAllString(path, "{}")
				if byShape[shape] == nil {
					byShape[shape] = newPathItem(path)
					d.Paths[path] = byShape[shape]
				}
				for i, place := range byShape[shape].operations() {
					if *place == nil && (methods[i] == e.Method || isAny && i <= slices.Index(methods, "DELETE")) {
						*place, isPlaced = op, true
					}
				}
			}
			if !isPlaced {
				d.Others = append(d.Others, op)
			}
		}
	}
	return report.WriteJSON(w, d)
}

var pathParameter = regexp.MustCompile(`\{([^{}]*)\}`)

func newPathItem(path string) *pathItem {
	item := new(pathItem)
	for _, match := range pathParameter.FindAllStringSubmatch(path, -1) {
		item.Parameters = append(item.Parameters, parameter{match[1], "path", true, map[string]string{"type": "string"}})
	}
	return item
}

func newOperation(e endpoints.Endpoint) *operation {
	op := &operation{Endpoint: e.Name(), Responses: map[string]*response{}}
	for _, r := range e.Replies() {
		key := codeOf(endpoints.Reply{Code: r.Code})
		if r.IsEvent {
			key = "200"
		}
		if op.Responses[key] == nil {
			op.Responses[key] = &response{Description: cmp.Or(http.StatusText(r.Code), "Another code")}
		}
		list := &op.Responses[key].Answers
		if r.IsEvent {
			list = &op.Responses[key].Events
		}
		*list = append(*list, reply{r.Default, r.Status, r.Message})
	}
	for _, r := range op.Responses {
		if slices.Equal(r.Answers, []reply{{}}) {
			r.Answers = nil
		}
	}
	return op
}
