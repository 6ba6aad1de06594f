package catalog

// helpers are the libraries that start goroutines or queue work along the way.
var helpers = []Library{
	library("golang.org/x/net", "v0.65.0",
		calls{"LimitListener": {Role: LimitConns, Limit: 2}}.in("golang.org/x/net/netutil"),
		calls{"Conn.AcceptStream": {Role: LimitConns}}.in("golang.org/x/net/quic"),
	),
	library("quic-go", "v0.61.0", quicStreams.in("github.com/quic-go/quic-go"), quicStreams.in("github.com/lucas-clemente/quic-go")).untested("Its rows are read from the source."),
	library("golang.org/x/time", "v0.16.0", calls{
		"Limiter.Wait Limiter.WaitN Limiter.Allow Limiter.AllowN Limiter.Reserve Limiter.ReserveN": {Role: Pace},
	}.in("golang.org/x/time/rate")),
	library("Kubernetes", "v0.38.0",
		calls{
			"ParallelizeUntil": {Role: Batch, Limit: 2, Items: 3, Task: 4, Zero: Skips, Negative: Skips},

			// Equal keys merge, so the size of these queues is not worth a finding.
			"New NewTyped NewDelayingQueue NewTypedDelayingQueue NewRateLimitingQueue NewTypedRateLimitingQueue": {Role: NewQueue, Traits: Nameless},
			"NewWithConfig NewTypedWithConfig NewDelayingQueueWithConfig NewTypedDelayingQueueWithConfig":        {Role: NewQueue, Label: 1},
			"NewRateLimitingQueueWithConfig NewTypedRateLimitingQueueWithConfig NewNamedRateLimitingQueue":       {Role: NewQueue, Label: 2},
			"NewNamed NewNamedDelayingQueue": {Role: NewQueue, Label: 1},
		}.in("k8s.io/client-go/util/workqueue"),
		calls{
			"Group.Start": {Role: Launch, Task: 1},
			"Group.StartWithChannel Group.StartWithContext": {Role: Launch, Task: 2},
			"Group.Wait": {Role: Wait},
			"Until Forever NonSlidingUntil JitterUntil BackoffUntil": {Role: Callback, Task: 1, Repeat: EachEvent, Event: "tick", Traits: Periodic},
			"UntilWithContext NonSlidingUntilWithContext JitterUntilWithContext BackoffUntilWithContext": {
				Role: Callback, Task: 2, Repeat: EachEvent, Event: "tick", Traits: Periodic,
			},
		}.in("k8s.io/apimachinery/pkg/util/wait"),
	),
	library("lo", "v1.53.0",
		calls{
			"Async Async0 Async1 Async2 Async3 Async4 Async5 Async6": {Role: Launch, Task: 1},
			"ForEach Map": {Role: Callback, Task: 2, Items: 1, Repeat: EachElement},
			"Chunk":       {Role: Chunk, Items: 1, Limit: 2},
		}.in("github.com/samber/lo"),
		calls{"Map ForEach Times GroupBy PartitionBy": {Role: LaunchEach, Items: 1, Task: 2}}.in("github.com/samber/lo/parallel"),
	),
	library("go-multierror", "v1.1.1", calls{
		"Group.Go":   {Role: Launch, Task: 1},
		"Group.Wait": {Role: Wait},
	}.in("github.com/hashicorp/go-multierror")),
	library("oklog/run", "v1.2.0", calls{
		"Group.Add": {Role: Launch, Task: 1, Traits: Approved},
		"Group.Run": {Role: Wait},
	}.in("github.com/oklog/run")),
	library("tomb v2", "d5d1b5820637", calls{
		"Tomb.Go":   {Role: Launch, Task: 1},
		"Tomb.Wait": {Role: Wait},
	}.in("gopkg.in/tomb.v2")),
	library("cron v3", "v3.0.1", calls{
		"Cron.AddFunc Cron.AddJob Cron.Schedule": {Role: Callback, Task: 2, Repeat: EachEvent, Event: "tick", Traits: Periodic | Overlaps},
		"SkipIfStillRunning":                     {Role: Option, Traits: Serial},
		"Recover":                                {Role: Option, Traits: Recovers},
	}.in("github.com/robfig/cron/v3")),
	library("cron v1", "v1.2.0", calls{
		"Cron.AddFunc Cron.AddJob Cron.Schedule": {
			Role: Callback, Task: 2, Repeat: EachEvent, Event: "tick", Traits: Periodic | Overlaps | Recovers,
		},
	}.in("github.com/robfig/cron")),
	library("eapache/channels", "v1.1.0", calls{
		"NewInfiniteChannel":                                         {Role: NewQueue, Traits: NoLimit},
		"NewRingChannel NewOverflowingChannel":                       {Role: NewQueue, Limit: 1, Negative: Unlimited},
		"NewBatchingChannel NewSharedBuffer ResizableChannel.Resize": {Role: NewQueue, Limit: 1, Zero: Invalid, Negative: Unlimited},
	}.in("github.com/eapache/channels")),
	library("eapache/queue", "v1.1.0", ring.in("github.com/eapache/queue")),
	library("eapache/queue v2", "4c0c02f29e6d", ring.in("github.com/eapache/queue/v2")).untested("Its rows are read from the source."),
	library("chanx", "v1.2.0", calls{
		"NewUnboundedChan NewUnboundedChanSize": {Role: NewQueue, Traits: NoLimit},
	}.in("github.com/smallnest/chanx")),
}

var ring = calls{"Queue.Add": {Role: Push}, "Queue.Remove": {Role: Pop}}

// A QUIC connection has at most 100 streams of each kind, unless it is configured otherwise.
var quicStreams = calls{"*.AcceptStream *.AcceptUniStream": {Role: LimitConns}}
