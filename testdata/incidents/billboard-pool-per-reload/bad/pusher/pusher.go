// Package pusher posts adverts to a screen gateway.
package pusher

import (
	"log/slog"
	"net/http"
	"net/url"
	"sync"
	"time"
)

// Advert is what one screen should show.
type Advert struct{ Screen, Text string }

// Pool is a set of senders for one gateway.
type Pool struct {
	adverts chan Advert
	wg      sync.WaitGroup
}

// Start runs the given number of senders.
func Start(gateway string, senders int) *Pool {
	p := &Pool{adverts: make(chan Advert, 1000)}
	client := &http.Client{Timeout: 10 * time.Second}
	for range senders {
		p.wg.Go(func() {
			for a := range p.adverts {
				resp, err := client.PostForm(gateway, url.Values{"screen": {a.Screen}, "text": {a.Text}})
				if err != nil {
					slog.Warn("advert not sent", "screen", a.Screen, "err", err)
					continue
				}
				resp.Body.Close()
			}
		})
	}
	return p
}

// Offer reports whether there was room for a.
func (p *Pool) Offer(a Advert) bool {
	select {
	case p.adverts <- a:
		return true
	default:
		return false
	}
}

// Stop sends what is queued and ends the senders.
func (p *Pool) Stop() {
	close(p.adverts)
	p.wg.Wait()
}
