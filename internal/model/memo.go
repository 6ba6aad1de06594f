package model

// A memo keeps answers that many starts ask for, and that take a walk over all uses of a variable or a whole function.
type memo[K comparable, V any] map[K]V

// of returns the answer for key. One that is asked for again while it is being worked out is the zero value.
func (m *memo[K, V]) of(key K, work func() V) V {
	answer, known := (*m)[key]
	if !known {
		if *m == nil {
			*m = memo[K, V]{}
		}
		(*m)[key] = answer
		answer = work()
		(*m)[key] = answer
	}
	return answer
}
