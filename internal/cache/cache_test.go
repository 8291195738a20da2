package cache

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAnyDamageIsAMissUntilTheNextPut(t *testing.T) {
	c, key, other := New(t.TempDir()), Key{1}, Key{2}
	c.Put(key, []byte("data"))
	c.Put(other, []byte("other"))
	entry, err := os.ReadFile(c.path(key))
	must(t, err)
	misplaced, err := os.ReadFile(c.path(other))
	must(t, err)

	damaged := [][]byte{misplaced, append(slices.Clone(entry), 0), make([]byte, len(entry))}
	for i := range entry {
		flipped := slices.Clone(entry)
		flipped[i] ^= 1
		damaged = append(damaged, flipped, entry[:i])
	}
	for _, content := range damaged {
		must(t, os.WriteFile(c.path(key), content, 0o666))
		if data, ok := c.Get(key); ok {
			t.Errorf("entry %q gave %q", content, data)
		}
		c.Put(key, []byte("data"))
		if data, _ := c.Get(key); string(data) != "data" {
			t.Errorf("after entry %q got %q", content, data)
		}
	}
}

func TestFolderInPlaceOfAnEntry(t *testing.T) {
	c := New(t.TempDir())
	must(t, os.MkdirAll(filepath.Join(c.path(Key{}), "x"), 0o777))
	c.Put(Key{}, []byte("data"))
	if _, ok := c.Get(Key{}); ok {
		t.Error("a hit")
	}
	if left, _ := filepath.Glob(c.path(Key{}) + ".*"); len(left) > 0 {
		t.Errorf("left %q behind", left)
	}
}

func TestReadOnlyCacheStillAnswers(t *testing.T) {
	c := New(t.TempDir())
	c.Put(Key{}, []byte("data"))
	for _, dir := range []string{c.dir, filepath.Dir(c.path(Key{}))} {
		must(t, os.Chmod(dir, 0o555))
		t.Cleanup(func() { must(t, os.Chmod(dir, 0o777)) })
	}
	c.Put(Key{0xff}, []byte("more"))
	c.Trim()
	if data, _ := c.Get(Key{}); string(data) != "data" {
		t.Errorf("got %q", data)
	}
}

func TestReadersNeverSeeHalfAnEntry(t *testing.T) {
	c := New(t.TempDir())
	var wg sync.WaitGroup
	for i := range byte(4) {
		wg.Go(func() {
			for range 30 {
				c.Put(Key{}, bytes.Repeat([]byte{i}, 1<<16))
				if data, ok := c.Get(Key{}); ok && bytes.Count(data, data[:1]) != 1<<16 {
					t.Error("read a mixed entry")
				}
			}
		})
	}
	wg.Wait()
}

func TestTrimRemovesOnlyOurUnusedFiles(t *testing.T) {
	c, used, unused := New(t.TempDir()), Key{1}, Key{2}
	c.Put(used, nil)
	c.Put(unused, nil)
	c.Trim()
	unfinished, foreign := c.path(unused)+".ABC", filepath.Join(c.dir, "0", "notes.txt")
	must(t, os.WriteFile(unfinished, nil, 0o666))
	must(t, os.WriteFile(foreign, nil, 0o666))
	old := time.Now().Add(-maxAge - time.Hour)
	for _, path := range []string{c.path(used), c.path(unused), unfinished, foreign} {
		must(t, os.Chtimes(path, old, old))
	}
	c.Get(used)
	exists := func(path string) bool { _, err := os.Stat(path); return err == nil }

	if c.Trim(); !exists(c.path(unused)) {
		t.Error("trimmed twice in a day")
	}
	must(t, os.Chtimes(filepath.Join(c.dir, trimMarker), old, old))
	c.Trim()
	for path, want := range map[string]bool{c.path(used): true, foreign: true, c.path(unused): false, unfinished: false} {
		if exists(path) != want {
			t.Errorf("%s exists: %t", path, !want)
		}
	}
}
