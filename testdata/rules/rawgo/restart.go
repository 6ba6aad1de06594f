package rawgo

import "net"

var closing func() bool

func follow(dial func() (net.Conn, error), failed chan error) {
	conn, err := dial()
	for err == nil {
		_, err = conn.Read(nil)
	}
	if !closing() {
		failed <- err
	}
}

func RestartsWhenItFails(dial func() (net.Conn, error), stop <-chan struct{}) {
	failed := make(chan error)
	go follow(dial, failed) // want `rawgo`
	go func() {             // want `rawgo`
		for {
			select {
			case <-failed:
				go follow(dial, failed) // want `rawgo`
			case <-stop:
				return
			}
		}
	}()
}

func RestartsWhenOthersFail(dial func() (net.Conn, error), probe net.Conn) {
	failed := make(chan error)
	go func() { // want `rawgo`
		for {
			_, err := probe.Read(nil)
			failed <- err
		}
	}()
	for {
		<-failed
		go follow(dial, failed) // want `unboundedgo`
	}
}

func report(done chan<- error, err error) {
	if !closing() {
		done <- err
	}
}

func attempt(work func() error, done chan<- error) { report(done, work()) }

func RestartsWhenCalleesHelperReports(work func() error) {
	done := make(chan error, 1)
	go attempt(work, done) // want `rawgo`
	for {
		<-done
		go attempt(work, done) // want `rawgo`
	}
}
