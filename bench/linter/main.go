// Linter measures poolvet beside its peers on one program, and prints a Markdown
// table. It works on a temporary copy, with caches of its own, and needs Linux
// or macOS. From the repository's root:
//
//	go run ./bench/linter [flags] DIRECTORY [packages]
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/internal/settings"
	"github.com/poolvet/poolvet/internal/spell"
)

func main() {
	log.SetFlags(0)
	var rowNames, peerNames settings.List
	flag.Var(&rowNames, "rows", "comma-separated `rows`; the default is all: "+strings.Join(rowOrder, ","))
	flag.Var(&peerNames, "peers", "comma-separated `peers`; the default is all: "+strings.Join(peers, ","))
	runs := flag.Int("runs", 3, "take the median of this many runs, except on empty caches")
	flag.Parse()
	if flag.NArg() == 0 || *runs < 1 {
		log.Fatal("usage: go run ./bench/linter [-rows ROWS] [-peers PEERS] [-runs N] DIRECTORY [packages]")
	}
	chosenRows, rowErr := choose("row", rowNames, rowOrder)
	chosenPeers, peerErr := choose("peer", peerNames, peers)
	if err := errors.Join(rowErr, peerErr); err != nil {
		log.Fatal(err)
	}
	b := &bench{peers: chosenPeers, runs: *runs}
	if err := b.run(os.Stdout, chosenRows, flag.Arg(0), flag.Args()[1:]); err != nil {
		log.Fatal(err)
	}
}

// choose returns the named ones of all, in its order, or all if none is named.
func choose(kind string, names, all []string) ([]string, error) {
	for _, name := range names {
		if !slices.Contains(all, name) {
			return nil, spell.Unknown(kind, name, all)
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(name string) bool { return len(names) > 0 && !slices.Contains(names, name) }), nil
}

// A bench is one series of measurements on one program.
type bench struct {
	peers []string
	runs  int

	scratch string
	program *program
	cold    map[string]cost // by tool; its caches are warm from then on
	edits   int
}

func (b *bench) run(out io.Writer, rowNames []string, dir string, patterns []string) (err error) {
	if b.scratch, err = os.MkdirTemp("", "poolvet-bench-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	b.cold = map[string]cost{}
	if b.program, err = copyProgram(dir, patterns, b.scratch); err != nil {
		return err
	}
	_, _ = fmt.Fprintf(out, "%s; %s, %s/%s, %d CPUs\n\n", b.program, runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	_, _ = fmt.Fprintln(out, "| Case | poolvet | Beside | Ratio | Target | Met |\n|---|---|---|---|---|---|")
	for _, name := range rowNames {
		lines, err := rows[name](b)
		if err != nil {
			return fmt.Errorf("row %s: %w", name, err)
		}
		for _, l := range lines {
			if _, err := fmt.Fprintf(out, "| %s | %s | %s | %s | %s | %s |\n", l.name, l.own, l.beside, l.ratio, l.target, l.met); err != nil {
				return err
			}
		}
	}
	return nil
}
