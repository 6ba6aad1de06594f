package unboundedpool

import "golang.org/x/sync/errgroup"

type Pace struct {
	Name     string
	Parallel int
}

func runAll(pace Pace, tasks []func() error) error {
	var g errgroup.Group
	if pace.Parallel > 0 {
		g.SetLimit(pace.Parallel)
	}
	for _, task := range tasks {
		g.Go(task)
	}
	return g.Wait()
}

func describe(pace Pace) string { return pace.Name }

func LimitLeftOut(tasks []func() error) error {
	return runAll(Pace{Name: "import"}, tasks) // want `Pace gets zero for Parallel`
}

func LimitGiven(tasks []func() error) error {
	return runAll(Pace{Name: describe(Pace{Name: "import"}), Parallel: 4}, tasks)
}
