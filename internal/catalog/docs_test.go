package catalog_test

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/internal/catalog"
)

var update = flag.Bool("update", false, "rewrite docs/libraries.md from the catalog")

const regenerate = "go test ./internal/catalog -run TestLibraryPage -update"

func TestLibraryPage(t *testing.T) {
	const file = "../../docs/libraries.md"
	var page strings.Builder
	page.WriteString(introduction)
	for _, library := range catalog.Libraries {
		writeLibrary(t, &page, library)
	}
	if *update {
		require.NoError(t, os.WriteFile(file, []byte(page.String()), 0o644))
	}
	got, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.Equal(t, page.String(), string(got), "docs/libraries.md is stale; run: "+regenerate)
}

const introduction = "<!-- Generated from internal/catalog by: " + regenerate + ` -->

# Libraries

poolvet does not read the bodies of dependencies. It knows them by this catalog, and matches calls by type, however they
are imported, embedded or chained. To add your own, see [the settings](settings.md).

A size of zero means something else in each library. Where a table does not say what, the library picks a small default.
Tests compare each row with the version shown, unless it is marked as untested. ` + "`*.Name`" + ` is a method of any type.
The old versions under test are pond v2.5.0 and ants v2.3.1; what is said of conc v0.1.0 is read from its source.
`

func writeLibrary(t *testing.T, page *strings.Builder, library catalog.Library) {
	fmt.Fprintf(page, "\n## %s\n\n", library.Name)
	if library.Untested != "" {
		fmt.Fprintf(page, "Version: %s, untested. %s\n", library.Version, library.Untested)
	} else {
		fmt.Fprintf(page, "Version: %s.\n", library.Version)
	}
	rows := slices.SortedStableFunc(slices.Values(library.Rows), func(a, b catalog.Row) int {
		return cmp.Or(cmp.Compare(a.Package, b.Package), cmp.Compare(a.Role, b.Role), cmp.Compare(describe(a), describe(b)), cmp.Compare(a.Type, b.Type))
	})
	var names []string
	for i, row := range rows {
		require.Contains(t, roles, row.Role, "the role of %s has no words", row.Name)
		if i == 0 || row.Package != rows[i-1].Package {
			fmt.Fprintf(page, "\n| `%s` | What it does |\n|---|---|\n", row.Package)
		}
		names = append(names, "`"+strings.TrimPrefix(row.Type+"."+row.Name, ".")+"`")
		if i+1 == len(rows) || rows[i+1].Package != row.Package || describe(rows[i+1]) != describe(row) {
			fmt.Fprintf(page, "| %s | %s |\n", strings.Join(names, ", "), describe(row))
			names = nil
		}
	}
}

func describe(row catalog.Row) string {
	parts := []string{roles[row.Role]}
	switch {
	case row.Is(catalog.ZeroValue):
		parts[0] = "Is a pool, ready as a zero value"
	case row.Event != "":
		parts[0] += " for each " + row.Event
	case row.Repeat == catalog.EachElement:
		parts[0] += " for each element"
	case row.Repeat == catalog.OnlyOnce:
		parts[0] += " only once"
	case row.Role == catalog.Option && row.Traits == 0:
		parts = append(parts, "sets the number of workers")
	}
	for _, trait := range traits {
		if row.Is(trait.Trait) {
			parts = append(parts, trait.words)
		}
	}
	switch {
	case row.Is(catalog.Group), row.Zero == catalog.Bounded && row.Negative == catalog.Bounded:
	case row.Zero == row.Negative:
		parts = append(parts, "a size below 1 "+meanings[row.Zero])
	case row.Zero == catalog.Bounded:
		parts = append(parts, "a negative size "+meanings[row.Negative])
	default:
		parts = append(parts, "a size of 0 "+meanings[row.Zero]+", and a negative one "+meanings[row.Negative])
	}
	if row.RefusalFields != "" {
		parts = append(parts, "`"+strings.ReplaceAll(row.RefusalFields, " ", "` or `")+"` makes a full pool refuse")
	}
	if row.Since != "" && row.Is(catalog.Group) {
		parts = append(parts, "in versions without `"+row.Since+"` it has a limit by default")
	} else if row.Since != "" {
		parts = append(parts, "in versions without `"+row.Since+"`, a size below 1 "+meanings[row.Before])
	}
	return strings.Join(parts, "; ")
}

