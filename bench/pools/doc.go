// Package pools times poolkit beside other Go pools. It holds only benchmarks;
// docs/poolkit-speed.md has the commands and the figures.
package pools
