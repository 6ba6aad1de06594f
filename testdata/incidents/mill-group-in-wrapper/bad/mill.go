// Package mill grinds the grain that is delivered.
package mill

import (
	"errors"

	"example.com/incidents/mill-group-in-wrapper/bad/crew"
)

// Runner runs tasks in the background.
type Runner interface{ Run(task func() error) }

// Work grinds deliveries until poll fails.
func Work(poll func() ([]string, error), grind func(string) error) error {
	hands := crew.New()
	err := feed(hands, poll, grind)
	return errors.Join(err, hands.Finish())
}

func feed(r Runner, poll func() ([]string, error), grind func(string) error) error {
	for {
		sacks, err := poll()
		if err != nil {
			return err
		}
		for _, sack := range sacks {
			r.Run(func() error { return grind(sack) })
		}
	}
}
