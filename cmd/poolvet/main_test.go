package main

import (
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/poolvet/poolvet/analyzers"
	"github.com/poolvet/poolvet/internal/cli"
	"github.com/poolvet/poolvet/internal/scripttest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"poolvet":         main,
		"poolvet-rewrite": func() { os.Exit(cli.Main(append(analyzers.Rules, scripttest.Rewrite))) },
	})
}

func TestScripts(t *testing.T) { scripttest.Run(t, "poolvet") }
