package lostreject

import "golang.org/x/sync/errgroup"

type Cache struct{ refreshing, saving errgroup.Group }

func NewCache() *Cache {
	c := &Cache{}
	c.refreshing.SetLimit(1)
	c.saving.SetLimit(1)
	return c
}

func (c *Cache) refresh() error { return nil }

func (c *Cache) RefreshUnlessUnderWay() { c.refreshing.TryGo(c.refresh) }

func (c *Cache) Save(key string, save func(string) error) {
	c.saving.TryGo(func() error { return save(key) }) // want `lostreject`
}
