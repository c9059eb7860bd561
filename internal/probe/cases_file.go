package probe

import (
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/host"
	"openclaw/internal/jsonedit"
)

// FileName is where an author's cases are, in the plugin's folder.
const FileName = "openclaw.test.json"

// formatVersion is the newest format that can be read. A file with no version has the first.
const formatVersion = 1

// Cases are an author's own tests, and inputs for the probes.
type Cases struct {
	document *jsonedit.Document
}

const anyKind = jsonedit.Null

type kinds map[string]jsonedit.Kind

var (
	fileKeys  = kinds{"version": jsonedit.Number, "config": jsonedit.Object, "inputs": jsonedit.Object, "cases": jsonedit.Array}
	inputKeys = kinds{
		"workerProfile": jsonedit.Object, "badWorkerProfile": jsonedit.Object, "embedding": jsonedit.Object, "requesters": jsonedit.Array,
		"channels": jsonedit.Object, "channelTarget": jsonedit.String, "buttonPayload": jsonedit.String, "nodeParams": jsonedit.Object,
		"prompt": jsonedit.String,
	}
	toolKeys = kinds{"name": jsonedit.String, "tool": jsonedit.String, "args": jsonedit.Object, "expect": anyKind, "error": jsonedit.String}
	hookKeys = kinds{"name": jsonedit.String, "hook": jsonedit.String, "event": jsonedit.Object, "context": jsonedit.Object, "expect": anyKind}
)

// ReadCases refuses a key that it does not know, since a misspelt expectation would always pass.
func ReadCases(file string) (*Cases, error) {
	document, err := jsonedit.ReadFile(file, jsonedit.JSON5)
	if err != nil {
		return nil, err
	}
	c, root := &Cases{document}, document.Root
	if version := root.Get("version"); version.Number() > formatVersion {
		return nil, c.faultf(version, "this file has format %s, and this release reads up to %d", version, formatVersion).WithFix("Upgrade the toolkit.")
	}
	if err := c.checkKeys("the file", root, fileKeys); err != nil {
		return nil, err
	}
	if inputs := root.Get("inputs"); inputs != nil {
		if err := c.checkKeys("inputs", inputs, inputKeys); err != nil {
			return nil, err
		}
		if requesters := inputs.Get("requesters"); requesters != nil && (requesters.Len() != 2 || len(slices.Compact(requesters.Strings())) != 2) {
			return nil, c.faultf(requesters, "requesters must be the ids of two senders")
		}
	}
	for _, each := range c.all() {
		if err := c.checkCase(each); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func (c *Cases) checkCase(each value) error {
	switch {
	case each.Get("hook") != nil:
		return c.checkKeys("a hook's case", each, hookKeys)
	case each.Get("expect") != nil && each.Get("error") != nil:
		return c.faultf(each, "a case cannot have both expect and error")
	case each.Get("tool") != nil:
		return c.checkKeys("a tool's case", each, toolKeys)
	}
	return c.faultf(each, "a case must name a tool or a hook")
}

func (c *Cases) checkKeys(what string, v value, known kinds) error {
	if v.Kind() != jsonedit.Object {
		return c.faultf(v, "%s must be an object", what)
	}
	var names []string
	for name := range known {
		names = append(names, name)
	}
	for key, member := range v.Members() {
		if kind, isKnown := known[key]; !isKnown {
			return host.Suggest(c.faultf(member, "%s has no key %q", what, key), key, "keys", names)
		} else if kind != anyKind && member.Kind() != kind {
			return c.faultf(member, "%s must be %s", key, kind)
		}
	}
	return nil
}

func (c *Cases) faultf(at value, format string, args ...any) *diag.Diagnostic {
	return diag.Errorf("invalid-test-cases", format, args...).At(c.document.Position(at))
}

func (c *Cases) get(keys ...string) value {
	if c == nil {
		return nil
	}
	return c.document.Root.Get(keys...)
}

// Config returns the plugin's config for the run, or nil.
func (c *Cases) Config() *jsonedit.Value { return c.get("config") }

func (c *Cases) input(key string) value { return c.get("inputs", key) }

func (c *Cases) all() []value { return c.get("cases").Items() }
