package integration

import (
	"bytes"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"

	"github.com/statuslint/statuslint/internal/linttest"
)

var release = module.Version{Path: "github.com/statuslint/statuslint", Version: "v0.1.0"}

func fileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// moduleZip fails if the module could not be downloaded, as when a file's name is not allowed in a zip.
func moduleZip(t *testing.T) string {
	t.Helper()
	var archive bytes.Buffer
	must(t, zip.CreateFromDir(&archive, release, snapshot(t, checkout).writeTo(t, t.TempDir())))
	return archive.String()
}

func TestModuleCanBeZipped(t *testing.T) {
	contains(t, "the zip's list of files", moduleZip(t), release.String()+"/cmd/statuslint/main.go")
}

func TestInstall(t *testing.T) {
	linttest.Slow(t)
	// Without these two, the command tunes its collector.
	want := in(t, copyOf(t, "example")).with("GOGC=", "GOMEMLIMIT=").run(1, statuslint(t), "./...").stdout
	contains(t, "the example's findings", want, "(wrapverb)")

	// Other modules come from the module cache, or else from the usual proxies.
	goEnv := func(name string) string { return strings.TrimSpace(in(t, checkout).run(0, "go", "env", name).stdout) }
	proxies := slices.DeleteFunc(strings.Split(goEnv("GOPROXY"), ","), func(proxy string) bool { return proxy == "direct" })
	others := strings.Join(slices.Insert(proxies, 0, fileURL(filepath.Join(goEnv("GOMODCACHE"), "cache", "download"))), ",")

	for name, serve := range map[string]func(t *testing.T) (env []string){
		"module zip": func(t *testing.T) []string {
			versions := release.Path + "/@v/"
			proxy := files{
				versions + "list":                    release.Version + "\n",
				versions + release.Version + ".info": `{"Version": "` + release.Version + `"}`,
				versions + release.Version + ".mod":  read(t, checkout, "go.mod"),
				versions + release.Version + ".zip":  moduleZip(t),
			}.writeTo(t, t.TempDir())
			return []string{"GOPROXY=" + fileURL(proxy) + "," + others, "GOPRIVATE=", "GONOPROXY="}
		},
		"git URL": func(t *testing.T) []string {
			needProgram(t, "git")
			repo := in(t, snapshot(t, checkout).writeTo(t, t.TempDir()))
			repo.commitAll()
			repo.run(0, "git", "tag", "--no-sign", release.Version)
			return []string{
				"GOPROXY=" + others, "GONOPROXY=" + release.Path, "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1",
				"GIT_CONFIG_KEY_0=url." + fileURL(repo.dir) + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + release.Path,
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			// A module cache of its own keeps this made-up release out of the user's.
			bin := t.TempDir()
			s := in(t, copyOf(t, "example")).with(serve(t)...).
				with("GOMODCACHE="+t.TempDir(), "GOFLAGS=-modcacherw -trimpath", "GOSUMDB=off", "GOBIN="+bin)
			command := release.Path + "/cmd/statuslint@latest"

			s.run(0, "go", "install", command)
			contains(t, "the version", s.run(0, filepath.Join(bin, "statuslint"), "version").stdout, release.Version)
			equal(t, "findings after go install", s.run(1, filepath.Join(bin, "statuslint"), "./...").stdout, want)

			goMod := read(t, s.dir, "go.mod")
			s.run(0, "go", "mod", "init", "-modfile=statuslint.mod", "tools")
			s.run(0, "go", "get", "-modfile=statuslint.mod", "-tool", command)
			equal(t, "findings with -modfile", s.run(1, "go", "tool", "-modfile=statuslint.mod", "statuslint", "./...").stdout, want)
			equal(t, "go.mod", read(t, s.dir, "go.mod"), goMod)

			s.run(0, "go", "get", "-tool", command)
			equal(t, "findings after go get -tool", s.run(1, "go", "tool", "statuslint", "./...").stdout, want)
		})
	}
}

// commitAll makes the folder a repository with one commit.
func (s shell) commitAll() {
	s.Helper()
	s.run(0, "git", "init", "--quiet")
	s.run(0, "git", "add", "--all")
	s.run(0, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "--no-gpg-sign", "--message=test")
}
