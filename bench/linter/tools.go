package main

import (
	"bytes"
	"cmp"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/poolvet/poolvet/internal/project"
)

var peers = []string{"vet", "staticcheck", "golangci"}

// A tool is one way of checking the program. In args, $BIN is where binaries are built.
type tool struct {
	title    string
	binary   string // of ours, that it needs
	args     string
	findings int // its exit status when it has findings
}

// Only go vet cannot leave out tests.
var tools = map[string]tool{
	"poolvet":     {"poolvet", "poolvet", "$BIN/poolvet", 1},
	"vettool":     {"go vet -vettool", "poolvet", "go vet -vettool=$BIN/poolvet", 1},
	"plugin":      {"plugin", "golangci-lint", golangci + "poolvet", 1},
	"stock":       {"singlechecker", "stock", "$BIN/stock -test=false", 3},
	"vet":         {"go vet", "", "go vet", 1},
	"staticcheck": {"staticcheck", "staticcheck", "$BIN/staticcheck -tests=false", 1},
	"golangci":    {"golangci-lint govet", "golangci-lint", golangci + "govet", 1},
}

const (
	golangci       = "$BIN/golangci-lint run --config=$BIN/golangci.yml --tests=false --allow-parallel-runners --enable-only="
	golangciConfig = `{version: "2", linters: {settings: {custom: {poolvet: {type: module}}}}}`
)

// installs holds the arguments of "go install" for each binary, from the repository's root.
var installs = map[string]string{
	"poolvet":       "./cmd/poolvet",
	"stock":         "-C bench/linter ./stock",
	"golangci-lint": "-C tools/golangci-lint .",
	"staticcheck":   "honnef.co/go/tools/cmd/staticcheck@v0.8.2",
}

func (b *bench) bin() string { return filepath.Join(b.scratch, "bin") }

func (b *bench) install(binary string) error {
	if binary == "" || project.Exists(filepath.Join(b.bin(), binary)) {
		return nil
	}
	log.Println("building", binary)
	root, err := goOutput(".", nil, "list", "-m", "-f={{.Dir}}", "github.com/poolvet/poolvet")
	if err != nil {
		return err
	}
	args := append([]string{"install"}, strings.Fields(installs[binary])...)
	if _, err := goOutput(root, []string{"GOWORK=off", "GOBIN=" + b.bin()}, args...); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(b.bin(), "golangci.yml"), []byte(golangciConfig), 0o600)
}

func goOutput(dir string, env []string, args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Dir, command.Stderr = dir, os.Stderr
	command.Env = append(command.Environ(), env...)
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", command, err)
	}
	return strings.TrimSpace(string(output)), nil
}

// A cost is the wall time of a run, and the peak memory of its largest process.
type cost struct {
	time  time.Duration
	bytes int64
}

func (c cost) String() string { return fmt.Sprintf("%.2f s, %d MiB", c.time.Seconds(), c.bytes>>20) }

// measure runs a tool once. Each tool has caches of its own, which start empty.
func (b *bench) measure(name string, patterns []string) (cost, error) {
	t := tools[name]
	if err := b.install(t.binary); err != nil {
		return cost{}, err
	}
	args := strings.Fields(t.args)
	for i, arg := range args {
		args[i] = strings.ReplaceAll(arg, "$BIN", b.bin())
	}
	var output bytes.Buffer
	command := exec.Command(args[0], append(args[1:], patterns...)...)
	command.Dir, command.Stdout, command.Stderr = b.program.dir, &output, &output
	command.Env = command.Environ()
	for _, cache := range []string{"GOCACHE", "STATICCHECK_CACHE", "GOLANGCI_LINT_CACHE"} {
		command.Env = append(command.Env, cache+"="+filepath.Join(b.scratch, "caches", name, cache))
	}
	start := time.Now()
	err := command.Run()
	spent := cost{time: time.Since(start)}
	// A tool that gives up on the code would look fast.
	gaveUp := strings.Contains(output.String(), "(compile)\n") || strings.Contains(output.String(), "(typecheck)\n")
	if err != nil && command.ProcessState.ExitCode() != t.findings || gaveUp {
		return cost{}, fmt.Errorf("%s: %w\n%.2000s", command, err, &output)
	}
	spent.bytes = command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		spent.bytes <<= 10
	}
	log.Printf("%s: %s", t.title, spent)
	return spent, nil
}

// onEmptyCaches returns the cost of a tool's first run, which it makes if need be.
func (b *bench) onEmptyCaches(name string) (spent cost, err error) {
	if _, ok := b.cold[name]; !ok {
		b.cold[name], err = b.measure(name, b.program.patterns)
	}
	return b.cold[name], err
}

// onWarmCaches returns the median cost of a tool's later runs, and calls before ahead of each.
func (b *bench) onWarmCaches(name string, patterns []string, before func() error) (cost, error) {
	if _, err := b.onEmptyCaches(name); err != nil {
		return cost{}, err
	}
	costs := make([]cost, b.runs)
	for i := range costs {
		err := before()
		if err == nil {
			costs[i], err = b.measure(name, patterns)
		}
		if err != nil {
			return cost{}, err
		}
	}
	slices.SortFunc(costs, func(a, b cost) int { return cmp.Compare(a.time, b.time) })
	return costs[len(costs)/2], nil
}
