package driver

import (
	"fmt"
	"go/build"
	"go/version"
	"regexp"
)

// Language is the newest version of Go that this executable can read, such as "go1.26".
var Language = build.Default.ReleaseTags[len(build.Default.ReleaseTags)-1]

var languageInVersion = regexp.MustCompile(`go1\.\d+`)

// IsNewer reports whether a toolchain, module or file has a version of Go that
// is newer than [Language]. The version may be that of a development build.
func IsNewer(goVersion string) bool {
	return version.Compare(languageInVersion.FindString(goVersion), Language) > 0
}

// Reinstall is the advice for code that only a newer toolchain can read.
func Reinstall(toolchain string) string {
	return fmt.Sprintf("statuslint was built with %s, so reinstall it with your %s", Language, toolchain)
}
