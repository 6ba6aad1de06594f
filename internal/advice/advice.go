// Package advice words what the rules on growth have in common: what grows, what
// drives it, and what to do.
package advice

import (
	"fmt"
	"strings"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/model"
)

// Growth describes a start that is repeated with no limit, and its remedy.
func Growth(s *model.Start) string {
	remedy := flaws[s.Flaw.Kind].remedy
	isBatch := s.Flaw.Kind == model.PerKey && s.Repeat.Unit == model.Element && !s.IsLasting() // which must not be refused
	if remedy == "" || s.Repeat.Unit == model.Recursion || isBatch {
		remedy = remedyFor(s)
	}
	return Cause(s) + "; " + remedy
}

// GroupGrowth describes a group with no limit that is fed repeatedly, and its remedy.
func GroupGrowth(group *model.Pool) string {
	feeder, remedy := group.Feeder, "set one before the first task"
	switch {
	case feeder.Repeat.Unit == model.Recursion:
		remedy = remedyFor(feeder)
	case group.Row.Package == "golang.org/x/sync/errgroup":
		remedy = "call its SetLimit before the first task"
	}
	growth := Rate(feeder)
	if feeder.Flaw.Kind == model.TakenInside { // else the reader sees a semaphore, and takes the finding for wrong
		growth = Cause(feeder)
	}
	return fmt.Sprintf("%s has no limit, and gets %s; %s", group.Name, growth, remedy)
}

// Cause says what repeats s, and why nothing holds it.
func Cause(s *model.Start) string {
	if flaw, ok := flaws[s.Flaw.Kind]; ok {
		return Rate(s) + Route(s) + ": " + strings.ReplaceAll(flaw.problem, "NAME", s.Flaw.Name)
	}
	return Rate(s) + Route(s) + ", with no limit"
}

// Rate says how many goroutines s starts for what.
func Rate(s *model.Start) string {
	switch each := s.Each(); each.Frequency {
	case model.Fixed, model.PerElement:
		return "more goroutines per " + s.Repeat.String()
	default:
		return "one goroutine per " + s.Repeat.String()
	}
}

// Route gives the chain of calls from s to the start itself, or "" if s is that.
func Route(s *model.Start) string {
	calls, where := s.Chain()
	if calls == nil {
		return ""
	}
	return fmt.Sprintf(" (%s, which starts it at %s)", strings.Join(calls, " calls "), where)
}

// remedyFor fits the source: long-lived work must never queue, a batch must never
// be refused, and a caller that does not wait must not be made to.
func remedyFor(s *model.Start) string {
	switch r := s.Repeat; {
	case r.Unit == model.Connection:
		return "run connections on a poolkit.Dedicated pool, and close those it refuses"
	case r.Unit == model.Signal && s.IsLasting():
		return "stop the last one before the next starts, as a poolkit.Start routine's Stop does"
	case r.Unit == model.Tick:
		return "use a poolkit.Scheduler, whose runs never overlap, or skip the tick while the last run is under way"
	case r.Unit == model.Recursion:
		return "a blocking limit can deadlock tasks that wait for each other, so nest poolkit.ForEach with the task's context, or recurse inline when no slot is free"
	case r.Unit == model.Request:
		return "submit it to a shared poolkit pool, and shed the load that it refuses"
	case r.Frequency == model.PerElement && s.Outlives && s.IsLasting():
		return "they are long-lived, so run them on a poolkit.Dedicated pool, and handle those it refuses"
	case r.Frequency == model.PerElement && s.Outlives:
		return "submit them to a shared poolkit pool, or use poolkit.ForEach if the caller may wait for them"
	case r.Frequency == model.PerElement:
		return "use poolkit.ForEach, or an errgroup with SetLimit"
	}
	return "submit it to a poolkit pool, or take a semaphore before starting it"
}

var flaws = map[model.FlawKind]struct{ problem, remedy string }{
	model.TakenInside: {
		"NAME is taken inside the goroutine, so it limits the work but not the goroutines", "take it before the go statement",
	},
	model.ReleasedEarly: {
		"NAME is given back while the goroutine still has work to do", "give it back when the goroutine ends",
	},
	model.ReleasedByStarter: {
		"NAME is given back by the code that starts the goroutine, not by the goroutine", "give it back when the goroutine ends",
	},
	model.FreedElsewhere: {
		"a place in NAME can be freed while its goroutine still runs", "free it only when the goroutine ends",
	},
	model.TakenOnSomePaths: {"NAME is not taken on every path to the start", "start nothing without it"},
	model.ResultIgnored:    {"the goroutine starts even when NAME refuses", "start it only on success"},
	model.SizedByInput:     {"NAME is as large as the input, so it never holds anything back", "give it a fixed size"},
	model.HasNoLimit:       {"NAME is made with a size that means no limit", "give it a size of at least 1"},
	model.MadeAnew:         {"NAME is made anew each time, so the limits add up", "share one limiter, or wait for the goroutines"},
	model.OnlyCounts:       {"NAME is counted and compared, but the goroutine starts either way", "skip the start, or wait, when it is over the limit"},
	model.PerKey:           {"NAME is a limit for each key, and nothing limits the keys", "cap their number, or run them on a poolkit.Dedicated pool and handle those it refuses"},
	model.RateOnly:         {"NAME limits how fast they start, not how many are alive", ""},
	model.WaitsAfter:       {"waiting for NAME afterwards joins them but does not limit them", ""},
	model.Parked: {
		"each waits to send on NAME, so the goroutines are a queue with no bound",
		"send directly to a buffered channel and refuse when it is full, as a blocking send can deadlock a worker that feeds itself",
	},
	model.Abandoned: {
		"the wait for it can time out and leave it running", "hold a slot until the goroutine really ends, or give it a context that stops it",
	},
	model.WaitSkipped: {"a request can ask not to wait for it", ""},
	model.Stranded:    {"NAME has no buffer and may never be read, so the goroutine can wait on it for good", "give it a buffer for each sender"},
	model.Overlapping: {"a run starts whether or not the last has ended", "wrap the job in cron.SkipIfStillRunning, or use a poolkit.Scheduler"},
}

// Oversize says why a number of workers is a limit in name only, or returns "".
func Oversize(subject string, size model.Size, most int64) string {
	switch size.Excess {
	case model.Huge:
		return fmt.Sprintf("%s allows %s goroutines, which is above %d and no real limit; size it for the work, such as twice the processors",
			subject, code.Text(size.Expr), most)
	case model.InputSized:
		return fmt.Sprintf("the limit of %s grows with %s, so there is a goroutine for each element; use a fixed number, or cap it with min",
			subject, code.Text(size.Input))
	default:
		return ""
	}
}

// Unset describes settings that leave a limit off, and the remedy.
func Unset(limit model.UnsetLimit) string {
	return fmt.Sprintf("%s gets zero for %s, which switches that limit off (%s); set it", limit.Owner, limit.Name, limit.Where)
}
