// Package mail implements notify.Notifier with a type that it does not export.
package mail

import "example.com/rules/across/notify"

type mailer struct{ send func(string) }

func New(send func(string)) notify.Notifier { return mailer{send} }

func (m mailer) Notify(text string) {
	go m.send(text) // want `rawgo`
}
