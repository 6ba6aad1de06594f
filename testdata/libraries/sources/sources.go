// Package sources has the callbacks that the standard library and cron run again and again.
package sources

import (
	"fmt"
	"io/fs"
	"net/http"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/poolvet/poolvet/poolkit"
	cronv1 "github.com/robfig/cron"
	"github.com/robfig/cron/v3"
	"golang.org/x/sync/errgroup"
)

func audit(string)       {}
func index(string) error { return nil }

func Handler(w http.ResponseWriter, r *http.Request) {
	go audit(r.URL.Path) // want `unboundedgo: one goroutine per request to Handler`
}

func Routes(mux *http.ServeMux, pool *poolkit.Pool) {
	mux.HandleFunc("/raw", func(_ http.ResponseWriter, r *http.Request) {
		go audit(r.URL.Path) // want `unboundedgo: one goroutine per request`
	})
	mux.HandleFunc("/pooled", func(w http.ResponseWriter, r *http.Request) {
		if pool.Go(func() { audit(r.URL.Path) }) != nil {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	})
}

func Walk(root string, files fs.FS) {
	var wg sync.WaitGroup
	defer wg.Wait()
	filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		wg.Go(func() { audit(path) }) // want `fanout: one goroutine per file from filepath.WalkDir`
		return err
	})
	fs.WalkDir(files, ".", func(path string, _ fs.DirEntry, err error) error {
		wg.Go(func() { audit(path) }) // want `fanout: one goroutine per file from fs.WalkDir`
		return err
	})
}

func WalkInGroups(root string) {
	var open, limited errgroup.Group // want `unboundedpool: open has no limit, and gets one goroutine per file`
	limited.SetLimit(8)
	filepath.Walk(root, func(path string, _ fs.FileInfo, err error) error {
		open.Go(func() error { return index(path) })
		limited.Go(func() error { return index(path) })
		return err
	})
	open.Wait()
	limited.Wait()
}

type report struct{}

func (report) Run() { audit("report") }

func Overlapping() {
	c := cron.New(cron.WithSeconds())
	c.AddFunc("@every 1s", func() { audit("sweep") }) // want `unboundedgo: .*a run starts whether or not the last has ended`
	c.AddJob("@every 1s", report{})                   // want `unboundedgo`
	c.AddJob("@every 1s", cron.NewChain(cron.SkipIfStillRunning(cron.DefaultLogger)).Then(report{}))
	c.Start()
}

func Delayed() {
	c := cron.New(cron.WithChain(cron.DelayIfStillRunning(cron.DefaultLogger)))
	c.AddFunc("@every 1s", func() { audit("sweep") }) // want `unboundedgo`
	c.Start()
}

func Skipping() {
	c := cron.New(cron.WithChain(cron.SkipIfStillRunning(cron.DefaultLogger), cron.Recover(cron.DefaultLogger)))
	c.AddFunc("@every 1s", func() { audit("sweep") })
	c.Start()
}

func ConfiguredElsewhere(c *cron.Cron, options ...cron.Option) {
	c.AddFunc("@every 1s", func() { audit("sweep") })
	cron.New(options...).AddFunc("@every 1s", func() { audit("sweep") })
}

func CronV1() {
	c := cronv1.New()
	c.AddFunc("@every 1s", func() { audit("sweep") }) // want `unboundedgo`
	var running atomic.Bool
	c.AddFunc("@every 1s", func() {
		if running.CompareAndSwap(false, true) {
			defer running.Store(false)
			audit("sweep")
		}
	})
	c.Start()
}

func Seldom() {
	c := cron.New()
	c.AddFunc("@daily", func() { audit("report") })
	c.AddFunc("@every 6h", func() { audit("report") })
	c.AddFunc("CRON_TZ=Asia/Tokyo 30 4 * * *", func() { audit("report") })
	c.AddFunc("*/5 * * * *", func() { audit("report") }) // want `unboundedgo`
	c.AddFunc("*/15 * * * *", func() { audit("report") })
	c.AddFunc(fmt.Sprintf("0 */%d * * *", 2), func() { audit("report") })
	c.AddFunc(fmt.Sprintf("@every 12h%ds", 7), func() { audit("report") })
}
