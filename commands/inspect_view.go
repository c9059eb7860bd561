package commands

import (
	"cmp"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/registry"
	"openclaw/internal/inspect"
	"openclaw/internal/ui/terminal"
)

type row = []terminal.Cell

func plain(text string) terminal.Cell { return terminal.Cell{Text: text} }

func dim(text string) terminal.Cell { return terminal.Cell{Text: text, Style: terminal.Dim} }

func statusCell(status string) terminal.Cell {
	styles := map[string]terminal.Style{"loaded": terminal.Green, "disabled": terminal.Yellow, "error": terminal.Red}
	return terminal.Cell{Text: status, Style: styles[status]}
}

func (o *output) section(title string, rows []row) {
	if len(rows) > 0 {
		o.results.Linef("\n%s", o.results.Paint(terminal.Bold, title))
		o.results.Table("  ", rows)
	}
}

func (o *output) footnote(text string) {
	o.results.Linef("\n%s", o.results.Paint(terminal.Dim, text))
}

func (o *output) heading(r *inspect.Report) {
	name := r.Plugin.Get("name").Text()
	title := row{{Text: name, Style: terminal.Bold}}
	if name != r.Loaded.ID {
		title[0].Text += " (" + r.Loaded.ID + ")"
	}
	o.results.Table("", []row{append(title, dim(r.Plugin.Get("version").Text()))})
	if description := r.Plugin.Get("description").Text(); description != "" {
		o.results.Linef("%s", description)
	}
	o.results.Linef("")
}

func (o *output) inspection(r *inspect.Report) {
	o.heading(r)
	o.results.Table("", facts(r))
	o.section("Capabilities", capabilityRows(r))
	if r.Registered != nil {
		o.section("Registered in "+string(r.Registered.Mode)+" mode", o.registrationRows(r.Registered.Registrations))
		o.section("Ignored in "+string(r.Registered.Mode)+" mode", o.registrationRows(r.Registered.Ignored))
	}
	if r.Registered == nil || r.Registered.Status != registry.StatusLoaded {
		o.section("Declared tools", declaredToolRows(r.Loaded))
	}
	o.section("Config", configRows(r.Loaded.ConfigSchema))
	o.section("Compatibility", noticeRows(r.Compatibility))
	found := r.Diagnostics
	if r.Registered != nil {
		found = slices.Concat(found, r.Registered.Diagnostics)
	}
	o.findings(found)
}

func facts(r *inspect.Report) []row {
	status := row{dim("Status:"), statusCell(r.Status())}
	switch {
	case r.Status() == "disabled":
		status = append(status, dim(r.Plugin.Get("error").Text()))
	case r.Registered != nil && string(r.Registered.Status) != r.Status():
		status[1].Text += ", but " + string(r.Registered.Status) + " in " + string(r.Registered.Mode) + " mode"
		status[1].Style = terminal.Red
	}
	shape := r.Shape
	if r.Registered != nil && r.Registered.Name != shape {
		shape += " to the host; " + r.Registered.Name + " by what it registers in " + string(r.Registered.Mode) + " mode"
	}
	return []row{
		status,
		{dim("Shape:"), plain(shape)},
		{dim("Source:"), plain(terminal.ShortPath(r.Loaded.Source))},
		{dim("Origin:"), plain(string(r.Loaded.Origin))},
		{dim("Evidence:"), evidenceCell(r)},
	}
}

func evidenceCell(r *inspect.Report) terminal.Cell {
	switch e := r.Evidence; {
	case e == nil && r.Loaded.Mode == "":
		return plain("the manifest alone; add --runtime to run the code")
	case e == nil:
		return plain("the manifest alone; no code ran")
	default:
		cell := plain(string(e.Grade) + " (" + e.Engine + " engine, " + e.SDK + " SDK " + e.SDKVersion + ")")
		if e.Grade == engine.Approximate {
			cell.Style = terminal.Yellow
		}
		return cell
	}
}

