package driver

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"regexp"
	"sync"
)

// Identity tells this executable from any other, for the keys of caches. A
// version would not: it is the same for every build of a changed checkout.
var Identity = sync.OnceValues(func() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close() //nolint:errcheck // only read
	return identify(file)
})

// buildIDWithin is how far into an executable the linker puts the build ID.
const buildIDWithin = 32 << 10

// identify returns the build ID, which is made of hashes of the inputs and the
// content, or else hashes the file: some builds replace the ID or leave it out.
func identify(executable io.Reader) (string, error) {
	head, err := io.ReadAll(io.LimitReader(executable, buildIDWithin))
	if err != nil {
		return "", err
	}
	buildID := regexp.MustCompile(`(?:Go\x00\x00|Go build ID: ")((?:[\w-]{20}/){3}[\w-]{20})`)
	if match := buildID.FindSubmatch(head); match != nil {
		return string(match[1]), nil
	}
	h := sha256.New()
	h.Write(head)
	_, err = io.Copy(h, executable)
	return hex.EncodeToString(h.Sum(nil)), err
}
