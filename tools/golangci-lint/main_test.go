package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/poolvet/poolvet/analyzers"
	"github.com/poolvet/poolvet/internal/scripttest"
)

func TestMain(m *testing.M) {
	analyzers.Rules = append(analyzers.Rules, scripttest.Rewrite)
	testscript.Main(m, map[string]func(){"golangci-lint": main})
}

func TestScripts(t *testing.T) { scripttest.Run(t, "golangci-lint") }
