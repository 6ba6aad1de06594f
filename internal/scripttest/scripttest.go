// Package scripttest holds what the script tests of the hosts share.
package scripttest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/gotooltest"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"

	"github.com/poolvet/poolvet/internal/model"
	"github.com/poolvet/poolvet/internal/rule"
)

// Rewrite is a rule whose fix the script chooses. It reports each comment
// "//poolvet:bounded rewrite TEXT", and offers to replace it with TEXT.
var Rewrite = &rule.Rule{
	Name:     "rewrite",
	Severity: rule.Warning,
	Check: func(m *model.Model) (findings []rule.Finding) {
		for _, d := range m.Directives.All {
			if d.Reason == "panic" {
				panic("the script asked for it")
			}
			if text, ok := strings.CutPrefix(d.Reason, "rewrite "); ok {
				edit := analysis.TextEdit{Pos: d.Comment.Pos(), End: d.Comment.End(), NewText: []byte(text)}
				fix := &analysis.SuggestedFix{Message: "Rewrite", TextEdits: []analysis.TextEdit{edit}}
				findings = append(findings, rule.Finding{Node: d.Comment, Message: "can be rewritten", Fix: fix})
			}
		}
		return findings
	},
}

// Run runs the scripts in testdata. They have the go command but no network,
// $BIN, which holds the given command of the test binary, and two more commands:
//
//	status N COMMAND ARGS...  is exec, and expects that exit status
//	replace FILE OLD NEW      edits a file; NEW may hold \n and \t
func Run(t *testing.T, command string) {
	program, err := exec.LookPath(command)
	require.NoError(t, err)
	params := testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"status": status, "replace": replace},
	}
	require.NoError(t, gotooltest.Setup(&params))
	setUpGo := params.Setup
	params.Setup = func(env *testscript.Env) error {
		err := setUpGo(env)
		env.Vars = append(env.Vars, "BIN="+filepath.Dir(program), "GOPROXY=off", "GOTOOLCHAIN=local", "GORACE=atexit_sleep_ms=0")
		return err
	}
	testscript.Run(t, params)
}

func status(ts *testscript.TestScript, _ bool, args []string) {
	got := "exit status 0"
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		got = err.Error()
	}
	if want := "exit status " + args[0]; got != want {
		ts.Fatalf("got %s, want %s", got, want)
	}
}

func replace(ts *testscript.TestScript, _ bool, args []string) {
	file, old, replacement := ts.MkAbs(args[0]), args[1], strings.NewReplacer(`\n`, "\n", `\t`, "\t").Replace(args[2])
	text := ts.ReadFile(file)
	if !strings.Contains(text, old) {
		ts.Fatalf("%s does not contain %q", args[0], old)
	}
	ts.Check(os.WriteFile(file, []byte(strings.Replace(text, old, replacement, 1)), 0o600))
}
