// Package server repeats starts that other packages make.
package server

import (
	"example.com/hosts/inhouse"
	"example.com/hosts/launch"
)

func ThroughTwoPackages(jobs <-chan func()) {
	for job := range jobs {
		launch.Later(job)
	}
}

func ThroughTheSettings(runner inhouse.Runner, jobs <-chan func()) {
	for job := range jobs {
		runner.Launch("job", job)
	}
}

func ThroughAModuleNotImported(jobs <-chan func()) {
	for job := range jobs {
		launch.Spawner().Spawn(job)
	}
}
