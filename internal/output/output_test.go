package output

import (
	"go/token"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/internal/rule"
	"github.com/poolvet/poolvet/internal/suite"
)

func TestUsersTextStaysText(t *testing.T) {
	dir := t.TempDir()
	r := &rule.Rule{Name: "fanout", Severity: rule.Warning}
	at := token.Position{Filename: filepath.Join(dir, "a:b\n::error.go"), Line: 1, Column: 2}
	report := Report{Dir: dir, Repository: dir, Rules: []*rule.Rule{r}, Findings: []suite.Finding{
		{Rule: r, Severity: rule.Error, Start: at, End: at, Message: "f[i](T{0}) %0A\r\n\x1b[2J"},
	}}
	for name, wants := range map[string][]string{
		"text":   {`a:b\n::error.go:1:2: fanout: f[i](T{0}) %0A\r\n\x1b[2J` + "\n"},
		"github": {"::error file=a%3Ab%0A%3A%3Aerror.go,line=1,col=2,title=poolvet fanout::fanout: f[i](T{0}) %250A%0D%0A"},
		"json":   {`"file": "a:b\n::error.go"`, `"message": "f[i](T{0}) %0A\r\n\u001b[2J"`},
		"gitlab": {`"path": "a:b\n::error.go"`, `"severity": "major"`},
		"sarif":  {`"uri": "./a:b%0A::error.go"`, `"text": "f\\[i\\](T{{0}}) %0A`},
	} {
		format, err := FormatNamed(name)
		require.NoError(t, err)
		var out strings.Builder
		require.NoError(t, format.Write(&out, &report))
		for _, want := range wants {
			assert.Contains(t, out.String(), want)
		}
	}
}

func TestLikeFindingsHaveTheirOwnFingerprints(t *testing.T) {
	first := suite.Finding{Rule: &rule.Rule{Name: "rawgo"}}
	second := first
	second.Ordinal++
	assert.NotEqual(t, new(Report).fingerprint(first), new(Report).fingerprint(second))
}
