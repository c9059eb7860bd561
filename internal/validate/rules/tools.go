package rules

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
	"openclaw/internal/schema"
)

var _ = register(Rule{
	Title: "Tools",
	Codes: []Code{{
		Name: "malformed-tool", Severity: diag.Error, OneCause: true,
		Cause:       "A tool has no name, no `execute` function or no `parameters` that describe an object.",
		Consequence: "OpenClaw accepts the registration, and drops the tool when an agent asks for its tools.",
		Remedy:      "Supply what is missing. A tool with no parameters takes `{\"type\": \"object\", \"properties\": {}}`.",
	}, {
		Name: "invalid-tool-schema", Severity: diag.Warning,
		Cause:       "A tool's `parameters` are not a JSON Schema that compiles, or are something else, such as a zod schema.",
		Consequence: "Model providers may refuse every request that offers the tool.",
		Remedy:      "Correct the keyword that the finding names.",
	}, {
		Name: "tool-name-not-portable", Severity: diag.Warning, OneCause: true,
		Cause:       "A tool's name is longer than 64 characters, or has one that is no ASCII letter, digit, `_` or `-`.",
		Consequence: "Several model providers refuse every request that offers the tool.",
		Remedy:      "Rename the tool.",
	}, {
		Name: "execute-arguments-swapped", Severity: diag.Warning, OneCause: true,
		Cause:       "`execute` reads its parameters from its first argument.",
		Consequence: "OpenClaw passes the call's id there, so every parameter is `undefined`.",
		Remedy:      "Write `execute(toolCallId, params)`.",
	}, {
		Name: "tool-not-checked", Severity: diag.Info, OneCause: true, Unchecked: true,
		Cause:       "A tool factory gave no tool for a plain session, or threw, or a tool ran for too long.",
		Consequence: "That tool's name, schema and arguments were not checked.",
		Remedy:      "Give `--plugin-config` if the tool depends on settings.",
	}},
	Run: checkTools,
})

var portableToolName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`) })

func checkTools(p *Pass) {
	for _, plugin := range p.Plugins {
		loads := plugin.fullLoads()
		for _, full := range loads {
			if full.ToolsError != nil {
				p.Report(diag.Infof("tool-not-checked", "the tools of %s were not checked: %s", plugin.ID, diag.From(full.ToolsError, "").Message))
			}
			for _, tool := range full.Tools {
				if tool.Absent && (full.IsTrial && len(loads[0].Tools) == len(full.Tools) || isMadeInAny(loads, tool)) {
					continue
				}
				p.checkMadeTool(plugin, tool)
				for _, problem := range toolProblems(tool) {
					if problem.Severity == diag.Error && full.Evidence.Grade == engine.Approximate {
						inconclusive(problem, usedStandIns, standInRemedy(full.Evidence))
					}
					p.Report(problem).PluginID = plugin.ID
				}
			}
		}
	}
}

// isMadeInAny reports whether a factory that gave nothing gave a tool in another load.
func isMadeInAny(loads []*registry.Loaded, absent *registry.Tool) bool {
	return slices.ContainsFunc(loads, func(l *registry.Loaded) bool {
		return slices.ContainsFunc(l.Tools, func(tool *registry.Tool) bool { return !tool.Absent && tool.At == absent.At })
	})
}

func toolProblems(tool *registry.Tool) (problems []*diag.Diagnostic) {
	report := func(problem *diag.Diagnostic) { problems = append(problems, problem.At(tool.At)) }
	const dropped = "OpenClaw drops such a tool when an agent asks for its tools."
	switch {
	case tool.Absent && tool.Thrown != "":
		report(diag.Infof("tool-not-checked", "this tool was not checked, because making it threw: %s", tool.Thrown))
	case tool.Absent:
		report(diag.Infof("tool-not-checked", "this tool was not checked, because its factory gave none for a plain session"))
	case strings.TrimSpace(tool.Name) == "":
		report(diag.Errorf("malformed-tool", "the tool has no name").WithFix(dropped))
	case !tool.Runs:
		report(diag.Errorf("malformed-tool", "tool %s has no execute function", tool.Name).WithFix(dropped))
	case tool.Parameters.Kind() != jsonedit.Object:
		report(diag.Errorf("malformed-tool", "tool %s has no parameters object", tool.Name).WithFix(dropped + ` Give it a JSON Schema, at least {"type": "object", "properties": {}}.`))
	case slices.Contains([]string{"array", "string", "number", "integer", "boolean", "null"}, tool.Parameters.Get("type").Text()) && schema.Mistaken(tool.Parameters) == nil:
		report(diag.Errorf("malformed-tool", "the parameters of tool %s are not of type object", tool.Name).WithFix(dropped + " Put the value in a property of an object."))
	default:
		if err := schema.Mistaken(tool.Parameters); err != nil {
			report(diag.Warningf("invalid-tool-schema", "the parameters of tool %s describe nothing: %s", tool.Name, err).
				WithFix("Correct the schema, or a model cannot tell what to pass."))
		} else if _, err := schema.Compile(tool.Parameters); err != nil {
			report(diag.Warningf("invalid-tool-schema", "the parameters of tool %s do not compile: %s", tool.Name, err).
				WithFix("Correct the schema, or model providers may refuse every request that offers the tool."))
		}
	}
	if name := strings.TrimSpace(tool.Name); name != "" && !portableToolName().MatchString(name) {
		report(diag.Warningf("tool-name-not-portable", "model providers refuse the tool name %q", name).
			WithFix("Use at most 64 ASCII letters, digits, underscores and hyphens."))
	}
	if read := tool.ReadFirst; read != nil {
		problems = append(problems, diag.Warningf("execute-arguments-swapped", "tool %s reads %s from its first argument, which is the id of the call", tool.Name, read.Key).
			At(cmp.Or(read.At, tool.At)).WithFix("Write execute(toolCallId, params). As it is, every parameter is undefined."))
	}
	return problems
}

// checkMadeTool holds a factory to contracts.tools, which the host does only when it calls the factory.
func (p *Pass) checkMadeTool(plugin *Plugin, tool *registry.Tool) {
	name := strings.TrimSpace(tool.Name)
	refused := slices.ContainsFunc(p.raised, func(f *diag.Diagnostic) bool { return f.Code == "undeclared-contract" && f.Where() == tool.At.Where() })
	if tool.FromFactory && name != "" && !refused && !schema.EchoesPlaceholder(name) && !slices.Contains(plugin.Contracts["tools"], name) {
		p.Report(diag.Errorf("undeclared-contract", "plugin tool is undeclared (%s): %s", plugin.ID, name).At(tool.At).
			WithFix("Add %q to contracts.tools in openclaw.plugin.json.", name)).PluginID = plugin.ID
	}
}
