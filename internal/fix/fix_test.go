package fix

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPlan(t *testing.T) {
	const src = "package p\r\n\r\nvar a, b = 1, 2\r\n"
	file := filepath.Join(t.TempDir(), "p.go")
	require.NoError(t, os.WriteFile(file, []byte(src), 0o600))
	replace := func(old, text string) Edit {
		at := strings.Index(src, old)
		return Edit{file, len(src), at, at + len(old), text}
	}
	insert := func(text string) Edit {
		at := strings.Index(src, "var")
		return Edit{file, len(src), at, at, text}
	}

	changes, taken, err := Plan([]Fix{
		{insert("import \"x\"\n"), replace("1", "x.One")},
		{insert("import \"z\"\n"), replace("1, 2", "z.Both()")},
		{insert("import \"x\"\n"), insert("import \"y\"\n"), replace("2", "y.F(x.Two)")},
	})
	require.NoError(t, err)
	assert.Equal(t, 2, taken, "the second overlaps the first")
	require.Len(t, changes, 1)
	assert.Equal(t, "package p\r\n\r\nimport \"x\"\r\nimport \"y\"\r\n\r\nvar a, b = x.One, y.F(x.Two)\r\n", string(changes[0].New))

	_, _, err = Plan([]Fix{{replace("1", "(")}})
	assert.ErrorContains(t, err, "would not parse")

	require.NoError(t, Apply(changes))
	_, _, err = Plan([]Fix{{replace("1", "3")}})
	assert.ErrorContains(t, err, "changed while it was being checked")
}
