// Package inhouse has a launcher that only the settings describe.
package inhouse

type Runner interface {
	Launch(name string, task func())
}