var roles = map[catalog.Role]string{
	catalog.Inert: "Starts nothing that can grow", catalog.Launch: "Starts a goroutine",
	catalog.LaunchEach: "Starts a goroutine for each element, and waits", catalog.Batch: "Runs a batch on a number of workers, and waits",
	catalog.NewPool: "Makes a pool", catalog.Submit: "Submits a task", catalog.SetLimit: "Sets the number of workers",
	catalog.Option: "Is an option", catalog.Derive: "Returns a view of its pool", catalog.Wait: "Waits for all tasks",
	catalog.Stop: "Stops it", catalog.Done: "Marks a task as done", catalog.Await: "Waits for a task or a group",
	catalog.NewLimiter: "Makes a limiter", catalog.Acquire: "Takes a token", catalog.Release: "Gives a token back",
	catalog.Pace: "Limits a rate, and so no number of goroutines", catalog.NewQueue: "Makes or sizes a queue",
	catalog.Push: "Adds to a container with no bound", catalog.Pop: "Removes from a container", catalog.Callback: "Calls its function",
	catalog.Handler: "As a parameter, marks a function that runs", catalog.Registrar: "Registers a service, whose methods run",
	catalog.Timer: "Runs its function later", catalog.Label: "Names the goroutine", catalog.LimitConns: "Limits open connections",
	catalog.View: "Returns no more elements than it is given", catalog.Depth: "Returns the queue's length, which the caller can bound",
	catalog.Chunk: "Returns groups of a fixed size", catalog.Prefetch: "Limits the messages that are not yet acknowledged",
	catalog.Deliver: "Delivers messages within that limit, unless it acknowledges them itself", catalog.Ack: "Acknowledges a message",
}

var traits = []struct {
	catalog.Trait
	words string
}{
	{catalog.Group, "has no limit until it is given one"},
	{catalog.NoLimit, "has no limit"},
	{catalog.DefaultPool, "the default pool has no limit"},
	{catalog.EndlessQueue, "by default its queue has no bound"},
	{catalog.NeedsStop, "must be stopped"},
	{catalog.Blocks, "can wait for room"},
	{catalog.Refuses, "can refuse"},
	{catalog.Synchronous, "waits for the task"},
	{catalog.Lends, "can run on the slot of the calling task"},
	{catalog.Approved, "is no `rawgo`"},
	{catalog.Copies, "it is a copy, which later limits do not reach"},
	{catalog.Waits, "waits for running tasks"},
	{catalog.Overlaps, "runs overlap without limit"},
	{catalog.Serial, "keeps runs from overlapping"},
	{catalog.QueueSize, "bounds the queue"},
	{catalog.NonBlocking, "makes a full pool refuse"},
	{catalog.NeedsLimit, "makes the lack of a limit an error"},
	{catalog.Ends, "stops the pool with a context"},
	{catalog.Resizes, "changes a limit that is already set"},
	{catalog.Opaque, "may set anything"},
	{catalog.Nameless, "takes no name"},
	{catalog.Recovers, "recovers panics"},
	{catalog.Crashes, "lets a panic end the process"},
	{catalog.Sequential, "its runs need not overlap"},
}

var meanings = map[catalog.Meaning]string{
	catalog.Bounded: "is a small default", catalog.Unlimited: "is no limit", catalog.Hangs: "hangs",
	catalog.Skips: "skips the work", catalog.Invalid: "is an error or a panic",
}
