package catalog

var standard = library("standard library", "go1.27",
	calls{
		"WaitGroup.Go":                  {Role: Launch, Task: 1},
		"WaitGroup.Wait":                {Role: Wait},
		"WaitGroup.Done":                {Role: Done},
		"WaitGroup.Add":                 {Role: Inert},
		"Once.Do":                       {Role: Callback, Task: 1, Repeat: OnlyOnce},
		"OnceFunc OnceValue OnceValues": {Role: Callback, Task: 1, Repeat: OnlyOnce},
		"Map.Range":                     {Role: Callback, Task: 1, Repeat: EachElement, Event: "entry"},
	}.in("sync"),
	calls{"AfterFunc": {Role: Timer, Task: 2, Traits: Periodic}}.in("time"),
	calls{"AfterFunc": {Role: Timer, Task: 2}}.in("context"),
	calls{"Do": {Role: Label, Task: 3}, "SetGoroutineLabels": {Role: Label}}.in("runtime/pprof"),
	calls{
		"ResponseWriter":                 {Role: Handler, Event: "request"},
		"HandleFunc ServeMux.HandleFunc": {Role: Callback, Task: 2, Repeat: EachEvent, Event: "request", Traits: Concurrent},
	}.in("net/http"),
	calls{"Walk WalkDir": {Role: Callback, Task: 2, Repeat: EachElement, Event: "file"}}.in("path/filepath"),
	calls{"WalkDir": {Role: Callback, Task: 3, Repeat: EachElement, Event: "file"}}.in("io/fs"),
	calls{
		"All Backward Values Clone Clip Collect Sorted SortedFunc Compact CompactFunc DeleteFunc": {Role: View, Items: 1},
		"Chunk": {Role: Chunk, Items: 1, Limit: 2},
	}.in("slices"),
	calls{"All Keys Values Clone": {Role: View, Items: 1}}.in("maps"),
	calls{"List.PushBack List.PushFront": {Role: Push}, "List.Remove": {Role: Pop}}.in("container/list"),
	calls{"Push": {Role: Push, Subject: 1}, "Pop": {Role: Pop, Subject: 1}}.in("container/heap"),
)

// PoolkitPath is the import path of the executor that poolvet recommends.
const PoolkitPath = "github.com/poolvet/poolvet/poolkit"

var poolkit = library("poolkit", "this repository", calls{
	"New":                   {Role: NewPool, Traits: Configured | NeedsStop | Recovers},
	"NewScheduler":          {Role: NewQueue, Label: 2},
	"Pool.Resize":           {Role: Inert, Traits: Resizes},
	"Pool.Go":               {Role: Submit, Task: 1, Traits: Refuses | Recovers},
	"Pool.Execute":          {Role: Submit, Task: 2, Traits: Refuses | Recovers},
	"Submit":                {Role: Submit, Subject: 2, Task: 3, Traits: Refuses | Recovers},
	"Future.Get":            {Role: Await},
	"Pool.Shutdown":         {Role: Stop},
	"Pool.ShutdownNow":      {Role: Stop},
	"Pool.Close":            {Role: Stop, Traits: Waits},
	"Pool.AwaitTermination": {Role: Wait},
	"Start":                 {Role: Launch, Task: 3, Label: 2, Traits: Approved},

	"ForEach ForEachSeq Map": {Role: Batch, Subject: 2, Items: 3, Task: 4, Traits: Lends | Recovers},
	"InvokeAll InvokeAny":    {Role: Batch, Subject: 2, Items: 3, Task: 3, Traits: Lends | Recovers},
	"NewGroup":               {Role: Derive, Subject: 2, Traits: Lends},
	"Group.Wait":             {Role: Await},
	"Scheduler.Close":        {Role: Stop, Traits: Waits},
	"Group.Go":               {Role: Submit, Task: 1, Traits: Lends | Recovers},

	"Scheduler.AtFixedRate Scheduler.AtFixedDelay": {
		Role: Callback, Task: 4, Repeat: EachEvent, Event: "tick", Traits: Periodic | Recovers | Refuses,
	},
	"After": {Role: Timer, Subject: 2, Task: 4, Traits: Periodic | Recovers | Refuses},
}.in(PoolkitPath))
