package discover

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/manifest"
)

const agentBundleSchema = "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json"

// A bundle is content packaged for another agent, which the host reads and never runs.
type bundle struct {
	capabilities []string
	hasHookFiles bool
}

// A bundlePart is a capability, with the manifest keys and the files of which any one shows it.
type bundlePart struct{ capability, keys, files string }

func bundleParts(format string) []bundlePart {
	switch format {
	case "codex":
		return []bundlePart{{"skills", "skills", "skills"}, {"hooks", "hooks", "hooks"}, {"mcpServers", "mcpServers", ".mcp.json"}, {"apps", "apps", ".app.json"}}
	case "cursor":
		return []bundlePart{
			{"skills", "skills commands", "skills .cursor/commands"}, {"commands", "commands", ".cursor/commands"},
			{"agents", "subagents agents", ".cursor/agents"}, {"hooks", "hooks", ".cursor/hooks.json"},
			{"rules", "rules", ".cursor/rules"}, {"mcpServers", "mcpServers", ".mcp.json"},
		}
	case "claude":
		return []bundlePart{
			{"skills", "skills commands agents outputStyles", "skills commands agents output-styles"}, {"commands", "commands", "commands"},
			{"agents", "agents", "agents"}, {"hooks", "hooks", "hooks/hooks.json"}, {"mcpServers", "mcpServers", ".mcp.json"},
			{"lspServers", "lspServers", ".lsp.json"}, {"outputStyles", "outputStyles", "output-styles"}, {"settings", "", "settings.json"},
		}
	}
	return []bundlePart{{"skills", "", "skills"}, {"mcpServers", "", "mcp.json"}}
}

// detectBundle returns the format of the bundle in root and its manifest, which need not exist.
func detectBundle(root string) (format, file string) {
	for _, format := range []string{"codex", "cursor", "claude"} {
		if file = filepath.Join(root, "."+format+"-plugin", "plugin.json"); exists(file) {
			return format, file
		}
	}
	if exists(root, manifest.FileName) {
		return "", ""
	}
	if agent, err := jsonedit.ReadFile(filepath.Join(root, "plugin.json"), jsonedit.JSON); err == nil && agent.Root.Get("$schema").Text() == agentBundleSchema {
		return "agent", agent.File
	}
	if DefaultEntry(root) == "" && anyExists(root, "skills commands agents hooks/hooks.json .mcp.json .lsp.json settings.json") {
		return "claude", file
	}
	return "", ""
}

func anyExists(root, files string) bool {
	return slices.ContainsFunc(strings.Fields(files), func(file string) bool { return exists(root, file) })
}

// addBundle reports whether the folder holds a usable bundle.
func (f *found) addBundle(folder *Plugin) bool {
	format, file := detectBundle(folder.Root)
	if format == "" {
		return false
	}
	raw, problem := folder.readBundleManifest(format, file)
	if problem != nil {
		f.report("", file, problem)
		return false
	}
	p := *folder
	p.Manifest, p.refusal, p.SetupSource, p.BundleFormat, p.declaredIn = nil, nil, "", format, file
	p.bundle = &bundle{}
	for _, part := range bundleParts(format) {
		declared := slices.ContainsFunc(strings.Fields(part.keys), func(key string) bool { return declaresPart(format, part.capability, raw.Get(key)) })
		if declared || anyExists(p.Root, part.files) {
			p.bundle.capabilities = append(p.bundle.capabilities, part.capability)
		}
	}
	p.bundle.hasHookFiles = format != "cursor" && slices.Contains(p.bundle.capabilities, "hooks") &&
		(len(textOrTexts(raw.Get("hooks"))) > 0 || format == "codex" || exists(p.Root, "hooks", "hooks.json"))
	activation := raw.Get("activation")
	if format == "agent" {
		activation = raw.Get("extensions", "ai.openclaw", "activation")
	}
	description := cmp.Or(text(raw.Get("description")), text(raw.Get("shortDescription")), text(raw.Get("interface", "shortDescription")))
	p.declared = jsonedit.NewObject().Set("name", raw.Get("name")).Set("version", raw.Get("version")).
		Set("description", optional(description)).Set("activation", activation)
	p.packageID = bundleID(cmp.Or(text(raw.Get("name")), filepath.Base(p.Root)))
	f.addEntry(&p, p.packageID, p.Root)
	return true
}

func (p *Plugin) readBundleManifest(format, file string) (*jsonedit.Value, *diag.Diagnostic) {
	if problem := p.checkFile(file); problem != "" {
		return nil, diag.Errorf("unsafe-manifest", "unsafe plugin manifest path: %s (validation)", file).WithFix("%s", problem)
	}
	document, err := jsonedit.ReadFile(file, jsonedit.JSON5)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, unparsedManifest(err)
	case !isObject(document.Root):
		return nil, diag.Errorf("invalid-manifest", "plugin manifest must be an object")
	case format == "agent" && text(document.Root.Get("name")) == "":
		return nil, diag.Errorf("invalid-manifest", "agent plugin manifest name must be a non-empty string")
	}
	return document.Root, nil
}

// declaresPart reports whether a manifest key holds paths, or the content itself where the format allows that.
func declaresPart(format, capability string, value *jsonedit.Value) bool {
	onlyPaths := capability == "skills" || capability == "commands" || capability == "agents" || capability == "hooks" && format == "codex"
	return len(textOrTexts(value)) > 0 || !onlyPaths && (value.Len() > 0 || value.IsTrue())
}

func bundleID(name string) string {
	words := strings.FieldsFunc(fold(name), func(r rune) bool { return !isAlphanumeric(r) })
	return cmp.Or(strings.Join(words, "-"), "bundle-plugin")
}

// BundleCapabilities lists the kinds of content in a compatible bundle.
func (p *Plugin) BundleCapabilities() []string {
	if p.bundle == nil {
		return nil
	}
	return p.bundle.capabilities
}

// unusedBundleParts warns of content that the host has no use for.
func (p *Plugin) unusedBundleParts() (warnings []*diag.Diagnostic) {
	for _, capability := range p.BundleCapabilities() {
		if capability == "apps" || capability == "rules" || p.BundleFormat == "cursor" && (capability == "agents" || capability == "hooks") {
			warnings = append(warnings, diag.Warningf("bundle-capability-unused", "bundle capability detected but not wired into OpenClaw yet: %s", capability))
		}
	}
	return warnings
}
