package ruletest

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Races checks a package of the module "locks" against the race detector. Each
// exported function and method of its wrong.go must race, and none of its
// right.go. A method is called on the result of New<Type>. Each runs in a process
// of its own, in as many goroutines as callers says.
func Races(t *testing.T, pkg string, callers int) {
	t.Helper()
	module := Module(t, "locks")
	if cgo, err := exec.Command("go", "env", "CGO_ENABLED").Output(); err != nil || strings.TrimSpace(string(cgo)) != "1" {
		t.Skip("the race detector needs cgo")
	}
	wrong, right := exported(t, module, pkg, "wrong.go"), exported(t, module, pkg, "right.go")
	program := buildRacer(t, module, pkg, append(wrong, right...))
	for i, name := range append(wrong, right...) {
		run := exec.Command(program, name, fmt.Sprint(callers))
		run.Env = append(os.Environ(), "GORACE=halt_on_error=1 atexit_sleep_ms=0")
		output, err := run.CombinedOutput()
		if i < len(wrong) {
			assert.Regexp(t, "DATA RACE|fatal error: concurrent map", string(output), "%s must race", name)
		} else {
			assert.NoError(t, err, "%s must not race:\n%s", name, output)
		}
	}
}

// exported returns an expression for each exported function of a file.
func exported(t *testing.T, module, pkg, name string) (functions []string) {
	file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(module, pkg, name), nil, 0)
	require.NoError(t, err)
	for _, decl := range file.Decls {
		switch f, ok := decl.(*ast.FuncDecl); {
		case !ok || !f.Name.IsExported():
		case f.Recv == nil:
			functions = append(functions, f.Name.Name)
		default:
			receiver := strings.TrimPrefix(types.ExprString(f.Recv.List[0].Type), "*")
			if token.IsExported(receiver) {
				functions = append(functions, "New"+receiver+"()."+f.Name.Name)
			}
		}
	}
	require.NotEmpty(t, functions)
	return functions
}

func buildRacer(t *testing.T, module, pkg string, functions []string) (program string) {
	var source strings.Builder
	fmt.Fprintf(&source, "package main\nimport fixture %q\nfunc init() {\n", "example.com/locks/"+pkg)
	for _, function := range functions {
		fmt.Fprintf(&source, "cases[%q] = fixture.%[1]s\n", function)
	}
	source.WriteString("}\n")

	dir := t.TempDir()
	cases, overlay, program := filepath.Join(dir, "cases.go"), filepath.Join(dir, "overlay.json"), filepath.Join(dir, "racer.exe")
	replace, err := json.Marshal(map[string]map[string]string{"Replace": {filepath.Join(module, "race", "cases.go"): cases}})
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(cases, []byte(source.String()), 0o600))
	require.NoError(t, os.WriteFile(overlay, replace, 0o600))
	output, err := exec.Command("go", "build", "-C", module, "-race", "-overlay", overlay, "-o", program, "./race").CombinedOutput()
	require.NoError(t, err, "%s", output)
	return program
}