func capabilityRows(r *inspect.Report) (rows []row) {
	for _, capability := range r.Capabilities {
		rows = append(rows, row{dim(capability.Kind), plain(strings.Join(capability.IDs, ", "))})
	}
	if len(r.BundleCapabilities) > 0 {
		rows = append(rows, row{dim(r.Loaded.BundleFormat + " bundle"), plain(strings.Join(r.BundleCapabilities, ", "))})
	}
	return rows
}

// registrationRows groups by kind, in the order in which each kind first appears.
func (o *output) registrationRows(registrations []inspect.Registration) (rows []row) {
	for _, group := range groupBy(registrations, func(r inspect.Registration) string { return r.Thing }) {
		for _, r := range group {
			rows = append(rows, row{dim(r.Thing), plain(registrationName(r)), dim(shorten(o.results.Hidden(r.Description)))})
		}
	}
	return rows
}

func registrationName(r inspect.Registration) string {
	name := cmp.Or(strings.Join(r.Names, ", "), "(unnamed)")
	if r.Detail != "" {
		name += " (" + r.Detail + ")"
	}
	return name
}

func declaredToolRows(plugin *registry.Loaded) (rows []row) {
	for _, name := range plugin.Contracts["tools"] {
		if plugin.Manifest != nil && plugin.Manifest.JSON.Root.Get("toolMetadata", name, "optional").IsTrue() {
			name += " (optional)"
		}
		rows = append(rows, row{plain(name)})
	}
	return rows
}

func noticeRows(notices []inspect.Notice) (rows []row) {
	for _, notice := range notices {
		rows = append(rows, row{dim(notice.Severity), plain(notice.PluginID + " " + notice.Message)})
	}
	return rows
}

// findings are part of an inspection's result, so they go to stdout.
func (o *output) findings(found []*diag.Diagnostic) {
	for _, f := range found {
		o.results.Linef("")
		o.results.Diagnostic(f)
	}
}

func (o *output) inspectionTable(reports []*inspect.Report) {
	rows := []row{{dim("ID"), dim("Status"), dim("Shape"), dim("Capabilities")}}
	var failures []*diag.Diagnostic
	for _, r := range reports {
		var kinds []string
		for _, capability := range r.Capabilities {
			kinds = append(kinds, capability.Kind)
		}
		shape := plain(r.Shape)
		if r.Evidence != nil && r.Evidence.Grade == engine.Approximate {
			shape = terminal.Cell{Text: r.Shape + " (approximate)", Style: terminal.Yellow}
		}
		rows = append(rows, row{plain(r.Loaded.ID), statusCell(r.Status()), shape, plain(strings.Join(kinds, ", "))})
		failures = append(failures, r.Errors()...)
	}
	o.results.Table("", rows)
	if len(reports) > 0 && reports[0].Loaded.Mode == "" {
		o.footnote("From the manifests alone; add --runtime to run the code.")
	}
	o.findingsByPlugin(failures)
}

func (o *output) findingsByPlugin(found []*diag.Diagnostic) {
	for _, group := range groupBy(found, func(f *diag.Diagnostic) string { return f.PluginID }) {
		o.results.Linef("\n%s", o.results.Paint(terminal.Bold, cmp.Or(group[0].PluginID, "Discovery")))
		for _, f := range group {
			o.results.Diagnostic(f)
		}
	}
}

// groupBy keeps the order in which each key first appears.
func groupBy[Item any](items []Item, key func(Item) string) (groups [][]Item) {
	index := map[string]int{}
	for _, item := range items {
		at, known := index[key(item)]
		if !known {
			at, index[key(item)], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], item)
	}
	return groups
}

// shorten keeps a description to one short line. The JSON has all of it.
func shorten(text string) string {
	const maxLength = 60
	line, _, more := strings.Cut(text, "\n")
	if letters := []rune(line); len(letters) > maxLength {
		line, more = string(letters[:maxLength-1]), true
	}
	if more {
		line += "…"
	}
	return line
}
