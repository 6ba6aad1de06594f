// Package herbarium imports specimen sheets.
package herbarium

import (
	"bufio"
	"fmt"
	"io"
	"log/slog"
	"strconv"
	"strings"

	"github.com/sourcegraph/conc/pool"
)

// Import stores each "number,species" line of r.
func Import(r io.Reader, store func(number int, species string) error) error {
	p := pool.New().WithMaxGoroutines(6) // fault: poolleak
	sc := bufio.NewScanner(r)
	for line := 1; sc.Scan(); line++ {
		field, species, ok := strings.Cut(sc.Text(), ",")
		if !ok {
			slog.Debug("line skipped", "line", line)
			continue
		}
		number, err := strconv.Atoi(field)
		if err != nil {
			return fmt.Errorf("line %d: %w", line, err)
		}
		p.Go(func() {
			if err := store(number, species); err != nil {
				slog.Error("sheet not stored", "number", number, "err", err)
			}
		})
	}
	p.Wait()
	return sc.Err()
}
