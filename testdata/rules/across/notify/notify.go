// Package notify declares an interface that another package implements.
package notify

type Notifier interface{ Notify(string) }
