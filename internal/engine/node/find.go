// Package node runs a script in a child Node process, exchanges lines with it, and ends it with all that it started.
package node

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"openclaw/internal/diag"
)

// minMajor is the oldest Node that OpenClaw runs on.
const minMajor = 24

const versionTimeout = 10 * time.Second

// Find returns the node program on PATH, if it is new enough.
func Find() (string, error) {
	refuse := func(code, format string, args ...any) (string, error) {
		return "", diag.Errorf(code, "--engine node needs Node.js %d or later, as OpenClaw does, but %s", minMajor, fmt.Sprintf(format, args...)).
			WithFix("Put a Node.js of that version on PATH, or leave out --engine to use the embedded engine.")
	}
	program, err := exec.LookPath("node")
	if err != nil {
		return refuse("node-not-found", "there is no node on PATH")
	}
	ctx, stop := context.WithTimeout(context.Background(), versionTimeout)
	defer stop()
	ask := exec.CommandContext(ctx, program, "--version")
	ask.WaitDelay = time.Second
	answer, err := ask.Output()
	if err != nil {
		return refuse("node-not-found", "%s --version failed: %v", program, err)
	}
	version := strings.TrimSpace(string(answer))
	var major int
	if _, err := fmt.Sscanf(version, "v%d.", &major); err != nil {
		return refuse("node-not-found", "%s gives its version as %q", program, version)
	}
	if major < minMajor {
		return refuse("node-too-old", "%s is %s", program, version)
	}
	return program, nil
}
