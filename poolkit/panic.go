package poolkit

import (
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
)

// A PanicError reports a panic or a call of [runtime.Goexit] in a task or hook.
type PanicError struct {
	Pool   string
	Worker string
	Value  any    // what was passed to panic; nil for Goexit
	Stack  []byte // where it happened
}

// Error includes the stack, so that it is not lost when the error is logged.
func (e *PanicError) Error() string {
	return fmt.Sprintf("poolkit: pool %q: worker %s: %s\n\n%s", e.Pool, e.Worker, e.summary(), e.Stack)
}

// Unwrap returns Value if that is an error.
func (e *PanicError) Unwrap() error {
	err, _ := e.Value.(error)
	return err
}

func (e *PanicError) summary() string {
	if e.Value == nil {
		return "runtime.Goexit was called"
	}
	return fmt.Sprint("panic: ", e.Value)
}

// capture describes a recovered panic, or a Goexit if value is nil. It must be
// called from the deferred function, while the stack is still there.
func (p *Pool) capture(worker string, value any) *PanicError {
	failure := &PanicError{Pool: p.config.Name, Worker: worker, Value: value, Stack: debug.Stack()}
	if value != nil && p.config.CrashOnPanic {
		// Panicking here would first run this goroutine's deferred calls, which
		// complete the future and might recover.
		//poolvet:ignore rawgo it ends the process
		go panic(failure)
		select {}
	}
	p.panicked.Add(1)
	return failure
}

// protect calls a hook, and then failed if the hook panics or calls Goexit.
func (p *Pool) protect(worker string, hook func(), failed func(*PanicError)) {
	onFailure(hook, func(value any) { failed(p.capture(worker, value)) })
}

// onFailure calls f, and then failed if f does not return. value is what f
// panicked with, or nil for Goexit.
func onFailure(f func(), failed func(value any)) {
	returned := false
	defer func() {
		if !returned {
			failed(recover())
		}
	}()
	f()
	returned = true
}

// reportUncaught reports err if it is a panic that nothing else will report.
func (p *Pool) reportUncaught(err error) {
	var failure *PanicError
	if errors.As(err, &failure) {
		p.reportPanic(failure)
	}
}

func (p *Pool) reportPanic(failure *PanicError) {
	if p.config.OnPanic == nil {
		p.logPanic(failure)
		return
	}
	p.protect(failure.Worker, func() { p.config.OnPanic(failure) }, func(inHook *PanicError) {
		p.logPanic(failure)
		p.logPanic(inHook)
	})
}

func (p *Pool) logPanic(failure *PanicError) {
	p.logger().Error("poolkit: "+failure.summary(), workerLabel, failure.Worker, "stack", string(failure.Stack))
}

func (p *Pool) logger() *slog.Logger {
	logger := p.config.Logger
	if logger == nil {
		logger = slog.Default()
	}
	return logger.With(poolLabel, p.config.Name)
}
