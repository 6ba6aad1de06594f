package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/internal/baseline"
	"github.com/poolvet/poolvet/internal/ruletest"
)

// This file checks the docs' examples of the command. Its samples import little, so that go vet is quick.

// shop has one finding, which has no fix.
const (
	shop        = "-- shop.go --\npackage shop\n\nfunc Run() { go println() }\n"
	shopFinding = "shop.go:3:14: rawgo: "
)

func lintsAndLists(t *testing.T, block string) {
	printed := shell(t, ruletest.NewModule(t, shop), block)
	assert.Contains(t, printed, shopFinding)
	assert.Contains(t, printed, "start println in Run [rawgo]")
}

func adopts(t *testing.T, block string) {
	dir := ruletest.NewModule(t, shop+"-- .poolvet.yml --\ntests: true")
	shell(t, dir, block)
	_, summary := run(t, dir, 0, "poolvet")
	assert.Contains(t, summary, "1 in the baseline")
}

func isABaseline(t *testing.T, block string) {
	accepted, err := baseline.Read(filepath.Join(ruletest.NewModule(t, "-- accepted.yml --\n"+block), "accepted.yml"))
	require.NoError(t, err)
	assert.Len(t, accepted.Entries(), 1)
}

func buildsUpABaseline(t *testing.T, block string) {
	const sample = "-- shop_%s.go --\npackage shop\n\nfunc %[1]s() { go println() }\n"
	dir := ruletest.NewModule(t, fmt.Sprintf(sample, "linux")+fmt.Sprintf(sample, "windows"))
	assert.Contains(t, shell(t, dir, "export GOOS=linux\n"+block), "wrote 2 entries")
}

func isTheUsage(t *testing.T, block string) {
	help, _ := run(t, ".", 0, "poolvet", "-help")
	assert.Contains(t, unindented(help), unindented(block))
}

func vets(t *testing.T, block string) {
	assert.Contains(t, shell(t, ruletest.NewModule(t, shop), block), shopFinding)
}

func silences(t *testing.T, block string) {
	const around = `-- shop.go --
package shop

type shard interface{ serve() }

func Run(ctx any, watchSignals func(any), shards []shard) {
%s}
`
	run(t, ruletest.NewModule(t, fmt.Sprintf(around, block)), 0, "poolvet")
	_, summary := run(t, ruletest.NewModule(t, fmt.Sprintf(around, strings.ReplaceAll(block, "poolvet:", ""))), 1, "poolvet")
	assert.Contains(t, summary, "1 rawgo, 1 fanout")
}

func fixes(t *testing.T, block string) {
	const sample = `-- shop.go --
package shop

type group interface { Add(int); Done(); Wait() }

func Run(wg group, fails func() bool) {
	wg.Add(1)
	go func() {
		if fails() {
			return
		}
		wg.Done()
	}()
	wg.Wait()
}
-- .golangci.yml --
`
	for _, command := range commands(block) {
		t.Run(command, func(t *testing.T) {
			if flags, ok := strings.CutPrefix(command, "golangci-lint"); ok {
				command = golangciBinary(t) + flags
			}
			dir := ruletest.NewModule(t, sample+fmt.Sprintf(golangciConfig, "{}"))
			assert.Contains(t, shell(t, dir, command)+read(t, dir, "shop.go"), "defer wg.Done()")
		})
	}
}

// isAFix finds the old side of a diff in a sample, and the new side in what -fix makes of that.
func isAFix(t *testing.T, block string) {
	side := func(own, other string) string {
		without := regexp.MustCompile(`(?m)^\`+other+`.*\n`).ReplaceAllString(block, "")
		return unindented(regexp.MustCompile(`(?m)^\`+own).ReplaceAllString(without, ""))
	}
	before := read(t, "testdata", "docs", "orders.go")
	assert.Contains(t, unindented(before), side("-", "+"))
	dir := ruletest.NewModule(t, "-- orders.go --\n"+before)
	run(t, dir, 1, "poolvet", "-fix")
	assert.Contains(t, unindented(read(t, dir, "orders.go")), side("+", "-"))
}

func isTheJSON(t *testing.T, block string) {
	stdout, _ := run(t, ruletest.NewModule(t, `-- report/build.go --
package report

type Builder struct{}

func (*Builder) Run(accounts []int, load func(int)) {
	for _, account := range accounts {
		go load(account)
	}
}
`), 1, "poolvet", "-format=json")
	assert.Equal(t, block, stdout)
}

// isInTheInventory finds each item in the output that the inventory's script expects.
func isInTheInventory(t *testing.T, block string) {
	for _, item := range regexp.MustCompile(`(?m)^\S.*|^  \S.*\n.*`).FindAllString(block, -1) {
		assert.Contains(t, read(t, "testdata", "inventory.txtar"), "\n"+item+"\n")
	}
}

func areSettings(t *testing.T, block string) {
	stdout, _ := run(t, ruletest.NewModule(t, shop+"-- .poolvet.yml --\n"+block), 1, "poolvet")
	assert.Contains(t, stdout, shopFinding)
}

func unindented(text string) string {
	return regexp.MustCompile(`(?m)^[ \t]+`).ReplaceAllString(text, "")
}
