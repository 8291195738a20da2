package integration

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/statuslint/statuslint/internal/contract"
	"github.com/statuslint/statuslint/internal/endpoints"
	"github.com/statuslint/statuslint/internal/linttest"
)

// TestServersAnswerAsTheirContractsSay provokes each failure of each route, on the real routers and the real Genkit.
func TestServersAnswerAsTheirContractsSay(t *testing.T) {
	servers := []string{"nethttp", "served"}
	if linttest.IsSlow() {
		servers = append(servers, "chi", "gin", "echo4", "echo5", "fiber2", "fiber3")
	}
	for _, server := range servers {
		t.Run(server, func(t *testing.T) {
			s := in(t, linttest.ModuleDir(t, "routes"))
			linttest.Golden(t, filepath.Join(s.dir, server, "contract.md"), []byte(s.run(0, statuslint(t), "contract", "./"+server).stdout))
			file := filepath.Join(files{"errors.json": s.run(0, statuslint(t), "contract", "-format=openapi", "./"+server).stdout}.writeTo(t, t.TempDir()), "errors.json")
			s.run(0, "go", "run", "./validate", file)
			stored, err := contract.Read(file)
			must(t, err)

			address := s.start("./" + server)
			for name, replies := range stored {
				compareReplies(t, name, replies, provoke(t, address, name))
			}
		})
	}
}

// start runs a server until the test ends.
func (s shell) start(pkg string) (address string) {
	s.Helper()
	program := filepath.Join(s.TempDir(), "server")
	s.run(0, "go", "build", "-o", program, pkg)
	free, err := net.Listen("tcp", "127.0.0.1:0")
	must(s.T, err)
	address = free.Addr().String()
	must(s.T, free.Close())
	cmd := exec.CommandContext(s.Context(), program)
	cmd.Env = append(cmd.Environ(), "ADDRESS="+address)
	must(s.T, cmd.Start())
	s.Cleanup(func() { _ = cmd.Wait() }) // it has been killed
	for range 600 {
		if connection, err := net.Dial("tcp", address); err == nil {
			must(s.T, connection.Close())
			return address
		}
		time.Sleep(50 * time.Millisecond)
	}
	s.Fatal("the server does not listen")
	return ""
}

// A response is what a client has got.
type response struct {
	Endpoint, Request, Body string
	Code                    int
}

// provoke asks an endpoint for each dish, with and without a token, and sends it bad input.
func provoke(t *testing.T, address, endpoint string) (all []response) {
	t.Helper()
	method, path, _ := strings.Cut(endpoint, " ")
	if method == endpoints.AnyMethod {
		method = http.MethodPut
	}
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	send := func(dish, body string, header http.Header) {
		request, err := http.NewRequest(method, "http://"+address+regexp.MustCompile(`\{.*\}`).ReplaceAllString(path, dish), strings.NewReader(body))
		must(t, err)
		request.Header = header
		answer, err := client.Do(request)
		must(t, err)
		text, err := io.ReadAll(answer.Body)
		must(t, err)
		must(t, answer.Body.Close())
		all = append(all, response{Request: dish + body, Code: answer.StatusCode, Body: strings.ReplaceAll(string(text), `\"`, `"`)})
	}
	signedIn, streaming := http.Header{"Authorization": {"Bearer x"}}, http.Header{"Authorization": {"Bearer x"}, "Accept": {"text/event-stream"}}
	for _, dish := range []string{"soup", "missing", "locked", "broken", "busy"} {
		body := fmt.Sprintf(`{"data": %q}`, dish)
		send(dish, body, signedIn)
		send(dish, body, http.Header{})
		send(dish, body, streaming)
	}
	send("soup", `{`, signedIn)
	send("soup", `{"data": 5}`, signedIn)
	send("soup", `{"data": 5}`, streaming)
	return all
}

func compareReplies(t *testing.T, endpoint string, replies []endpoints.Reply, got []response) {
	t.Helper()
	hasDefault := slices.ContainsFunc(replies, func(r endpoints.Reply) bool { return r.Default != "" })
	for _, r := range got {
		if !slices.ContainsFunc(replies, func(reply endpoints.Reply) bool { return !reply.IsEvent && r.fits(reply.Code, reply.Message) }) && !hasDefault {
			t.Errorf("%s answered %+v, which is not among %+v", endpoint, r, replies)
		}
	}
	for _, reply := range replies {
		// Genkit's handler answers so if an output does not fit its schema, which none here can do.
		isGenkits := reply.Message == "internal" && reply.Status == "INTERNAL"
		if reply.Default == "" && !isGenkits && !slices.ContainsFunc(got, func(r response) bool { return r.fits(reply.Code, reply.Message) }) {
			t.Errorf("%s never answered %+v", endpoint, reply)
		}
	}
}

