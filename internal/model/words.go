package model

import "strings"

// Where a body cannot be seen, its name is the only evidence left. These lists
// mostly make the model quieter: they never turn a visible limit into a finding.
var (
	takeWords    = []string{"acquire", "take", "borrow", "reserve", "enter", "admit", "obtain", "get", "wait", "allow", "start", "add"}
	giveWords    = []string{"release", "put", "return", "give", "free", "leave", "done"}
	stopWords    = []string{"close", "stop", "shutdown", "cancel", "kill", "quit", "terminate", "release", "wait", "destroy", "unsubscribe"}
	serviceWords = []string{"run", "serve", "start", "listen", "loop", "watch", "monitor", "copy", "wait", "until", "forever", "pump"}
	readWords    = []string{"read", "recv", "receive", "scan", "decode", "fetch", "poll", "consume", "dequeue", "pop", "take"}
	logWords     = []string{
		"log", "logf", "print", "printf", "println", "debug", "debugf", "info", "infof", "warn", "warnf", "warning",
		"warningf", "error", "errorf", "trace", "tracef", "notice", "noticef", "observe", "inc", "dec", "string",
	}
)

// hasWord reports whether one of the words of a camel-case name is among words, which are in lower case.
func hasWord(name string, words ...string) bool {
	for name != "" {
		end := 1
		for end < len(name) && (name[end] < 'A' || name[end] > 'Z') {
			end++
		}
		for _, word := range words {
			if len(word) == end && word[1:] == name[1:end] && strings.EqualFold(word[:1], name[:1]) {
				return true
			}
		}
		name = name[end:]
	}
	return false
}
