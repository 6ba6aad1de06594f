// Package release compares Go releases.
package release

import (
	"fmt"
	"go/version"
	"runtime"
	"strings"
)

// Check returns an error if the toolchain's language is newer than the one that
// this build can parse and type-check.
func Check(toolchain string) error {
	if built := runtime.Version(); language(built) != "" && IsAfter(toolchain, built) {
		return fmt.Errorf("this poolvet was built with %s, which does not know the language of %s; rebuild it with %[2]s", built, toolchain)
	}
	return nil
}

// IsAfter reports whether release a has a later language version than b.
func IsAfter(a, b string) bool { return version.Compare(language(a), language(b)) > 0 }

func language(release string) string {
	release, _, _ = strings.Cut(release, " ") // "go1.27.0 X:experiment"
	return version.Lang(release)
}
