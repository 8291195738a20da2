// Package cache keeps byte strings on disk under their keys.
//
// It never fails: an entry that is missing, damaged or unreadable is a miss, and
// one that cannot be written is forgotten. Entries appear by rename and carry a
// checksum, so any number of processes can share a folder without locks.
package cache

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

const (
	// maxAge is how long an unused entry is kept.
	maxAge = 5 * 24 * time.Hour
	// trimInterval is the least time between two searches for such entries.
	trimInterval = 24 * time.Hour
	// touchInterval is how exactly an entry's modification time tells its last use.
	touchInterval = time.Hour

	// trimMarker is a file whose modification time is that of the last trim.
	trimMarker = "statuslint-trimmed"
)

// A Key names an entry. It is the hash of all that the entry depends on.
type Key [sha256.Size]byte

// A Cache is a folder of entries.
type Cache struct{ dir string }

// New returns the cache in dir. The folder is made when it is first written to.
func New(dir string) *Cache { return &Cache{dir} }

func (c *Cache) path(key Key) string {
	name := hex.EncodeToString(key[:])
	return filepath.Join(c.dir, name[:1], name+".entry")
}

// ownFile matches entries and their unfinished copies. Trim touches nothing
// else, since the folder may hold other files too.
var ownFile = regexp.MustCompile(`^[0-9a-f]{64}\.entry`)

// checksum covers the key, so that an entry under another's name counts as damaged.
func checksum(key Key, data []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(key[:]), crc32.IEEETable, data)
}

// Get returns the data last put under key.
func (c *Cache) Get(key Key) (data []byte, ok bool) {
	path := c.path(key)
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil, false
	}
	entry, err := os.ReadFile(path)
	if err != nil || len(entry) < crc32.Size {
		return nil, false
	}
	data, sum := entry[:len(entry)-crc32.Size], entry[len(entry)-crc32.Size:]
	if binary.BigEndian.Uint32(sum) != checksum(key, data) {
		return nil, false
	}
	if now := time.Now(); now.Sub(info.ModTime()) > touchInterval {
		_ = os.Chtimes(path, now, now) // at worst it is trimmed early
	}
	return data, true
}

// Put stores data under key, if it can.
func (c *Cache) Put(key Key, data []byte) {
	path := c.path(key)
	if os.MkdirAll(filepath.Dir(path), 0o777) != nil {
		return
	}
	// There is no need to sync: the checksum reveals what a crash left unfinished.
	unfinished := path + "." + rand.Text()
	entry := binary.BigEndian.AppendUint32(slices.Clip(data), checksum(key, data))
	if os.WriteFile(unfinished, entry, 0o666) != nil || os.Rename(unfinished, path) != nil {
		_ = os.Remove(unfinished) // else Trim does
	}
}

// Trim removes the entries that have not been used for five days. It looks for
// them once a day, and otherwise returns at once.
func (c *Cache) Trim() {
	marker := filepath.Join(c.dir, trimMarker)
	if info, err := os.Stat(marker); err == nil && time.Since(info.ModTime()).Abs() < trimInterval {
		return
	}
	_ = os.Remove(marker) // it may belong to another user
	if os.WriteFile(marker, nil, 0o666) != nil {
		return
	}
	for _, digit := range "0123456789abcdef" {
		dir := filepath.Join(c.dir, string(digit))
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil && ownFile.MatchString(entry.Name()) && time.Since(info.ModTime()) > maxAge {
				_ = os.Remove(filepath.Join(dir, entry.Name()))
			}
		}
	}
}
