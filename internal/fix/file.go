package fix

import (
	"context"
	"crypto/sha256"
	"go/ast"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/load"
)

// A file is a source file for which a fix was offered.
type file struct {
	// target is its path without symbolic links.
	target string
	// names are the paths under which packages know it, first that of its first finding.
	names []string
	// refusal says why it must not be changed, if so.
	refusal string

	original string
	// formatted and grouped tell whether the original is as gofmt leaves it,
	// and has imports in parentheses.
	formatted, grouped bool
}

func compareFiles(a, b *file) int { return strings.Compare(a.target, b.target) }

// open returns the file that findings name by path.
func (p *planner) open(ctx context.Context, path string) (*file, error) {
	if f := p.files[path]; f != nil {
		return f, nil
	}
	if p.project == nil {
		var err error
		if p.project, err = listProject(ctx, p.opts.Load.Dir, p.opts.Load.Tags); err != nil {
			return nil, err
		}
	}
	f := &file{target: resolve(path), names: []string{path}}
	for _, name := range p.project.names[f.target] {
		if known := p.files[name]; known != nil {
			p.files[path] = known
			return known, nil
		}
		if name != path {
			f.names = append(f.names, name)
		}
	}
	if err := p.read(f); err != nil {
		return nil, nothingWritten(fileError(path, err))
	}
	p.files[path] = f
	return f, nil
}

// read loads the content that the findings' offsets refer to, or sets the file's refusal.
func (p *planner) read(f *file) error {
	if f.refusal = p.project.refusal(f.target); f.refusal != "" {
		return nil
	}
	pkg, analysed := findFile(p.first, f.names[0])
	if pkg == nil {
		f.refusal = "it is not a source file of its package"
		return nil
	}
	if pkg.Incomplete || isBroken(p.first, pkg.Path) {
		f.refusal = "its package, or a test of it, does not compile"
		return nil
	}
	if _, replaced := p.first.Replaced[f.names[0]]; replaced {
		f.refusal = "the -overlay of GOFLAGS replaces it"
		return nil
	}
	content, err := load.ReadFile(p.opts.Load.Overlay, f.names[0])
	if err != nil {
		return err
	}
	if sha256.Sum256(content) != analysed.SHA256 {
		return errChanged
	}
	h, err := parseHeader(string(content))
	if err != nil {
		return err
	}
	if ast.IsGenerated(h.syntax) {
		f.refusal = "it is generated"
	}
	f.original, f.formatted, f.grouped = h.source, isFormatted(h.source), h.hasGroup()
	return nil
}

func findFile(result *load.Result, path string) (*load.Package, load.File) {
	for _, pkg := range result.Packages {
		if i := slices.IndexFunc(pkg.Files, func(f load.File) bool { return f.Path == path }); i >= 0 {
			return pkg, pkg.Files[i]
		}
	}
	return nil, load.File{}
}
