package resolve

import (
	"slices"
	"strings"
)

// builtins are the modules of Node 24. Those listed with "node:" exist only under that prefix.
const builtins = `
	assert assert/strict async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns
	dns/promises domain events fs fs/promises http http2 https inspector inspector/promises module net os path path/posix
	path/win32 perf_hooks process punycode querystring readline readline/promises repl stream stream/consumers
	stream/promises stream/web string_decoder sys timers timers/promises tls trace_events tty url util util/types v8 vm
	wasi worker_threads zlib node:sea node:sqlite node:test node:test/reporters
`

// Builtins returns the names of Node's own modules.
func Builtins() []string {
	return strings.Fields(builtins)
}

// Builtin returns the "node:" name of the builtin module that a specifier means, if it means one.
func Builtin(specifier string) (name string, ok bool) {
	bare := strings.TrimPrefix(specifier, "node:")
	if !strings.Contains(builtins, bare) {
		return "", false
	}
	names := Builtins()
	return "node:" + bare, slices.Contains(names, specifier) || slices.Contains(names, bare)
}
