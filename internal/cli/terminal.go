package cli

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"time"

	"golang.org/x/term"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// understandsEscapes is false for a dumb terminal, and for the old Windows console.
func understandsEscapes() bool {
	kind := os.Getenv("TERM")
	return kind != "dumb" && (runtime.GOOS != "windows" || kind+os.Getenv("TERM_PROGRAM")+os.Getenv("WT_SESSION") != "")
}

// A progress keeps one line of a terminal up to date, once a run turns out to be long.
type progress struct {
	terminal io.Writer
	next     time.Time
	width    int // of the line that is showing
}

func newProgress(terminal io.Writer) *progress {
	return &progress{terminal: terminal, next: time.Now().Add(time.Second)}
}

func (p *progress) show(done, total int) {
	if now := time.Now(); !now.Before(p.next) {
		p.next = now.Add(100 * time.Millisecond)
		line := fmt.Sprintf("poolvet: %d of %d packages", done, total)
		p.width = max(p.width, len(line))
		_, _ = fmt.Fprintf(p.terminal, "\r%-*s", p.width, line)
	}
}

func (p *progress) clear() {
	if p.width > 0 {
		_, _ = fmt.Fprintf(p.terminal, "\r%*s\r", p.width, "")
	}
}
