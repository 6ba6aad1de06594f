package cli

import (
	"flag"
	"slices"

	"github.com/poolvet/poolvet/internal/inventory"
	"github.com/poolvet/poolvet/internal/output"
)

// inventory lists every start, pool and queue. It judges nothing, so it fails only if it cannot check.
func (c *command) inventory(args []string) (int, error) {
	flags := flag.NewFlagSet("inventory", flag.ContinueOnError)
	j := c.newJob(flags)
	j.takesInventory = true
	formatName := flags.String("format", "text", "output `format`: text or json")
	c.fileFlag(flags, &j.settings.Flags.Baseline, "baseline", "mark the findings that are in `file`")
	if err := j.parse(flags, args); err != nil {
		return exitFailed, err
	}
	format, err := output.InventoryFormatNamed(*formatName)
	if err != nil {
		return exitFailed, err
	}
	results, err := j.analyse()
	if err != nil {
		return exitFailed, err
	}
	list := &output.Inventory{Dir: c.dir}
	for _, result := range results {
		list.Items = append(list.Items, result.Inventory...)
	}
	slices.SortFunc(list.Items, inventory.Compare)
	if err := format.Write(c.stdout, list); err != nil {
		return exitFailed, err
	}
	j.say("%s in %s", count(len(list.Items), "start, pool or queue", "starts, pools and queues"), count(len(results), "package", "packages"))
	j.sayUnread(results)
	j.saySkipped(results)
	return exitClean, nil
}
