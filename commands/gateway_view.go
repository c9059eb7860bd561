package commands

import (
	"fmt"
	"strings"
	"time"

	"openclaw/internal/gateway"
	"openclaw/internal/host/registry"
	"openclaw/internal/ui/terminal"
)

// serverObserver prints a server's log as lines.
func (o *output) serverObserver() gateway.Observer {
	return gateway.Observer{
		Problem: o.messages.Diagnostic,
		Log:     o.log,
		Request: func(request gateway.Request) {
			style := terminal.Green
			if request.Failed {
				style = terminal.Red
			}
			o.messages.Linef("%s %s %s %s", request.Method, strings.TrimSpace(request.Target+" "+request.Tool),
				o.messages.Paint(style, request.Status), o.messages.Paint(terminal.Dim, request.Took.Round(100*time.Microsecond).String()))
		},
	}
}

// log drops debug lines, as the host does, unless --verbose is given.
func (o *output) log(level, text string) {
	if level != "debug" || o.verbose {
		o.messages.Linef("%s %s", o.messages.Paint(terminal.Dim, "["+level+"]"), text)
	}
}

func (o *output) loadProblems(running *registry.Running) {
	for _, plugin := range running.Plugins {
		o.diagnostics(plugin.Diagnostics)
	}
}

// serving lists what can be reached or is at work in each plugin.
func (o *output) serving(running *registry.Running) {
	for _, plugin := range running.Plugins {
		o.results.Linef("%s %s", o.results.Paint(terminal.Bold, plugin.ID), o.results.Paint(terminal.Dim, fmt.Sprintf("(%s, %s)", plugin.Status, plugin.Mode)))
		var rows [][]terminal.Cell
		for _, registration := range plugin.Registrations {
			rows = append(rows, []terminal.Cell{{Text: registration.Thing}, {Text: strings.Join(registration.Names, ", ")}, {Text: registration.Detail, Style: terminal.Dim}})
		}
		o.results.Table("  ", rows)
	}
}

// address is the one place that shows a token, and only one that the user could not know otherwise.
func (o *output) address(server *gateway.Server, showsToken bool) {
	if showsToken {
		_, _ = fmt.Fprintf(o.stdout, "Token: %s\n", server.Token())
	}
	o.results.Linef("Listening on %s", o.results.Paint(terminal.Cyan, server.URL()))
}
