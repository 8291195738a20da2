package load

import (
	"sync"

	"github.com/statuslint/statuslint/internal/cache"
)

// An entryStore holds the summaries of packages, as a [cache.Cache] does.
type entryStore interface {
	Get(cache.Key) (data []byte, ok bool)
	Put(cache.Key, []byte)
	Trim()
}

// A sessionStore keeps in memory the entries of the user's packages as they last were.
type sessionStore struct {
	// disk may be nil.
	disk entryStore
	// writesToDisk is set until a run has ended with the present listing and
	// analyzers. After that an entry serves for one keystroke, and is not worth a file.
	writesToDisk bool

	mu     sync.Mutex
	memory map[cache.Key][]byte
}

func (s *sessionStore) Get(key cache.Key) (data []byte, ok bool) {
	s.mu.Lock()
	data, ok = s.memory[key]
	s.mu.Unlock()
	if ok || s.disk == nil {
		return data, ok
	}
	return s.disk.Get(key)
}

func (s *sessionStore) Put(key cache.Key, data []byte) {
	if s.writesToDisk && s.disk != nil {
		s.disk.Put(key, data)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.memory[key] = data
}

func (s *sessionStore) Trim() {
	if s.writesToDisk && s.disk != nil {
		s.disk.Trim()
	}
}

// finishRun drops all entries in memory but those of the run's own packages.
func (s *sessionStore) finishRun(units []*unit) {
	current := map[cache.Key][]byte{}
	for _, u := range units {
		if data, ok := s.memory[u.key]; ok && !u.stable {
			current[u.key] = data
		}
	}
	s.memory, s.writesToDisk = current, false
}
