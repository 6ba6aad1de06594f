package catalog

import (
	"go/types"
	"strings"
)

// A Role is what a call does.
type Role uint8

// The roles. A call's subject is its receiver, or the argument that Row.Subject names.
const (
	Inert      Role = iota + 1 // starts nothing that can grow, whatever its body suggests
	Launch                     // starts a goroutine that runs Task
	LaunchEach                 // starts a goroutine for each element of Items, and waits for them
	Batch                      // runs Task for each element of Items on Limit workers, and waits
	NewPool                    // makes a pool
	Submit                     // hands Task to its subject, a pool
	SetLimit                   // sets the number of workers of its subject
	Option                     // is an argument of NewPool or Batch that configures it
	Derive                     // returns its subject, or a view that shares its workers
	Wait                       // waits for the tasks of its subject
	Stop                       // ends the workers of its subject
	Done                       // marks one task of its subject as finished
	Await                      // waits for the result of one submitted task
	NewLimiter                 // makes a limiter of Limit tokens
	Acquire                    // takes a token from its subject
	Release                    // gives a token back
	Pace                       // limits a rate, and so no number of goroutines
	NewQueue                   // makes a queue of Limit items
	Push                       // adds to its subject, a container with no bound
	Pop                        // removes from its subject
	Callback                   // calls Task on behalf of its caller, as often as Repeat says
	Handler                    // is a type: a function with such a parameter serves one request
	Registrar                  // is a type: a function that takes one and a service has the service's methods serve requests
	Timer                      // runs Task later, in a goroutine of its own
	Label                      // gives the running goroutine a name
	LimitConns                 // returns a listener that accepts at most Limit connections at a time, or accepts within a limit
	View                       // returns the elements of Items, no more of them
	Depth                      // returns how many tasks wait in its subject
	Chunk                      // returns the elements of Items in groups of Limit
	Prefetch                   // lets a broker deliver at most Limit messages that are not yet acknowledged
	Deliver                    // returns a channel of such messages, unless AutoAck is set
	Ack                        // acknowledges one
)

// An Arg is the position of an argument, from 1. Zero means none.
type Arg int

// A Meaning is what a library makes of a limit of zero, or of a negative one.
type Meaning uint8

// The meanings.
const (
	Bounded   Meaning = iota // some small default
	Unlimited                // no limit
	Hangs                    // every submit blocks for good
	Skips                    // returns with no work done
	Invalid                  // an error or a panic
)

// A Repeat says how often a callback runs.
type Repeat uint8

// The repetitions of a callback.
const (
	EachCall    Repeat = iota // once, before the call returns
	OnlyOnce                  // once, however often the call is made
	EachElement               // for each element of a collection
	EachEvent                 // for each request, message or tick
)

// A Trait is a yes-or-no fact about a call.
type Trait uint32

// The traits.
const (
	Group        Trait = 1 << iota // NewPool: has no limit until SetLimit, and is waited for
	ZeroValue                      // NewPool: the row names a type whose zero value is ready for use
	EndlessQueue                   // NewPool: queues without bound, unless an option says otherwise
	NeedsStop                      // NewPool: holds goroutines until it is stopped
	Recovers                       // NewPool, Launch: survives a task's panic
	Configured                     // NewPool: takes a poolkit.Config
	DefaultPool                    // Submit: goes to a shared pool with no limit
	Blocks                         // Submit: waits while the pool is full
	Refuses                        // Submit, Acquire: its last result says if it was refused for load
	Synchronous                    // Submit: returns when the task has run
	Lends                          // Submit, Batch: can run on the slot of the task whose context it gets
	Approved                       // Launch: is the recommended form, so no rawgo
	Copies                         // Derive: later settings of the subject do not reach the result
	Waits                          // Stop: also waits for running tasks
	Concurrent                     // Callback: runs may overlap
	Overlaps                       // Callback: a goroutine for each firing, however many still run
	Serial                         // Option: keeps the runs of a periodic job from overlapping
	QueueSize                      // Option: Limit is the queue's capacity
	NonBlocking                    // Option: a full pool refuses
	NoLimit                        // NewPool, NewQueue, Option: no limit on workers, or on a queue's items
	NeedsLimit                     // Option: when on, makes the lack of a limit an error
	Ends                           // Option: the pool stops with a context
	Recycled                       // Handler: is reused for the next request, so no goroutine ends with it
	Opaque                         // Option: may change anything, out of sight
	Nameless                       // NewQueue: has a twin that takes a name
	Spread                         // LaunchEach: Items are the variadic arguments
	Periodic                       // Callback, Timer: runs on a clock
	Crashes                        // Option: a task's panic ends the process
	Resizes                        // Inert: changes the number of workers of a pool that has a limit
	Sequential                     // Handler: may run for one event at a time
)

// A Row says what one function, method or type does.
type Row struct {
	Package string // import path
	Type    string // the receiver's type; "" for a function or a type, "*" for any
	Name    string
	Role    Role
	Traits  Trait

	Subject  Arg // the pool or container, where that is not the receiver
	Task     Arg // the function that is run
	Items    Arg // the collection
	Limit    Arg // the number of workers, tokens or items; a missing one is zero
	Label    Arg // the name, or a struct with the field Name
	Capacity Arg // the length of a pool's queue
	Pools    Arg // how many pools of Limit workers are made
	AutoAck  Arg // the switch that has messages acknowledged as they arrive
	// LimitField is the field that holds the limit: of the argument Limit, or with none of the receiver.
	LimitField string
	// RefusalFields are the fields of the pool that make it refuse when it is full, with spaces between them.
	RefusalFields string

	Zero, Negative Meaning // of Limit; for a Group, Zero is what it is with none
	// Since is a Name or Type.Method that the package declares exactly from the
	// version on which Zero and Negative hold. Until then, both meant Before.
	Since  string
	Before Meaning

	Repeat Repeat
	Event  string // what a callback or handler runs for: "request", "message"
}

// Is reports whether the row has the trait.
func (r *Row) Is(trait Trait) bool { return r.Traits&trait != 0 }

// Meaning returns what the constant limit n means to the version of the library that pkg is.
func (r *Row) Meaning(n int64, pkg *types.Package) Meaning {
	switch {
	case n > 0:
		return Bounded
	case r.Since != "" && !declares(pkg, r.Since):
		return r.Before
	case n == 0:
		return r.Zero
	}
	return r.Negative
}

func declares(pkg *types.Package, name string) bool {
	name, method, isMethod := strings.Cut(name, ".")
	obj := pkg.Scope().Lookup(name)
	if obj != nil && isMethod {
		obj, _, _ = types.LookupFieldOrMethod(obj.Type(), true, pkg, method)
	}
	return obj != nil
}
