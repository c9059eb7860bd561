package engine

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"openclaw/internal/diag"
	"openclaw/internal/engine/bridge"
	"openclaw/internal/engine/node"
	"openclaw/internal/js/bundle"
)

// traceTime is how long Node gets to say where the plugin is, once a limit is passed.
const traceTime = 2 * time.Second

var (
	findNode = sync.OnceValues(node.Find)
	// noteUnconfined makes one note do for all the sessions of a command.
	noteUnconfined sync.Once
)

// child runs the host script in a Node process. Its event loop runs freely, and waits only for the answer to a call.
type child struct {
	session *Session
	process *node.Process
	// operations counts those that were started, and so is the id of the last.
	operations int
	// exhausted is set when V8 gave up on an allocation before the supervisor saw it coming.
	exhausted bool
	// served is the code that Node was given for each of the author's files.
	served map[string]string
}

func startChild(s *Session) (*child, error) {
	program, err := findNode()
	if err != nil {
		return nil, err
	}
	marker := rand.Text()
	settings := map[string]any{"marker": marker, "maxMemory": MaxNodeMemory, "covers": s.options.Coverage != nil}
	if s.options.Debugger != nil {
		settings["inspectorURL"] = s.options.Debugger.ProcessURL()
	}
	supervisor, err := s.standalone("child/supervisor.ts", settings)
	if err != nil {
		return nil, err
	}
	script, err := s.standalone("child/main.ts", map[string]any{"marker": marker, "supervisor": supervisor})
	if err != nil {
		return nil, err
	}
	noteUnconfined.Do(func() {
		if s.live != nil {
			return
		}
		_, _ = io.WriteString(s.options.Console, "Note: code under --engine node is not confined. It can write files, use the network and start programs.\n")
	})
	c := &child{session: s, served: map[string]string{}}
	s.handlers["module.compile"] = func([]byte) (any, error) { return nil, nil }
	s.handlers["module.code"] = bridge.Handle(c.moduleCode)
	s.handlers["module.refused"] = bridge.Handle(func(t thrown) (any, error) { return nil, s.refuseSyntax(t.Text, t.Stack) })
	s.handlers["module.native"] = bridge.Handle(func(file string) (bool, error) { return s.loader.LeaveToNode(file), nil })
	// The heap may grow past the limit, so that the supervisor notices first and can tell where.
	flags := []string{fmt.Sprintf("--max-old-space-size=%d", 2*MaxNodeMemory>>20)}
	if c.process, err = node.Start(node.Options{Program: program, Flags: flags, Env: s.guard.Environment(s.options.Env), Script: script, Marker: marker}); err != nil {
		return nil, diag.Errorf("engine-fault", "cannot start Node: %v", err)
	}
	return c, nil
}

// standalone returns a script that calls the run function of a host module without imports.
func (s *Session) standalone(path string, settings map[string]any) (string, error) {
	m, err := s.loader.Module(bundle.HostPrefix + path)
	if err != nil {
		return "", err
	}
	argument, err := json.Marshal(settings)
	return fmt.Sprintf("let getters;\n%s({ export(all) { getters = all } });\ngetters.run()(%s);\n", m.Code(), argument), err
}

func (c *child) moduleCode(file string) (string, error) {
	s := c.session
	m, err := s.loader.Module(file)
	if err != nil {
		return "", s.report(err)
	}
	code := m.Code()
	if m.Origin == bundle.Own {
		if debugger := s.options.Debugger; debugger != nil {
			code = m.CodeForDebugger(debugger.TakeFirstPause())
		}
		c.served[file] = code
	}
	return code, nil
}

func (c *child) call(ctx context.Context, operation, request string) error {
	s := c.session
	deadline := time.NewTimer(s.options.Timeout)
	defer deadline.Stop()
	c.operations++
	c.process.Send(fmt.Sprintf(`start {"id":%d,"operation":%q,"request":%s}`, c.operations, operation, request))
	for s.outcome == nil || s.outcome.ID != c.operations {
		select {
		case line, running := <-c.process.Lines:
			if !running {
				return c.explainEnding()
			}
			switch name, body := c.receive(line); name {
			case "":
			case "out-of-memory":
				return c.trace(ctx, memoryLimit(MaxNodeMemory))
			case "idle":
				return neverSettled()
			default:
				c.process.Send("answer " + string(s.serve(name, []byte(body))))
			}
		case <-deadline.C:
			return c.trace(ctx, timeLimit(s.options.Timeout))
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}

// receive passes on what was printed, and returns the message if there is one.
func (c *child) receive(line node.Line) (name, body string) {
	if line.Printed != "" {
		c.exhausted = c.exhausted || isFatalAllocation(line.Printed)
		_, _ = io.WriteString(c.session.options.Console, line.Printed)
	}
	name, body, _ = strings.Cut(line.Message, " ")
	return name, body
}

// trace places a limit at the line that the plugin is running.
func (c *child) trace(ctx context.Context, limit *diag.Diagnostic) error {
	ctx, stop := context.WithTimeout(ctx, traceTime)
	defer stop()
	c.process.Send("trace")
	for {
		select {
		case line, running := <-c.process.Lines:
			if !running {
				return limit
			}
			var stack string
			if name, body := c.receive(line); name == "trace" && json.Unmarshal([]byte(body), &stack) == nil {
				return limit.At(c.session.Locate(stack))
			}
		case <-ctx.Done():
			return limit
		}
	}
}

func (c *child) explainEnding() error {
	if c.exhausted {
		return memoryLimit(MaxNodeMemory)
	}
	return diag.Errorf("process-exit", "Node ended while the plugin was running (%s)", c.process.Ending())
}

func (c *child) close() {
	if c.session.options.Coverage != nil {
		c.countCoverage()
	}
	c.process.Close()
}
