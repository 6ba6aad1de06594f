package main

import (
	"bufio"
	"context"
	"net"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestMain(m *testing.M) {
	if os.Getenv("RUN_SERVICE") != "" {
		main()
		return
	}
	m.Run()
}

func postOrder(t *testing.T, url string) int {
	response, err := http.Post(url+"/orders", "text/plain", strings.NewReader("one coffee"))
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	return response.StatusCode
}

func TestShedsLoadAndSavesWhatItAccepted(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	db := newDatabase()
	db.write = func(context.Context, []byte) { <-ctx.Done() } // stuck until the drain begins
	served := make(chan error, 1)
	go func() { served <- serve(ctx, listener, db, false) }()

	url := "http://" + listener.Addr().String()
	for range connections + queueSize {
		require.Equal(t, http.StatusAccepted, postOrder(t, url))
	}
	require.Equal(t, http.StatusServiceUnavailable, postOrder(t, url))

	stop()
	require.NoError(t, <-served)
	require.EqualValues(t, connections+queueSize, db.saved.Load())
}

func TestExitsCleanlyOnSIGTERM(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send SIGTERM")
	}
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-addr", "127.0.0.1:0")
	cmd.Env = append(os.Environ(), "RUN_SERVICE=1")
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	url, err := bufio.NewReader(stdout).ReadString('\n')
	require.NoError(t, err)

	require.Equal(t, http.StatusAccepted, postOrder(t, strings.TrimSpace(url)))
	require.NoError(t, cmd.Process.Signal(syscall.SIGTERM))
	require.NoError(t, cmd.Wait())
}
