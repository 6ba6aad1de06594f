package pooldeadlock

import "golang.org/x/sync/errgroup"

type Link struct{ next *Link }

// follow waits only in the call that made the group.
func follow(link *Link, group *errgroup.Group) error {
	isRoot := group == nil
	if isRoot {
		group = new(errgroup.Group)
	}
	if link != nil {
		group.Go(func() error { return follow(link.next, group) }) // want `rawgo`
	}
	if isRoot {
		return group.Wait()
	}
	return nil
}

func followAndWait(link *Link, group *errgroup.Group) error {
	if group == nil {
		group = new(errgroup.Group)
	}
	if link != nil {
		group.Go(func() error { return followAndWait(link.next, group) }) // want `rawgo`
	}
	return group.Wait() // want `waits for all its tasks`
}

func finish(group *errgroup.Group) {
	if group != nil {
		group.Wait() // want `waits for all its tasks`
	}
}

func finishesItself() {
	group := new(errgroup.Group)
	group.Go(func() error { // want `rawgo`
		finish(group)
		return nil
	})
}
