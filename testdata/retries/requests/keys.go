package requests

import (
	"crypto/rand"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

func hexKey() string {
	b := make([]byte, 16)
	rand.Read(b)
	return hex.EncodeToString(b)
}

func arrayKey() (string, error) {
	var b [16]byte
	if _, err := io.ReadFull(rand.Reader, b[:]); err != nil {
		return "", err
	}
	b[6] = b[6]&0x0f | 0x40
	return fmt.Sprintf("%x-%x", b[:4], b[4:]), nil
}

func fill(b []byte) { rand.Read(b) }

func filledKey() string {
	b := make([]byte, 16)
	fill(b)
	return hex.EncodeToString(b)
}

func readKey() (string, error) {
	var b [16]byte
	if _, err := io.ReadFull(strings.NewReader("the same each time"), b[:]); err != nil {
		return "", err
	}
	return fmt.Sprintf("%x-%x", b[:4], b[4:]), nil
}

func RandomEachTime(url string) {
	for range 3 {
		req, _ := http.NewRequest("POST", url, nil)
		req.Header.Set("Idempotency-Key", hexKey()) // want `^each attempt`
		if resp, err := http.DefaultClient.Do(req); err == nil && resp.StatusCode < 500 {
			return
		}
		time.Sleep(time.Millisecond)
	}
}

func FilledByHelper(url string) {
	for range 3 {
		req, _ := http.NewRequest("POST", url, nil)
		req.Header.Set("Idempotency-Key", filledKey()) // want `^each attempt`
		if resp, err := http.DefaultClient.Do(req); err == nil && resp.StatusCode < 500 {
			return
		}
		time.Sleep(time.Millisecond)
	}
}

func RandomOnce(url string) {
	key := hexKey()
	for range 3 {
		req, _ := http.NewRequest("POST", url, nil)
		req.Header.Set("Idempotency-Key", key)
		if resp, err := http.DefaultClient.Do(req); err == nil && resp.StatusCode < 500 {
			return
		}
		time.Sleep(time.Millisecond)
	}
}

func ArrayEachTime(url string) {
	for range 3 {
		key, _ := arrayKey()
		req, _ := http.NewRequest("POST", url, nil)
		req.Header.Set("Idempotency-Key", key) // want `^each attempt`
		if resp, err := http.DefaultClient.Do(req); err == nil && resp.StatusCode < 500 {
			return
		}
		time.Sleep(time.Millisecond)
	}
}

func ReadEachTime(url string) {
	for range 3 {
		key, _ := readKey()
		req, _ := http.NewRequest("POST", url, nil)
		req.Header.Set("Idempotency-Key", key)
		if resp, err := http.DefaultClient.Do(req); err == nil && resp.StatusCode < 500 {
			return
		}
		time.Sleep(time.Millisecond)
	}
}

func FilledEachTime(url string) {
	b := make([]byte, 16)
	for range 3 {
		rand.Read(b)
		req, _ := http.NewRequest("POST", url, nil)
		req.Header.Set("Idempotency-Key", base64.RawURLEncoding.EncodeToString(b)) // want `^each attempt`
		if resp, err := http.DefaultClient.Do(req); err == nil && resp.StatusCode < 500 {
			return
		}
		time.Sleep(time.Millisecond)
	}
}

func FilledOnce(url string) {
	b := make([]byte, 16)
	rand.Read(b)
	for range 3 {
		req, _ := http.NewRequest("POST", url, nil)
		req.Header.Set("Idempotency-Key", base64.RawURLEncoding.EncodeToString(b))
		if resp, err := http.DefaultClient.Do(req); err == nil && resp.StatusCode < 500 {
			return
		}
		time.Sleep(time.Millisecond)
	}
}

func FilledLazily(url string) {
	var key string
	for range 3 {
		if key == "" {
			b := make([]byte, 16)
			rand.Read(b)
			key = hex.EncodeToString(b)
		}
		req, _ := http.NewRequest("POST", url, nil)
		req.Header.Set("Idempotency-Key", key)
		if resp, err := http.DefaultClient.Do(req); err == nil && resp.StatusCode < 500 {
			return
		}
		time.Sleep(time.Millisecond)
	}
}

func BufferMadeLazily(url string) {
	var b []byte
	for range 3 {
		if b == nil {
			b = make([]byte, 16)
			rand.Read(b)
		}
		req, _ := http.NewRequest("POST", url, nil)
		req.Header.Set("Idempotency-Key", hex.EncodeToString(b))
		if resp, err := http.DefaultClient.Do(req); err == nil && resp.StatusCode < 500 {
			return
		}
		time.Sleep(time.Millisecond)
	}
}
