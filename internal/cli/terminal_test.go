package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestProgressShowsOnlyOnLongRuns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var terminal strings.Builder
		meter := newProgress(&terminal)
		meter.show(1, 9)
		meter.clear()
		assert.Empty(t, terminal.String())

		time.Sleep(time.Second)
		meter.show(2, 9)
		meter.show(3, 9)
		meter.clear()
		const line = "poolvet: 2 of 9 packages"
		assert.Equal(t, "\r"+line+"\r"+strings.Repeat(" ", len(line))+"\r", terminal.String())
	})
}
