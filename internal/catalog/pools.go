package catalog

const (
	conc   = "github.com/sourcegraph/conc"
	goZero = "github.com/zeromicro/go-zero/core"

	// concUnlimited came with v0.2.0, whose pools no longer default to GOMAXPROCS.
	concUnlimited = "ContextPool.WithCancelOnError"

	antsRefusal = "Nonblocking MaxBlockingTasks"
)

// pools are the libraries whose job is to limit goroutines.
var pools = []Library{
	library("golang.org/x/sync", "v0.25.0",
		calls{
			"Group":          {Role: NewPool, Zero: Unlimited, Traits: Group | ZeroValue},
			"WithContext":    {Role: NewPool, Zero: Unlimited, Traits: Group},
			"Group.SetLimit": {Role: SetLimit, Limit: 1, Zero: Hangs, Negative: Unlimited},
			"Group.Go":       {Role: Submit, Task: 1, Traits: Blocks},
			"Group.TryGo":    {Role: Submit, Task: 1, Traits: Refuses},
			"Group.Wait":     {Role: Wait},
		}.in("golang.org/x/sync/errgroup"),
		calls{
			"NewWeighted":         {Role: NewLimiter, Limit: 1, Zero: Hangs, Negative: Hangs},
			"Weighted.Acquire":    {Role: Acquire, Limit: 2},
			"Weighted.TryAcquire": {Role: Acquire, Limit: 1, Traits: Refuses},
			"Weighted.Release":    {Role: Release},
		}.in("golang.org/x/sync/semaphore"),
	),
	library("ants v2", "v2.12.1", calls{
		"Submit": {Role: Submit, Task: 1, Traits: DefaultPool | Recovers},
		"NewPool": {
			Role: NewPool, Limit: 1, Zero: Unlimited, Negative: Unlimited, Traits: NeedsStop | Recovers,
			Since: "ErrInvalidPreAllocSize", Before: Invalid,
		},
		"NewPoolWithFunc NewPoolWithFuncGeneric": {
			Role: NewPool, Limit: 1, Task: 2, Zero: Unlimited, Negative: Unlimited, Traits: NeedsStop | Recovers,
			Since: "ErrInvalidPreAllocSize", Before: Invalid,
		},
		"NewMultiPool": {Role: NewPool, Pools: 1, Limit: 2, Zero: Unlimited, Negative: Unlimited, Traits: NeedsStop | Recovers},
		"NewMultiPoolWithFunc NewMultiPoolWithFuncGeneric": {
			Role: NewPool, Pools: 1, Limit: 2, Task: 3, Zero: Unlimited, Negative: Unlimited, Traits: NeedsStop | Recovers,
		},
		"WithNonblocking WithMaxBlockingTasks": {Role: Option, Limit: 1, Traits: NonBlocking},
		"WithPreAlloc":                         {Role: Option, Traits: NeedsLimit},
		"WithOptions":                          {Role: Option, Traits: Opaque},
		"*.Submit":                             {Role: Submit, Task: 1, Traits: Blocks | Refuses | Recovers},
		"*.Invoke":                             {Role: Submit, Traits: Blocks | Refuses | Recovers},
		"*.Release":                            {Role: Stop},
		"*.ReleaseTimeout *.ReleaseContext":    {Role: Stop},
		"*.Tune":                               {Role: Inert, Traits: Resizes},
	}.in("github.com/panjf2000/ants/v2")),
	library("ants v1", "v1.2.1", calls{
		"Submit": {Role: Submit, Task: 1, Traits: DefaultPool | Recovers},
		"NewPool NewPoolPreMalloc NewUltimatePool": {
			Role: NewPool, Limit: 1, Zero: Invalid, Negative: Invalid, Traits: NeedsStop | Recovers, RefusalFields: antsRefusal,
		},
		"NewPoolWithFunc NewPoolWithFuncPreMalloc": {
			Role: NewPool, Limit: 1, Task: 2, Zero: Invalid, Negative: Invalid, Traits: NeedsStop | Recovers, RefusalFields: antsRefusal,
		},
		"NewUltimatePoolWithFunc": {
			Role: NewPool, Limit: 1, Task: 3, Zero: Invalid, Negative: Invalid, Traits: NeedsStop | Recovers, RefusalFields: antsRefusal,
		},
		"*.Submit":  {Role: Submit, Task: 1, Traits: Blocks | Refuses | Recovers},
		"*.Invoke":  {Role: Submit, Traits: Blocks | Refuses | Recovers},
		"*.Release": {Role: Stop},
	}.in("github.com/panjf2000/ants")),
	library("pond v2", "v2.7.3", calls{
		"Submit SubmitErr":      {Role: Submit, Task: 1, Traits: DefaultPool | Recovers},
		"NewGroup":              {Role: NewPool, Traits: NoLimit | Recovers},
		"NewPool NewResultPool": {Role: NewPool, Limit: 1, Zero: Unlimited, Negative: Invalid, Traits: EndlessQueue | Recovers},
		"NewSubpool":            {Role: NewPool, Limit: 1, Zero: Unlimited, Negative: Invalid, Traits: EndlessQueue | Recovers},
		"WithQueueSize":         {Role: Option, Limit: 1, Traits: QueueSize, Since: "Unbounded", Before: Unlimited},
		"WithNonBlocking":       {Role: Option, Limit: 1, Traits: NonBlocking},
		"WithoutPanicRecovery":  {Role: Option, Traits: Crashes},
		"*.Resize":              {Role: SetLimit, Limit: 1, Zero: Unlimited, Negative: Invalid},

		"*.NewGroup *.NewGroupContext": {Role: Derive},
		"*.Go *.Submit *.SubmitErr":    {Role: Submit, Task: 1, Traits: Blocks | Refuses | Recovers},
		"*.TrySubmit *.TrySubmitErr":   {Role: Submit, Task: 1, Traits: Refuses | Recovers},
		"*.Stop":                       {Role: Stop},
		"*.StopAndWait":                {Role: Stop, Traits: Waits},
		"*.Wait":                       {Role: Await},
		"*.WaitingTasks":               {Role: Depth},

		"TaskGroup.Submit TaskGroup.SubmitErr ResultTaskGroup.Submit ResultTaskGroup.SubmitErr": {Role: Submit, Task: 1, Traits: Blocks | Recovers},
		"TaskGroup.Stop ResultTaskGroup.Stop":                                                   {Role: Inert},
	}.in("github.com/alitto/pond/v2")),
	library("pond v1", "v1.9.2", calls{
		"New":     {Role: NewPool, Limit: 1, Capacity: 2, Traits: NeedsStop | Recovers},
		"Context": {Role: Option, Traits: Ends},
		"WorkerPool.Submit WorkerPool.SubmitBefore": {Role: Submit, Task: 1, Traits: Blocks | Recovers},
		"WorkerPool.SubmitAndWait":                  {Role: Submit, Task: 1, Traits: Blocks | Synchronous | Recovers},
		"WorkerPool.TrySubmit":                      {Role: Submit, Task: 1, Traits: Refuses | Recovers},
		"WorkerPool.Group WorkerPool.GroupContext":  {Role: Derive},
		"*.Submit": {Role: Submit, Task: 1, Traits: Blocks | Recovers},
		"*.Wait":   {Role: Await},
		"WorkerPool.Stop WorkerPool.StopAndWaitFor": {Role: Stop},
		"WorkerPool.StopAndWait":                    {Role: Stop, Traits: Waits},
	}.in("github.com/alitto/pond")),
	library("conc", "v0.3.0",
		calls{
			"WaitGroup.Go": {Role: Launch, Task: 1, Traits: Recovers},
			"WaitGroup.Wait WaitGroup.WaitAndRecover": {Role: Wait},
		}.in(conc),
		calls{
			"New NewWithResults": {Role: NewPool, Zero: Unlimited, Since: concUnlimited, Traits: Group | NeedsStop | Recovers},
			"Pool ErrorPool ContextPool ResultPool ResultErrorPool ResultContextPool": {
				Role: NewPool, Zero: Unlimited, Since: concUnlimited, Traits: Group | ZeroValue | NeedsStop | Recovers,
			},
			"*.WithMaxGoroutines":                                       {Role: SetLimit, Limit: 1, Zero: Invalid, Negative: Invalid},
			"*.WithErrors *.WithContext":                                {Role: Derive, Traits: Copies},
			"*.WithFirstError *.WithCancelOnError *.WithCollectErrored": {Role: Derive},
			"*.Go":   {Role: Submit, Task: 1, Traits: Blocks | Recovers},
			"*.Wait": {Role: Stop, Traits: Waits},
		}.in(conc+"/pool"),
		calls{
			"New":                      {Role: NewPool, Traits: NeedsStop | Recovers},
			"Stream.WithMaxGoroutines": {Role: SetLimit, Limit: 1, Zero: Invalid, Negative: Invalid},
			"Stream.Go":                {Role: Submit, Task: 1, Traits: Blocks | Recovers},
			"Stream.Wait":              {Role: Stop, Traits: Waits},
		}.in(conc+"/stream"),
		calls{
			"ForEach ForEachIdx Map MapErr": {Role: Batch, Items: 1, Task: 2, Traits: Recovers},
			"*.ForEach *.ForEachIdx *.Map *.MapErr": {
				Role: Batch, Items: 1, Task: 2, LimitField: "MaxGoroutines", Negative: Skips, Traits: Recovers,
			},
		}.in(conc+"/iter"),
	),
	library("workerpool", "v1.3.0", calls{
		"New":                                     {Role: NewPool, Limit: 1, Traits: EndlessQueue | NeedsStop},
		"WorkerPool.Submit WorkerPool.Do":         {Role: Submit, Task: 1},
		"WorkerPool.WaitingQueueSize":             {Role: Depth},
		"WorkerPool.SubmitWait WorkerPool.DoWait": {Role: Submit, Task: 1, Traits: Synchronous},
		"WorkerPool.Stop WorkerPool.StopWait":     {Role: Stop, Traits: Waits},
	}.in("github.com/gammazero/workerpool")),
	library("tunny", "v0.1.4", calls{
		"New NewCallback":                   {Role: NewPool, Limit: 1, Zero: Hangs, Negative: Invalid, Traits: NeedsStop},
		"NewFunc":                           {Role: NewPool, Limit: 1, Task: 2, Zero: Hangs, Negative: Invalid, Traits: NeedsStop},
		"Pool.SetSize":                      {Role: SetLimit, Limit: 1, Negative: Invalid},
		"Pool.Process":                      {Role: Submit, Traits: Blocks | Synchronous},
		"Pool.ProcessTimed Pool.ProcessCtx": {Role: Inert},
		"Pool.Close":                        {Role: Stop, Traits: Waits},
	}.in("github.com/Jeffail/tunny")),
	library("bytedance gopkg", "v0.2.0",
		calls{
			"Go":      {Role: Submit, Task: 1, Traits: DefaultPool},
			"CtxGo":   {Role: Submit, Task: 2, Traits: DefaultPool},
			"NewPool": {Role: NewPool, Label: 1, Limit: 2, Traits: EndlessQueue | Recovers},
			"*.Go":    {Role: Submit, Task: 1},
			"*.CtxGo": {Role: Submit, Task: 2},
		}.in("github.com/bytedance/gopkg/util/gopool"),
		calls{
			"New":          {Role: NewQueue},
			"WithNonBlock": {Role: Option, Traits: NoLimit},
		}.in("github.com/bytedance/gopkg/lang/channel"),
	),
	library("cloudwego gopkg", "v0.2.1", calls{
		"Go":           {Role: Submit, Task: 1, Traits: DefaultPool},
		"CtxGo":        {Role: Submit, Task: 2, Traits: DefaultPool},
		"NewGoPool":    {Role: NewPool, Label: 1, Traits: NoLimit | Recovers},
		"GoPool.Go":    {Role: Submit, Task: 1},
		"GoPool.CtxGo": {Role: Submit, Task: 2},
	}.in("github.com/cloudwego/gopkg/concurrency/gopool")),
	library("GoFrame", "v2.10.7",
		calls{
			"Add AddWithRecover":           {Role: Submit, Task: 2, Traits: DefaultPool},
			"New":                          {Role: NewPool, Limit: 1, Zero: Unlimited, Negative: Unlimited, Traits: EndlessQueue},
			"NewWithOption":                {Role: NewPool, Limit: 1, LimitField: "Limit", Zero: Unlimited, Negative: Unlimited, Traits: EndlessQueue},
			"Pool.SetCap":                  {Role: SetLimit, Limit: 1, Zero: Unlimited, Negative: Unlimited},
			"Pool.Add Pool.AddWithRecover": {Role: Submit, Task: 2},
			"Pool.Jobs":                    {Role: Depth},
			"Pool.Close":                   {Role: Stop},
		}.in("github.com/gogf/gf/v2/os/grpool"),
		calls{"Go": {Role: Launch, Task: 2, Traits: Recovers}}.in("github.com/gogf/gf/v2/frame/g", "github.com/gogf/gf/v2/util/gutil"),
		calls{
			"New NewTQueue": {Role: NewQueue, Limit: 1, Zero: Unlimited, Negative: Unlimited},
		}.in("github.com/gogf/gf/v2/container/gqueue"),
	),
	library("GoFrame v1", "v1.16.9", calls{
		"Add AddWithRecover":           {Role: Submit, Task: 1, Traits: DefaultPool},
		"New":                          {Role: NewPool, Limit: 1, Zero: Unlimited, Negative: Unlimited, Traits: EndlessQueue},
		"Pool.Add Pool.AddWithRecover": {Role: Submit, Task: 1},
		"Pool.Jobs":                    {Role: Depth},
		"Pool.Close":                   {Role: Stop},
	}.in("github.com/gogf/gf/os/grpool")),
	library("sizedwaitgroup", "v1.0.0", calls{
		"New": {Role: NewLimiter, Limit: 1, Zero: Unlimited, Negative: Unlimited},
		"SizedWaitGroup.Add SizedWaitGroup.AddWithContext": {Role: Acquire},
		"SizedWaitGroup.Done":                              {Role: Release},
		"SizedWaitGroup.Wait":                              {Role: Wait},
	}.in("github.com/remeh/sizedwaitgroup")),
	library("go-zero", "v1.11.0",
		calls{
			"GoSafe RoutineGroup.RunSafe":    {Role: Launch, Task: 1, Traits: Recovers},
			"GoSafeCtx":                      {Role: Launch, Task: 2, Traits: Recovers},
			"RoutineGroup.Run":               {Role: Launch, Task: 1},
			"RoutineGroup.Wait":              {Role: Wait},
			"RunSafe":                        {Role: Callback, Task: 1, Traits: Recovers},
			"RunSafeCtx":                     {Role: Callback, Task: 2, Traits: Recovers},
			"NewTaskRunner":                  {Role: NewPool, Limit: 1, Zero: Hangs, Negative: Invalid, Traits: Recovers},
			"TaskRunner.Schedule":            {Role: Submit, Task: 1, Traits: Blocks},
			"TaskRunner.ScheduleImmediately": {Role: Submit, Task: 1, Traits: Refuses},
			"TaskRunner.Wait":                {Role: Wait},
			"NewWorkerGroup":                 {Role: Batch, Task: 1, Limit: 2, Zero: Skips, Negative: Skips, Traits: Recovers},
		}.in(goZero+"/threading"),
		calls{
			"ForEach MapReduce MapReduceChan MapReduceVoid": {Role: Batch, Task: 2, Traits: Recovers},
			"Finish FinishVoid":                             {Role: LaunchEach, Items: 1, Task: 1, Traits: Spread | Recovers},
			"WithWorkers":                                   {Role: Option, Limit: 1},
		}.in(goZero+"/mr"),
		calls{
			"Stream.Walk Stream.Map Stream.Filter Stream.Parallel": {Role: Batch, Task: 1, Traits: Recovers},
			"Parallel ParallelErr":                                 {Role: LaunchEach, Items: 1, Task: 1, Traits: Spread},
			"DoWithTimeout":                                        {Role: Launch, Task: 1},
			"WithWorkers":                                          {Role: Option, Limit: 1},
			"UnlimitedWorkers":                                     {Role: Option, Traits: NoLimit},
		}.in(goZero+"/fx"),
	),
	library("dskit", "8b24b9af5808", calls{
		"ForEachJob ForEach ForEachJobMergeResults": {Role: Batch, Items: 2, Limit: 3, Task: 4, Zero: Unlimited, Negative: Unlimited},
		"ForEachUser":               {Role: Batch, Items: 2, Limit: 3, Task: 4, Zero: Skips, Negative: Skips},
		"NewReusableGoroutinesPool": {Role: NewPool, Traits: NoLimit | NeedsStop},
		"ReusableGoroutinesPool.Go": {Role: Submit, Task: 1},

		"ReusableGoroutinesPool.Close":      {Role: Stop},
		"NewLimitedConcurrencySingleFlight": {Role: NewLimiter, Limit: 1, Zero: Hangs, Negative: Invalid},
	}.in("github.com/grafana/dskit/concurrency")),
}
