package commands

import (
	"cmp"
	"context"
	"errors"
	"net"
	"strconv"

	"github.com/spf13/cobra"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/engine/inspector"
	"openclaw/internal/engine/node"
	"openclaw/internal/gateway"
)

// The debugger's address is Node's own by default.
const (
	inspectHost = "127.0.0.1"
	inspectPort = "9229"
)

// addDebugFlags adds the flags that show what a running plugin does. It wraps the command's RunE.
func (f *runFlags) addDebugFlags(command *cobra.Command, out *output) {
	options, run, set := &f.options.Engine, command.RunE, command.Flags()
	var inspect, inspectBreak inspectAddress
	set.BoolVar(&options.Verbose, "verbose", false, "show the plugin's debug logs and HTTP requests")
	set.Var(&inspect, "inspect", "run on Node with no time limits, and let a debugger attach; an address goes after =")
	set.Var(&inspectBreak, "inspect-brk", "like --inspect, but wait for the debugger and pause at the plugin's first statement")
	set.Lookup("inspect").NoOptDefVal, set.Lookup("inspect-brk").NoOptDefVal = inspectPort, inspectPort
	command.MarkFlagsMutuallyExclusive("inspect", "inspect-brk")
	command.RunE = func(command *cobra.Command, args []string) error {
		out.verbose = options.Verbose
		if address := string(cmp.Or(inspect, inspectBreak)); address != "" {
			ctx, stop := context.WithCancel(command.Context())
			defer stop()
			if err := f.listenForDebugger(ctx, command, out, inspector.Options{Address: address, Waits: inspectBreak != "", Accept: gateway.AcceptInspector}); err != nil {
				return err
			}
		}
		return run(command, args)
	}
}

func (f *runFlags) listenForDebugger(ctx context.Context, command *cobra.Command, out *output, options inspector.Options) error {
	flag := "--inspect"
	if options.Waits {
		flag = "--inspect-brk"
	}
	if err := f.requireNode(command, flag); err != nil {
		return err
	}
	server, err := inspector.Listen(ctx, options)
	if err != nil {
		return diag.Errorf("inspector-unavailable", "cannot listen for a debugger: %v", err).WithFix("Name another port, as in %s=9230.", flag)
	}
	f.options.Engine.Debugger = server
	if !server.IsLoopback() {
		out.messages.Diagnostic(diag.Warningf("inspector-exposed", "anyone who can reach %s can run code on this machine", options.Address))
	}
	out.messages.Linef("Debugger listening on %s", server.URL())
	if options.Waits {
		out.messages.Linef("Waiting for a debugger to attach.")
	}
	return nil
}

// requireNode checks what a flag that implies the Node engine needs.
func (f *runFlags) requireNode(command *cobra.Command, flag string) error {
	if f.options.Engine.Engine == engine.Embedded {
		return usageError(command, "%s needs Node, and cannot go with --engine embedded", flag)
	}
	if _, err := node.Find(); err != nil {
		problem := diag.From(err, "node-not-found")
		problem.Message = flag + " implies --engine node, and " + problem.Message
		return problem.WithFix("Put a Node.js of that version on PATH.")
	}
	return nil
}

// inspectAddress is given as [host:]port, and kept as host:port.
type inspectAddress string

func (a *inspectAddress) Set(text string) error {
	host, port, err := net.SplitHostPort(text)
	if err != nil {
		host, port = "", text
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return errors.New("expected a port or host:port, such as 9229 or 127.0.0.1:9229")
	}
	*a = inspectAddress(net.JoinHostPort(cmp.Or(host, inspectHost), port))
	return nil
}

func (a *inspectAddress) String() string { return string(*a) }

func (a *inspectAddress) Type() string { return "[host:]port" }