// fits reports whether the response has a code, or with 0 any, and holds a message.
func (r response) fits(code int, message string) bool {
	pattern := strings.ReplaceAll(regexp.QuoteMeta(message), endpoints.Hole, ".*")
	return (code == 0 || r.Code == code) && regexp.MustCompile("(?s)"+pattern).MatchString(r.Body)
}

type announced struct {
	Endpoints     []string
	Before, After []struct {
		Code    int
		Message string
	}
}

// TestUpgradeAnnouncesEachChange runs one service on an old Genkit and on the new one, before and after the fix.
func TestUpgradeAnnouncesEachChange(t *testing.T) {
	releases := []string{"v1.8.0"}
	if linttest.IsSlow() {
		releases = append(releases, "v1.0.5", "v1.4.0", "v1.11.0")
	}
	for _, release := range releases {
		t.Run(release, func(t *testing.T) {
			s := in(t, copyOf(t, "upgrade"))
			newest := snapshot(t, s.dir)
			s.useGenkit(release)
			before, early := s.responses(), s.announcements()
			contains(t, "the error", s.run(2, statuslint(t), "upgrade", "-fix").stderr, "first run go get")
			if release == "v1.8.0" {
				linttest.Golden(t, "testdata/upgrade.txt", []byte(s.run(0, statuslint(t), "upgrade").stdout))
			}

			newest.writeTo(t, s.dir)
			raised := s.responses()
			requireAnnounced(t, early, before, raised)
			if release != "v1.8.0" {
				return // once the version is raised, it is not known which it was
			}
			requireAnnounced(t, s.announcements(), before, raised)

			linttest.Golden(t, "testdata/upgrade.diff", []byte(s.run(1, statuslint(t), "upgrade", "-diff").stdout))
			left := s.announcements("-fix")
			fixed := s.responses()
			requireAnnounced(t, left, before, fixed)
			for i, r := range fixed {
				switch was := before[i]; {
				case strings.Contains(r.Body, "secret"):
					t.Errorf("after the fix, %+v shows private text", r)
				case was.Code/100 == 4 && !strings.Contains(was.Body, "secret") && was.Request != `{"data": 5}` && r != was:
					t.Errorf("the fix has not kept %+v: %+v", was, r)
				}
			}
			s.run(0, statuslint(t), "upgrade", "-diff")
		})
	}
}

func (s shell) responses() (all []response) {
	s.Helper()
	for line := range strings.Lines(s.run(0, "go", "run", ".").stdout) {
		all = append(all, response{})
		must(s.T, json.Unmarshal([]byte(line), &all[len(all)-1]))
	}
	return all
}

func (s shell) announcements(flags ...string) []announced {
	s.Helper()
	var report struct{ Changes []announced }
	must(s.T, json.Unmarshal([]byte(s.run(0, append([]string{statuslint(s.T), "upgrade", "-format=json"}, flags...)...).stdout), &report))
	return report.Changes
}

// requireAnnounced also requires that each change with a constant answer occurs.
func requireAnnounced(t *testing.T, changes []announced, before, after []response) {
	t.Helper()
	tells := func(c announced, i int) bool {
		return slices.Contains(c.Endpoints, before[i].Endpoint) && len(c.Before) > 0 && len(c.After) > 0 &&
			before[i].fits(c.Before[0].Code, c.Before[0].Message) && after[i].fits(c.After[0].Code, c.After[0].Message)
	}
	var differing []int
	for i, was := range before {
		if was.Code == http.StatusOK && after[i].Code == http.StatusOK || was == after[i] {
			continue
		}
		if differing = append(differing, i); !slices.ContainsFunc(changes, func(c announced) bool { return tells(c, i) }) {
			t.Errorf("%+v became %d %q unannounced", was, after[i].Code, after[i].Body)
		}
	}
	t.Log(len(differing), "of", len(before), "responses differ")
	for _, c := range changes {
		if c.Before[0].Message != endpoints.Hole && !slices.ContainsFunc(differing, func(i int) bool { return tells(c, i) }) {
			t.Errorf("%+v never occurs", c)
		}
	}
}
