package commands

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"time"

	"openclaw/build"
	"openclaw/internal/diag"
	"openclaw/internal/gateway"
	"openclaw/internal/host"
	"openclaw/internal/host/registry"
	"openclaw/internal/program"
	"openclaw/internal/schema"
	"openclaw/internal/ui/terminal"
	"openclaw/internal/ui/tui"
)

// devScreen words what happens for the dashboard, with secrets hidden.
type devScreen struct {
	out       *output
	dashboard tui.Dashboard
	chat      *conversation
	server    *gateway.Server
	ctx       context.Context
	// status is that of the save that is serving, or empty.
	status string
}

func (d *devScreen) attach(ctx context.Context, server *gateway.Server, showsToken bool) {
	d.ctx, d.server, d.dashboard.Address, d.dashboard.Call = ctx, server, server.URL(), d.call
	if showsToken {
		d.dashboard.Token = server.Token()
	}
	d.dashboard.Update(func(state *tui.State) {
		state.Title, state.Status = program.Hint("openclaw plugins dev"), tui.Text{Style: terminal.Dim, Text: "Loading…"}
	})
}

func (d *devScreen) text(style terminal.Style, text string) tui.Text {
	return tui.Text{Style: style, Text: d.out.results.Hidden(text)}
}

func (d *devScreen) printed(style terminal.Style, printTo func(*terminal.Printer)) tui.Text {
	var text strings.Builder
	printer := terminal.NewPrinter(&text, func(string) string { return "" })
	printer.Secrets = d.out.secrets
	printTo(printer)
	return tui.Text{Style: style, Text: text.String()}
}

var severityStyles = map[diag.Severity]terminal.Style{diag.Error: terminal.Red, diag.Warning: terminal.Yellow, diag.Info: terminal.Cyan}

func (d *devScreen) problem(problem *diag.Diagnostic) tui.Text {
	return d.printed(severityStyles[problem.Severity], func(p *terminal.Printer) { p.Diagnostic(problem) })
}

func (d *devScreen) problems(all []*diag.Diagnostic) (texts []tui.Text) {
	for _, problem := range all {
		texts = append(texts, d.problem(problem))
	}
	return texts
}

func (d *devScreen) serverObserver() gateway.Observer {
	return gateway.Observer{
		Problem: func(problem *diag.Diagnostic) { d.dashboard.Log(d.problem(problem)) },
		Log:     func(level, text string) { d.dashboard.Log(d.text("", "["+level+"] "+text)) },
		Request: d.request,
		Trace:   d.trace,
	}
}

func (d *devScreen) request(request gateway.Request) {
	style := map[bool]terminal.Style{true: terminal.Red}[request.Failed]
	d.dashboard.Request(d.text(style, fmt.Sprintf("%s %s %s %s", request.Status, request.Method, cmp.Or(request.Tool, request.Target), request.Took.Round(time.Millisecond))))
}

func (d *devScreen) Serving(running *registry.Running, took time.Duration) {
	var titles []string
	rows := d.tools()
	for _, plugin := range running.Plugins {
		titles = append(titles, fmt.Sprintf("%s (%s, %s mode)", plugin.ID, plugin.RegisteredShape().Name, plugin.Mode))
		for _, r := range plugin.Registrations {
			isListed := r.Method == "registerTool" && slices.ContainsFunc(rows, func(row tui.Registration) bool {
				return row.Tool != nil && (len(r.Names) == 0 || slices.Contains(r.Names, row.Name))
			})
			if !isListed {
				rows = append(rows, tui.Registration{Kind: r.Thing, Name: d.out.results.Hidden(strings.Join(r.Names, ", ")), Detail: d.out.results.Hidden(cmp.Or(r.Detail, r.Description))})
			}
		}
	}
	d.status = fmt.Sprintf("Serving the save of %s, loaded in %s.", time.Now().Format(time.TimeOnly), took.Round(time.Millisecond))
	d.dashboard.Update(func(state *tui.State) {
		*state = tui.State{
			Title: strings.Join(titles, ", "), Status: tui.Text{Style: terminal.Green, Text: d.status}, Registrations: rows,
			Findings: []tui.Text{{Style: terminal.Dim, Text: "Validating…"}},
		}
	})
}

func (d *devScreen) tools() (rows []tui.Registration) {
	_ = d.server.Use(d.ctx, func(h *host.Host) error {
		tools, release := h.Tools(d.ctx, host.Caller{}, "")
		defer release()
		for _, tool := range tools {
			form := d.form(tool)
			rows = append(rows, tui.Registration{Kind: tool.Registration.Thing, Name: tool.Name, Detail: form.Description, Tool: form})
		}
		return nil
	})
	return rows
}

func (d *devScreen) form(tool *host.Tool) *tui.Tool {
	blank := func(text string) string { return map[bool]string{false: text}[schema.EchoesPlaceholder(text)] }
	form := &tui.Tool{Description: d.out.results.Hidden(tool.Description), Args: "{}"}
	if tool.Parameters.Get("required").Len() > 0 {
		form.Args = schema.Placeholder(tool.Parameters).MapStrings(blank).String()
	}
	for name, parameter := range tool.Parameters.Get("properties").Members() {
		if !slices.Contains(tool.Parameters.Get("required").Strings(), name) {
			name += "?"
		}
		kind := cmp.Or(strings.Join(parameter.Get("enum").Strings(), " | "), parameter.Get("type").Text())
		form.Parameters = append(form.Parameters, d.out.results.Hidden(name+": "+kind+"  "+parameter.Get("description").Text()))
	}
	return form
}

func (d *devScreen) Broken(problems []*diag.Diagnostic) {
	d.dashboard.Update(func(state *tui.State) {
		state.Status, state.Findings = tui.Text{Style: terminal.Red, Text: brokenStatus(d.status != "")}, d.problems(problems)
	})
}

func (d *devScreen) Wrote(file build.File) {
	d.dashboard.Log(d.text(terminal.Dim, "Wrote "+terminal.ShortPath(file.Path)))
	for _, name := range file.Removed {
		d.dashboard.Log(d.text(terminal.Dim, "  removed "+name))
	}
}

func (d *devScreen) Checked(findings []*diag.Diagnostic) {
	d.dashboard.Update(func(state *tui.State) {
		state.Findings = append([]tui.Text{{Style: terminal.Dim, Text: checkedStatus(findings)}}, d.problems(findings)...)
	})
}

func (d *devScreen) call(ctx context.Context, tool, typed string) (shown tui.Text) {
	args, err := objectFlag("the arguments", strings.TrimSpace(typed))
	if err != nil {
		return d.problem(diag.From(err, "usage"))
	}
	began := time.Now()
	err = d.server.Use(ctx, func(h *host.Host) error {
		result, err := h.CallNamed(ctx, tool, host.ToolCall{ID: "call-" + rand.Text(), Args: args})
		shown = d.printed("", func(p *terminal.Printer) { printToolResult(p, result) })
		if warning, _ := h.Approximation(); warning != nil {
			shown.Text += d.problem(warning).Text
		}
		return err
	})
	d.request(gateway.Request{Method: "call", Tool: tool, Status: map[bool]string{true: "ok", false: "failed"}[err == nil], Failed: err != nil, Took: time.Since(began)})
	if err != nil {
		return d.problem(diag.From(err, "plugin-threw"))
	}
	return shown
}
