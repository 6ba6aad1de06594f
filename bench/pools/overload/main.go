// Overload drives the example service on loopback at ten times its capacity,
// first with its pool and then as its goroutine-per-request twin, and draws the
// memory and goroutines of both.
//
//	overload -service PROGRAM -out PICTURE.png
package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"net/http"
	"os/exec"
	"strings"
	"time"
)

func main() {
	service := flag.String("service", "", "the built example service")
	out := flag.String("out", "overload.png", "the picture to write")
	flag.Parse()
	if *service == "" {
		log.Fatal("-service is required: build poolkit/examples/service and name the program")
	}

	pooled, err := measure("poolkit", *service)
	if err != nil {
		log.Fatal(err)
	}
	twin, err := measure("a goroutine per request", *service, "-twin")
	if err != nil {
		log.Fatal(err)
	}
	if err := drawRuns(*out, twin, pooled); err != nil {
		log.Fatal(err)
	}
}

// measure starts the service on a free loopback port, loads it, and kills it.
func measure(name, program string, args ...string) (*run, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 4*duration)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, append(args, "-addr", "127.0.0.1:0")...)
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	defer func() {
		cancel()
		_ = cmd.Wait() // killed, since the twin would take minutes to catch up
	}()
	url, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil || !strings.HasPrefix(url, "http://127.0.0.1:") {
		return nil, errors.Join(fmt.Errorf("%s did not print a loopback address", program), err)
	}

	r := &run{
		name:   name,
		url:    strings.TrimSpace(url),
		client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: clients + 1}},
		start:  time.Now(),
	}
	if err := r.load(ctx); err != nil {
		return nil, err
	}
	last := len(r.memory) - 1
	fmt.Printf("%s: %d accepted and %d refused in %.1f s; at the end %.0f MB and %.0f goroutines\n",
		name, r.accepted.Load(), r.refused.Load(), r.memory[last].X, r.memory[last].Y, r.goroutines[last].Y)
	return r, nil
}
