// Package tram predicts arrivals from the positions that trams report.
package tram

import (
	"io"
	"log/slog"
	"time"

	"example.com/incidents/tram-dispatch-interface/good/feed"
	"example.com/incidents/tram-dispatch-interface/good/safely"
)

// Timetable is where predictions are worked out and shown.
type Timetable interface {
	StopsAhead(line string, metre int) (map[string]int, error)
	Publish(stop, line string, in time.Duration) error
}

type predictor struct {
	table Timetable
}

// Run follows the radio feed until it ends.
func Run(radio io.Reader, table Timetable) error {
	return feed.NewReader(radio, &predictor{table}).Pump()
}

func (p *predictor) Handle(r feed.Report, done func()) {
	safely.Go("predict", func() {
		defer done()
		stops, err := p.table.StopsAhead(r.Line, r.Metre)
		if err != nil {
			slog.Warn("no route", "line", r.Line, "err", err)
			return
		}
		for stop, metres := range stops {
			if err := p.table.Publish(stop, r.Line, time.Duration(metres/5)*time.Second); err != nil {
				slog.Warn("not published", "stop", stop, "err", err)
			}
		}
	})
}
