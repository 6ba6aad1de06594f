package tests

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/poolkit"
)

// childVariable makes the test binary run one of children instead of the tests.
const childVariable = "POOLKIT_TEST_CHILD"

var children = map[string]func(){
	"import": func() { fmt.Print(runtime.NumGoroutine()) },
	"traceback": func() {
		runOne(fixed(1, poolkit.Handoff()), debug.PrintStack)
	},
	"labelled group": func() {
		config := fixed(1, poolkit.Handoff())
		config.Name = "work in goroutine 1"
		p, _ := poolkit.New(config)
		leaves := 0
		err := feed(background, p, func(_ context.Context, g *poolkit.Group) error { return branch(g, 2, func() { leaves++ }) })
		fmt.Print(leaves, err)
	},
	"crash": func() {
		config := fixed(1, poolkit.Handoff())
		config.CrashOnPanic = true
		runOne(config, func() { suffer(mishaps["panic"]) })
	},
	"routine": func() {
		_ = poolkit.Start(background, "watcher", func(context.Context) error {
			suffer(mishaps["panic"])
			return nil
		}).Wait()
	},
}

func runOne(config poolkit.Config, task func()) {
	p, _ := poolkit.New(config)
	f, _ := poolkit.Submit(background, p, func(context.Context) (int, error) { task(); return 0, nil })
	<-f.Done()
}

func runChild(name string) (string, error) {
	ctx, cancel := context.WithTimeout(background, time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, os.Args[0])
	cmd.Env = append(os.Environ(), childVariable+"="+name, "GODEBUG=tracebacklabels=1", "GORACE=atexit_sleep_ms=0")
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func TestImportStartsNothing(t *testing.T) {
	output, err := runChild("import")
	require.NoError(t, err)
	require.Equal(t, "1", output)
}

func TestTracebackShowsTheWorkersName(t *testing.T) {
	output, err := runChild("traceback")
	require.NoError(t, err)
	require.Regexp(t, `goroutine \d+ \[running.*orders-1`, output)
}

func TestLabelsInTracebacksDoNotHideAMember(t *testing.T) {
	output, err := runChild("labelled group")
	require.NoError(t, err, output)
	require.Equal(t, "9 <nil>", output)
}

func TestPanicsThatEndTheProcess(t *testing.T) {
	for _, name := range []string{"crash", "routine"} {
		output, err := runChild(name)
		require.EqualError(t, err, "exit status 2")
		require.Contains(t, output, "boom")
		require.Contains(t, output, "suffer")
	}
}

func TestModuleAsksNothingOfItsImporters(t *testing.T) {
	goMod, err := os.ReadFile("../go.mod")
	require.NoError(t, err)
	require.Equal(t, []string{"module", "github.com/poolvet/poolvet/poolkit", "go", "1.23"}, strings.Fields(string(goMod)))
}
