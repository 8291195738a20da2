// Package baseline records the findings that a code base has today, so that a
// gate can fail on new ones only.
package baseline

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/userfile"
)

// A Baseline counts known findings.
type Baseline struct {
	// Path is the absolute path of its file. Entries name files relative to
	// that file's folder, so the baseline works from anywhere.
	Path string
	// entries is indexed by composed keys.
	entries map[Key]Entry
	// realDirs remembers folders without their symbolic links.
	realDirs map[string]string
}

// A Key identifies findings without their line or message, which both change.
type Key struct {
	File  string `json:"file"`
	Check string `json:"check"`
	Scope string `json:"scope"`
	Code  string `json:"code"`
}

// composed spells accents in one way. File systems and editors differ in that.
func (k Key) composed() Key {
	return Key{norm.NFC.String(k.File), k.Check, norm.NFC.String(k.Scope), norm.NFC.String(k.Code)}
}

// An Entry stands for Count findings with the same key.
type Entry struct {
	Key
	Count int `json:"count"`
	// Line is where the entry was read.
	Line int `json:"-"`
}

// Coverage is what a run looked at.
type Coverage struct {
	// Files holds absolute paths.
	Files  []string
	Checks []string
}

// New returns an empty baseline for the file at an absolute path.
func New(path string) *Baseline {
	return &Baseline{Path: path, entries: map[Key]Entry{}, realDirs: map[string]string{}}
}

// Filter returns the findings that the baseline does not hold. Nothing tells
// identical findings apart, so the first ones count as the known ones.
func (b *Baseline) Filter(findings []finding.Finding) []finding.Finding {
	fresh, _ := b.match(findings)
	return fresh
}

// Stale returns the entries that count more findings than a run had, each with
// the surplus as its Count. It leaves out those that the run could not see.
func (b *Baseline) Stale(findings []finding.Finding, runs ...Coverage) []Entry {
	_, left := b.match(findings)
	covered := b.coveredBy(runs)
	var stale []Entry
	for _, entry := range b.Entries() {
		if entry.Count = left[entry.composed()]; entry.Count > 0 && covered(entry.Key) {
			stale = append(stale, entry)
		}
	}
	return stale
}

// Update replaces what a run covered with its findings. It keeps the entries of
// other files and checks, and returns how many findings those hold.
func (b *Baseline) Update(findings []finding.Finding, runs ...Coverage) (kept int) {
	found, covered := b.count(findings), b.coveredBy(runs)
	for key, entry := range b.entries {
		if found[key].Count > 0 || covered(key) {
			delete(b.entries, key)
		} else {
			kept += entry.Count
		}
	}
	maps.Copy(b.entries, found)
	return kept
}

// coveredBy tells whether a run would have seen a key's findings. Any run can
// tell that a file which is gone has none.
func (b *Baseline) coveredBy(runs []Coverage) func(Key) bool {
	var allChecks []string
	checksOf := map[string][]string{}
	for _, run := range runs {
		allChecks = append(allChecks, run.Checks...)
		for _, file := range run.Files {
			checksOf[norm.NFC.String(b.nameOf(file))] = run.Checks
		}
	}
	return func(key Key) bool {
		return slices.Contains(checksOf[key.composed().File], key.Check) || slices.Contains(allChecks, key.Check) && b.isGone(key.File)
	}
}

func (b *Baseline) isGone(name string) bool {
	return !slices.ContainsFunc([]string{name, norm.NFC.String(name), norm.NFD.String(name)}, func(spelling string) bool {
		_, err := os.Stat(userfile.Absolute(b.realDir(b.Path), spelling))
		return !os.IsNotExist(err)
	})
}

func (b *Baseline) keyOf(f finding.Finding) Key {
	return Key{File: b.nameOf(f.Span.File), Check: f.Check, Scope: f.Scope, Code: f.Code}
}

// nameOf gives a file the same name by whichever links it and the baseline were reached.
func (b *Baseline) nameOf(file string) string {
	if rel, err := filepath.Rel(b.realDir(b.Path), b.realDir(file)); err == nil {
		file = filepath.Join(rel, filepath.Base(file))
	}
	return filepath.ToSlash(file)
}

func (b *Baseline) realDir(file string) string {
	dir := filepath.Dir(file)
	if _, known := b.realDirs[dir]; !known {
		resolved, _ := filepath.EvalSymlinks(dir)
		b.realDirs[dir] = cmp.Or(resolved, dir)
	}
	return b.realDirs[dir]
}

func (b *Baseline) count(findings []finding.Finding) map[Key]Entry {
	entries := map[Key]Entry{}
	for _, f := range findings {
		key := b.keyOf(f)
		entries[key.composed()] = Entry{Key: key, Count: entries[key.composed()].Count + 1}
	}
	return entries
}

// Entries lists the entries, in the order that they are written.
func (b *Baseline) Entries() []Entry {
	return slices.SortedFunc(maps.Values(b.entries), func(x, y Entry) int {
		return cmp.Or(cmp.Compare(x.File, y.File), cmp.Compare(x.Check, y.Check), cmp.Compare(x.Scope, y.Scope), cmp.Compare(x.Code, y.Code))
	})
}
