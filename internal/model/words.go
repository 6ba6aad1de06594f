package model

import (
	"go/ast"
	"strings"

	"github.com/poolvet/poolvet/internal/code"
)

// Where a body cannot be seen, its name is the only evidence left. These lists
// mostly make the model quieter: they never turn a visible limit into a finding.
var (
	takeWords    = []string{"acquire", "take", "borrow", "reserve", "enter", "admit", "obtain", "get", "wait", "allow", "start", "add"}
	giveWords    = []string{"release", "put", "return", "give", "free", "leave", "done"}
	stopWords    = []string{"close", "stop", "shutdown", "cancel", "kill", "quit", "terminate", "release", "wait", "destroy", "unsubscribe"}
	serviceWords = []string{"run", "serve", "start", "listen", "loop", "watch", "monitor", "copy", "wait", "until", "forever", "pump"}
	readWords    = []string{"read", "recv", "receive", "scan", "decode", "fetch", "poll", "consume", "dequeue", "pop", "take"}
	logWords     = []string{"log", "logf", "print", "printf", "println", "debug", "debugf", "infof", "warn", "warnf", "warningf", "errorf", "tracef", "noticef", "inc", "dec"}
	modeWords    = []string{"wait", "nowait", "sync", "async", "blocking", "background", "detach"}
	recordWords  = []string{"add", "set", "record", "update", "inc", "increment", "count", "observe"}
	metricWords  = []string{"metric", "metrics", "gauge", "histogram", "latency"}
	// These are ordinary nouns at the end of a name, as in fetchInfo or sendError.
	logVerbs = []string{"info", "warning", "error", "trace", "notice", "observe", "string"}
)

// onlyLogs reports whether the name that call uses is that of a logger or a metric.
func onlyLogs(call *ast.CallExpr) bool {
	name := code.CalledName(call)
	return hasWord(name, logWords...) || hasWord(firstWord(name), logVerbs...)
}

// hasWord reports whether one of the words of a camel-case name is among words, which are in lower case.
func hasWord(name string, words ...string) bool {
	for name != "" {
		first := firstWord(name)
		for _, word := range words {
			if len(word) == len(first) && word[1:] == first[1:] && strings.EqualFold(word[:1], first[:1]) {
				return true
			}
		}
		name = name[len(first):]
	}
	return false
}

func firstWord(name string) string {
	end := min(1, len(name))
	for end < len(name) && (name[end] < 'A' || name[end] > 'Z') {
		end++
	}
	return name[:end]
}
