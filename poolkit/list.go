package poolkit

import "iter"

// A list is a doubly linked list whose members embed their own link, so joining
// and leaving it allocate nothing. The zero value is empty.
type list[T any] struct {
	first, last *link[T]
	len         int
}

type link[T any] struct {
	prev, next *link[T]
	owner      *T // nil unless listed
}

func (l *link[T]) listed() bool { return l.owner != nil }

// front returns the first member, or nil.
func (l *list[T]) front() *T {
	if l.first == nil {
		return nil
	}
	return l.first.owner
}

func (l *list[T]) all() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for n := l.first; n != nil && yield(n.owner); n = n.next {
		}
	}
}

func (l *list[T]) pushBack(n *link[T], owner *T) {
	*n = link[T]{prev: l.last, owner: owner}
	if l.last == nil {
		l.first = n
	} else {
		l.last.next = n
	}
	l.last = n
	l.len++
}

// remove does nothing if n is not listed.
func (l *list[T]) remove(n *link[T]) {
	if !n.listed() {
		return
	}
	if n.prev == nil {
		l.first = n.next
	} else {
		n.prev.next = n.next
	}
	if n.next == nil {
		l.last = n.prev
	} else {
		n.next.prev = n.prev
	}
	*n = link[T]{}
	l.len--
}

// shift removes and returns the first element, and keeps no reference to it.
func shift[T any](s *[]T) T {
	first := (*s)[0]
	clear((*s)[:1])
	*s = (*s)[1:]
	return first
}
