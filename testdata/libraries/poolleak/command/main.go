// The pools of this command end with its process.
package main

import (
	"bufio"
	"log"
	"os"

	"github.com/poolvet/poolvet/poolkit"
)

func main() {
	pool, _ := poolkit.New(poolkit.IOBound("greet", 64))
	if err := pool.Go(func() { println("ready") }); err != nil {
		log.Fatal(err)
	}
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	pool, err := poolkit.New(poolkit.IOBound("echo", 64))
	if err != nil {
		return err
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		line := lines.Text()
		if err := pool.Go(func() { println(line) }); err != nil {
			return err
		}
	}
	return pool.Close()
}
