// Race calls one fixture, with zero arguments, from a number of goroutines.
package main

import (
	"log"
	"os"
	"reflect"
	"strconv"
	"sync"
)

// The test adds a file that fills cases.
var cases = map[string]any{}

func main() {
	fixture := reflect.ValueOf(cases[os.Args[1]])
	callers, err := strconv.Atoi(os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	var args []reflect.Value
	for param := range fixture.Type().Ins() {
		args = append(args, reflect.Zero(param))
	}
	// A first call fills reflect's caches, whose locks would order the callers.
	reflect.MakeFunc(fixture.Type(), func([]reflect.Value) (results []reflect.Value) {
		for result := range fixture.Type().Outs() {
			results = append(results, reflect.Zero(result))
		}
		return results
	}).Call(args)
	var wg sync.WaitGroup
	for range callers {
		wg.Go(func() { fixture.Call(args) })
	}
	wg.Wait()
}
