package registry

import (
	"context"
	"io"
	"time"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/jsonedit"
)

// probeTimeout is short because a tool is stopped as soon as it reads a parameter, and is never waited for.
const probeTimeout = 3 * time.Second

// A Tool is what one call of registerTool turned out to give. A factory may give several.
type Tool struct {
	Name       string
	Parameters *jsonedit.Value
	// Runs is set if it has an execute function.
	Runs, FromFactory bool
	// Absent is set if no tool came of the call, and Thrown if an exception was the reason.
	Absent bool
	Thrown string
	// ReadFirst is set if execute ignores parameters in second place, and reads them in first.
	ReadFirst *struct {
		Key, Stack string
		At         diag.Position `json:"-"`
	}
	Stack string
	// At is where it was registered.
	At diag.Position `json:"-"`
}

// probeTools calls the factories, and each execute up to its first read of a parameter. On Node, where a tool could
// really send or delete something, it is not executed.
func (r *recorder) probeTools(ctx context.Context, session *engine.Session) {
	ctx, stop := context.WithTimeoutCause(ctx, probeTimeout, diag.Errorf("time-limit", "a tool or its factory ran for more than %s", probeTimeout))
	defer stop()
	r.probing = true
	toolContext := map[string]any{
		"workspaceDir": r.snapshot.WorkspaceDir(), "agentId": "main", "sessionKey": "agent:main:main", "senderIsOwner": true, "sandboxed": false,
	}
	isConfined := r.Evidence.Engine == string(engine.Embedded)
	request := map[string]any{"context": toolContext, "mayExecute": isConfined && !r.factoriesOnly}
	if providers := r.Providers; len(providers) > 0 {
		request["provider"] = providers[0]
	}
	r.ToolsError = session.Call(ctx, "probeTools", request, &r.Tools)
	for _, tool := range r.Tools {
		tool.At = session.Locate(tool.Stack)
		if tool.ReadFirst != nil {
			tool.ReadFirst.At = session.Locate(tool.ReadFirst.Stack)
		}
	}
}

// A loadingConsole drops what tools print while they are probed, since nobody asked to run them.
type loadingConsole struct {
	recorder *recorder
	console  io.Writer
}

func (c loadingConsole) Write(text []byte) (int, error) {
	if c.recorder.probing {
		return len(text), nil
	}
	return c.console.Write(text)
}
