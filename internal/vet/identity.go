package vet

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/project"
	"github.com/poolvet/poolvet/internal/release"
	"github.com/poolvet/poolvet/internal/settings"
)

// printIdentity answers -V=full, which is the only part of the cache's key that
// a tool controls. It covers the binary and every settings and baseline file.
func printIdentity(source *settings.Source) error {
	if err := checkCaller(); err != nil {
		return err
	}
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	binary, err := os.Executable()
	if err != nil {
		return err
	}
	main, replaced := project.LocalModules(dir)
	// A module is silent as a replacement. That must not be replayed where it is the main module.
	hash := sha256.New()
	_, _ = fmt.Fprintf(hash, "%q\n", replaced)
	files := []string{binary}
	for i, root := range slices.Concat(main, replaced) {
		policy, err := source.For(root)
		if err != nil {
			return err
		}
		files = append(files, policy.File)
		if i < len(main) {
			if _, err := policy.Baseline(); err != nil {
				return err
			}
			files = append(files, policy.BaselineFile)
			// A fix depends on this, and a requirement that nothing imports is in no other part of the key.
			_, _ = fmt.Fprintln(hash, project.CanImport(root, catalog.PoolkitPath))
		}
	}
	for _, name := range slices.Compact(files) {
		if err := digest(hash, name); err != nil {
			return err
		}
	}
	_, err = fmt.Printf("poolvet version devel buildID=%x\n", hash.Sum(nil))
	return err
}

// checkCaller refuses a go command under which a package could pass without a word. An older one replays
// an imported package's silence when that is named; under a newer one, a dependency may not type-check.
func checkCaller() error {
	const oldest = "go1.27"
	caller := os.Getenv("GOVERSION") // the go command sets it for its tools
	if caller != "" && release.IsAfter(oldest, caller) {
		return fmt.Errorf("the cache of go vet in %s can hide findings; use %s or later, or run poolvet itself", caller, oldest)
	}
	return release.Check(caller)
}

func digest(hash io.Writer, name string) error {
	if name == "" {
		return nil
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	size, err := io.Copy(hash, file)
	_, _ = fmt.Fprintf(hash, "%q %d\n", name, size)
	return err
}
