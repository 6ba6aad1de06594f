// Package spell words the error for a name that is not among the valid ones.
package spell

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// maxLength keeps a stray paragraph from being compared, or quoted, in full.
const maxLength = 60

// Choose returns the valid name that equals name but for case and outer space.
// Otherwise its error names the nearest one. kind says what is named: "rule".
func Choose[Name ~string](kind, name string, valid []Name) (Name, error) {
	for _, candidate := range valid {
		if strings.EqualFold(string(candidate), strings.TrimSpace(name)) {
			return candidate, nil
		}
	}
	return "", Unknown(kind, name, valid)
}

// Unknown returns an error that names the valid name nearest to name.
func Unknown[Name ~string](kind, name string, valid []Name) error {
	name = fmt.Sprintf("%.*s", maxLength, name)
	distance := func(candidate Name) int {
		return levenshtein.ComputeDistance(strings.ToLower(name), string(candidate))
	}
	nearest := slices.MinFunc(valid, func(a, b Name) int { return distance(a) - distance(b) })
	return fmt.Errorf("unknown %s %+q; the nearest is %q", kind, name, nearest)
}
