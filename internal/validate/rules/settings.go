package rules

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"openclaw/internal/declare"
	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/sdk/imports"
)

var _ = register(Rule{
	Title: "Settings",
	Codes: []Code{{
		Name: "settings-misread", Severity: diag.Warning,
		Cause:       "The code reads a setting of its schema from something named like a config, or `pluginConfig` from a handler's arguments, and never looks at `api.pluginConfig` or `plugins.entries.<id>.config`.",
		Consequence: "`api.config` and `ctx.config` are OpenClaw's whole config, and `register` has no second argument, so what the operator sets has no effect.",
		Remedy:      "Read `api.pluginConfig`.",
	}, {
		Name: "secretref-not-declared", Severity: diag.Warning, OneCause: true,
		Cause:       "A setting accepts a SecretRef, `configContracts.secretInputs` does not list it, and the code does not resolve it with the SDK.",
		Consequence: "The plugin gets the reference in place of the secret, which reads `[object Object]` as text.",
		Remedy:      "List its path under `configContracts.secretInputs.paths`.",
	}, {
		Name: "channel-schema-rejects-enabled", Severity: diag.Warning,
		Cause:       "A channel's schema, or that of its accounts, allows no other keys than its own and lacks `enabled`.",
		Consequence: "Operators and OpenClaw's set-up write `enabled` there, which makes the whole config invalid.",
		Remedy:      "Add `enabled` as a boolean.",
	}},
	Run: func(p *Pass) {
		eachComparison(comparison.checkSettingsAreRead)(p)
		checkSecretInputs(p)
		for id, channel := range p.Declared("channelConfigs").Members() {
			checkEnabled(p, "channels."+id, channel.Get("schema"), channel.Get("schema"))
		}
	},
})

func (p *Pass) mentions(words ...string) bool {
	return slices.ContainsFunc(p.Imports.Files, func(file *imports.File) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(file.Text, word) })
	})
}

// checkSettingsAreRead leaves out tool plugins, providers and channels, to which the SDK or the host hands their settings.
func (c comparison) checkSettingsAreRead() {
	var names []string
	for name := range c.Declared("configSchema", "properties").Members() {
		if name != "enabled" && name != "config" {
			names = append(names, regexp.QuoteMeta(name))
		}
	}
	if names == nil || c.full.Reads.Settings || c.full.Schemas.Generated != nil || len(c.plugin.Channels) > 0 || declare.HasSelectable(c.Declared()) {
		return
	}
	if c.mentions(".pluginConfig", "PluginConfigObject") {
		c.checkSettingsHolder()
		return
	}
	holder := `(?i:config|cfg|settings|options)(\(\))?`
	if c.mentions(".entries") && c.mentions(".plugins") {
		// The code knows the way to its entry, so only a read from the entry itself is wrong.
		holder = `\.plugins\??\.entries(\??\.\w+|(\?\.)?\[[^\]]+\])`
	}
	read, err := regexp.Compile(holder + `\??\.(?P<name>` + strings.Join(names, "|") + `)\b`)
	if err != nil {
		return
	}
	for _, file := range c.Imports.Files {
		if match := read.FindStringSubmatchIndex(file.Text); match != nil {
			start, end := match[2*read.SubexpIndex("name")], match[1]
			c.Report(diag.Warningf("settings-misread", "the setting %s is read here, but not from api.pluginConfig, so the operator's value never arrives", file.Text[start:end]).
				Over(file.Path, file.Text, start, end).WithFix("Read api.pluginConfig. api.config is OpenClaw's whole config."))
			return
		}
	}
}

var settingsRead = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\.pluginConfig\b`) })

// checkSettingsHolder reports a plugin that reads pluginConfig only from a handler's event or context. A node policy's context has it.
func (c comparison) checkSettingsHolder() {
	if len(c.registered("registerNodeInvokePolicy")) > 0 || c.mentions("ctx.register", "ctx.on(", "PluginConfigObject") {
		return
	}
	var at diag.Position
	for _, file := range c.Imports.Files {
		for _, match := range settingsRead().FindAllStringIndex(file.Text, -1) {
			before := strings.TrimSuffix(strings.TrimSuffix(file.Text[:match[0]], "?"), ")")
			start := len(strings.TrimRightFunc(before, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }))
			if holder := before[start:]; holder != "ctx" && holder != "event" {
				return
			}
			at = cmp.Or(at, diag.AtOffset(file.Path, file.Text, start))
		}
	}
	if at.File != "" {
		c.Report(diag.Warningf("settings-misread", "a handler's event and context have no pluginConfig, so the operator's settings never arrive").
			At(at).WithFix("Read api.pluginConfig."))
	}
}

func checkSecretInputs(p *Pass) {
	if len(p.Plugins) == 0 || p.Manifest == nil {
		return
	}
	undeclared := p.Plugins[0].UndeclaredSecretInputs()
	if len(undeclared) == 0 || p.mentions("resolveConfiguredSecretInput", "resolveRequiredConfiguredSecretRef", "resolveSecretRef") {
		return
	}
	for _, setting := range undeclared {
		// The host resolves the keys of web providers by itself.
		if setting.Path == "webSearch.apiKey" || setting.Path == "webFetch.apiKey" {
			continue
		}
		p.Report(diag.Warningf("secretref-not-declared", "%s accepts a SecretRef, but is not in configContracts.secretInputs, so the plugin gets the reference and not the secret", setting.Path).
			At(p.Manifest.JSON.Position(setting.Schema)).WithFix(`Add {"path": %q, "expected": "string"} to configContracts.secretInputs.paths.`, setting.Path))
	}
}

func checkEnabled(p *Pass, path string, root, schema *jsonedit.Value) {
	isChannel := schema == root
	if pointer, isLocal := strings.CutPrefix(schema.Get("$ref").Text(), "#/"); isLocal {
		schema = root.Get(strings.Split(pointer, "/")...)
	}
	if schema.Get("additionalProperties").IsFalse() && schema.Get("properties", "enabled") == nil && schema.Get("patternProperties") == nil {
		p.Report(diag.Warningf("channel-schema-rejects-enabled", "the schema refuses %s.enabled, so writing it makes the whole config invalid", path).
			At(p.Manifest.JSON.Position(schema)).WithFix(`Add "enabled": {"type": "boolean"} to its properties.`))
	}
	if account := schema.Get("properties", "accounts", "additionalProperties"); isChannel && account != nil {
		checkEnabled(p, path+".accounts.<id>", root, account)
	}
}
