package fix

import (
	"context"
	"errors"
	"fmt"
	"go/parser"
	"go/scanner"
	"go/token"
	"maps"
	"regexp"
	"slices"

	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/load"
)

// An attempt is one round: it applies as many fixes to base as will compile together.
type attempt struct {
	*planner
	base *state

	accepted []candidate
	// next is base with the accepted fixes.
	next    *state
	dropped []Dropped
}

func (a *attempt) run(ctx context.Context, candidates []candidate) error {
	// If every fix is dropped, those that they overlapped get their turn.
	for len(candidates) > 0 && len(a.accepted) == 0 {
		var now []candidate
		now, _, candidates = a.merge(candidates)
		if err := a.accept(ctx, now); err != nil {
			return err
		}
	}
	return nil
}

// A merger combines the fixes of one file.
type merger struct {
	importsEnd token.Pos
	edits      edit.Set
}

// merge combines the fixes that do not overlap an earlier one.
func (a *attempt) merge(candidates []candidate) (merged []candidate, mergers map[*file]*merger, deferred []candidate) {
	mergers = map[*file]*merger{}
	declared := finding.Declarations{}
	for _, c := range candidates {
		if mergers[c.file] == nil {
			mergers[c.file] = &merger{}
			if h, err := parseHeader(a.base.content(c.file)); err == nil {
				mergers[c.file].importsEnd = h.end()
			}
		}
		if m := mergers[c.file]; declared.Admit(c.finding) && m.edits.Merge(c.edits, m.importsEnd) {
			merged = append(merged, c)
		} else {
			deferred = append(deferred, c)
		}
	}
	return merged, mergers, deferred
}

// accept adds the fixes if they compile, and otherwise halves them to find those that do not.
func (a *attempt) accept(ctx context.Context, fixes []candidate) error {
	all := slices.Concat(a.accepted, fixes)
	next, fault, err := a.try(ctx, all)
	switch {
	case err != nil:
		return err
	case fault == "":
		a.accepted, a.next = all, next
		return nil
	case len(fixes) == 1:
		a.dropped = append(a.dropped, Dropped{fixes[0].finding, "the result would not compile: " + fault})
		return nil
	}
	if err := a.accept(ctx, fixes[:len(fixes)/2]); err != nil {
		return err
	}
	return a.accept(ctx, fixes[len(fixes)/2:])
}

// try applies fixes to the base. It returns the new state, or the compiler's complaint.
func (a *attempt) try(ctx context.Context, fixes []candidate) (next *state, fault string, err error) {
	next = &state{contents: maps.Clone(a.base.contents), applied: a.base.applied + len(fixes)}
	_, mergers, _ := a.merge(fixes)
	edited := map[*file]string{}
	for f, m := range mergers {
		edited[f] = apply(a.base.content(f), m.edits)
	}

	// Only the type checker knows which imports are unused, for a name may be
	// shadowed or imported with a dot. Each pass removes some, so this ends.
	for {
		for _, f := range slices.SortedFunc(maps.Keys(edited), compareFiles) {
			if next.contents[f], err = f.tidy(edited[f]); err != nil {
				return nil, err.Error(), nil
			}
		}
		cfg := a.opts.Load
		cfg.Overlay = a.overlay(next.contents)
		if next.result, err = load.Run(ctx, cfg); err != nil {
			return nil, "", err
		}
		faults := newErrors(a.first, next.result)
		if len(faults) == 0 {
			if faults, err = a.checkImporters(ctx, next.contents); err != nil || len(faults) == 0 {
				return next, "", err
			}
		}
		if edited = withoutUnusedImports(next.contents, faults); len(edited) == 0 {
			return nil, describe(faults[0]), nil
		}
	}
}

// tidy lays out an edited version of the file as the original was. Its error is one of syntax.
func (f *file) tidy(content string) (string, error) {
	_, err := parser.ParseFile(token.NewFileSet(), "", content, parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return "", errors.New(list[0].Msg)
	}
	// An import that took the place of a lone one stands alone too.
	if h, err := parseHeader(content); err == nil && !f.grouped {
		content = h.ungrouped()
	}
	if !f.formatted {
		return content, nil
	}
	return reformat(content)
}

var unusedImport = regexp.MustCompile(`^".*" imported (as \S+ )?and not used`)

// withoutUnusedImports returns the files in which faults name unused imports, without those.
func withoutUnusedImports(contents map[*file]string, faults []load.Error) map[*file]string {
	unused := map[string][]load.Error{}
	for _, e := range faults {
		if unusedImport.MatchString(e.Message) {
			unused[e.File] = append(unused[e.File], e)
		}
	}
	edited := map[*file]string{}
	for f, content := range contents {
		h, err := parseHeader(content)
		if err != nil {
			continue
		}
		if rest := h.without(unused[f.names[0]]); rest != content {
			edited[f] = rest
		}
	}
	return edited
}

// describe leaves out the line, which is one of a text that the user never sees.
func describe(e load.Error) string {
	if e.Package == "" {
		return e.Message
	}
	return fmt.Sprintf("%s: %s", e.Package, e.Message)
}
