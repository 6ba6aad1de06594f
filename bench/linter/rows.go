package main

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/internal/project"
)

// A line is one line of the table.
type line struct{ name, own, beside, ratio, target, met string }

// The model row comes last. It runs in this process, whose peak memory Linux
// would charge to every later child.
var rowOrder = []string{"empty", "hosts", "rerun", "stock", "edit", "scale", "model"}

var rows = map[string]func(*bench) ([]line, error){
	"empty": func(b *bench) ([]line, error) {
		return race("Empty caches", "poolvet", b.peers, 15, b.onEmptyCaches)
	},
	"rerun": func(b *bench) ([]line, error) { return race("Unchanged tree", "poolvet", b.peers, 0, b.rerun) },
	"edit":  (*bench).editRow,
	"stock": (*bench).stockRow,
	"model": (*bench).modelRow,
	"hosts": (*bench).hostsRow,
	"scale": (*bench).scaleRow,
}

func verdict(met bool) string {
	if met {
		return "yes"
	}
	return "**no**"
}

// race compares a tool with the fastest of its rivals. A target of 0 means none.
func race(name, own string, rivals []string, target float64, measure func(tool string) (cost, error)) ([]line, error) {
	ownCost, err := measure(own)
	if err != nil {
		return nil, err
	}
	var beside []string
	speedup := math.Inf(1)
	for _, rival := range rivals {
		spent, err := measure(rival)
		if err != nil {
			return nil, err
		}
		beside = append(beside, fmt.Sprintf("%s: %s", tools[rival].title, spent))
		speedup = min(speedup, spent.time.Seconds()/ownCost.time.Seconds())
	}
	l := line{name: name, own: ownCost.String(), beside: strings.Join(beside, "; "), ratio: fmt.Sprintf("%.2f× the speed", speedup)}
	if target > 0 {
		l.target, l.met = fmt.Sprintf("%g×", target), verdict(speedup >= target)
	}
	return []line{l}, nil
}

func unchanged() error { return nil }

func (b *bench) rerun(tool string) (cost, error) {
	return b.onWarmCaches(tool, b.program.patterns, unchanged)
}

func (b *bench) editRow() ([]line, error) {
	edit := func() error {
		b.edits++
		return b.program.edit(b.edits)
	}
	name := fmt.Sprintf("After an edit to `%s`", b.program.hub.ImportPath)
	return race(name, "poolvet", b.peers, 2, func(tool string) (cost, error) { return b.onWarmCaches(tool, b.program.patterns, edit) })
}

func (b *bench) stockRow() ([]line, error) {
	costs := map[string]cost{}
	lines, err := race("Own loader and stock driver: time", "poolvet", []string{"stock"}, 2, func(tool string) (spent cost, err error) {
		costs[tool], err = b.rerun(tool)
		return costs[tool], err
	})
	if err != nil {
		return nil, err
	}
	share := float64(costs["poolvet"].bytes) / float64(costs["stock"].bytes)
	return append(lines, line{
		"Own loader and stock driver: memory", lines[0].own, lines[0].beside,
		fmt.Sprintf("%.0f%% of the memory", 100*share), "33%", verdict(share <= 1.0/3),
	}), nil
}

func (b *bench) hostsRow() (lines []line, err error) {
	for _, host := range []struct{ name, own, rival string }{
		{"As a go vet tool, empty caches", "vettool", "vet"},
		{"As a plugin, empty caches", "plugin", "golangci"},
	} {
		if slices.Contains(b.peers, host.rival) {
			raced, err := race(host.name, host.own, []string{host.rival}, 1, b.onEmptyCaches)
			if err != nil {
				return nil, err
			}
			lines = append(lines, raced...)
		}
	}
	return lines, nil
}

func (b *bench) scaleRow() ([]line, error) {
	const name, times = "Ten copies of the module's code, beside one", 10
	if b.program.inGoroot {
		return []line{{name: name, own: "not measured: the Go distribution cannot be multiplied"}}, nil
	}
	copies := filepath.Join(project.ModuleRoot(b.program.dir), "benchcopies")
	defer func() { _ = os.RemoveAll(copies) }() // at worst, it goes with the scratch folder
	_, err := b.onEmptyCaches("poolvet")
	if err := cmp.Or(err, multiply(copies, times)); err != nil {
		return nil, err
	}
	one, err := b.onWarmCaches("poolvet", []string{filepath.Join(copies, "c0", "...")}, unchanged)
	if err != nil {
		return nil, err
	}
	ten, err := b.onWarmCaches("poolvet", []string{filepath.Join(copies, "...")}, unchanged)
	time, memory := ten.time.Seconds()/one.time.Seconds(), float64(ten.bytes)/float64(one.bytes)
	return []line{{
		name, ten.String(), one.String(),
		fmt.Sprintf("%.1f× the time, %.1f× the memory", time, memory), "10×", verdict(max(time, memory) <= times),
	}}, err
}
