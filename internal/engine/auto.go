package engine

import (
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/engine/needs"
	"openclaw/internal/js/bundle/cache"
)

// Choose returns the engine for a plugin with these entry files. Auto gives Node only to a live session whose code
// imports what the embedded engine lacks.
func (o Options) Choose(plugin string, entries ...string) Kind {
	if o.Engine != Auto {
		return o.Engine
	}
	if o.Live == nil {
		return Embedded
	}
	if o.Debugger != nil || o.Coverage != nil {
		return Node
	}
	found := needs.Find(o.Root, entries, cache.DefaultDir())
	if len(found) == 0 {
		return Embedded
	}
	kind, note := Node, diag.Infof("engine-chosen", "%s runs on Node, as %s uses %s", plugin, found[0].By, found[0].What)
	if _, err := findNode(); err != nil {
		var missing []string
		for _, need := range found {
			missing = append(missing, need.What+" ("+need.By+")")
		}
		kind, note = Embedded, diag.Warningf("needs-node", "%s runs on the embedded engine, which lacks %s", plugin, strings.Join(missing, ", ")).
			WithFix("Code that uses this will fail. With Node.js 24 or later on PATH, the plugin runs there.")
	}
	if o.Announce != nil {
		o.Announce(note)
	}
	return kind
}
