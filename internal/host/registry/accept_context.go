package registry

import (
	"slices"

	"openclaw/internal/diag"
)

func acceptContextEngine(c *call) error {
	id := text(c.arg(0))
	switch {
	case id == "":
		return invalid("context engine registration missing id")
	case !isFunction(c.arg(1)):
		return invalid(`context engine "%s" registration missing factory`, id)
	case id == "legacy":
		return reserved("context engine id reserved by core: %s", id)
	case c.hasOwn(id):
		return nil
	}
	return c.addFirst(id, " (plugin:%s)")
}

func acceptCompactionProvider(c *call) error {
	id := text(c.arg(0).Get("id"))
	switch {
	case id == "":
		return invalid("compaction provider registration missing id")
	case !hasFunctions(c.arg(0), "summarize"):
		return invalid(`compaction provider "%s" registration missing summarize`, id)
	}
	return c.addFirst(id, ownerLabelled)
}

func acceptMemoryCapability(c *call) error {
	if !slices.Contains(c.plugin.Kinds, "memory") {
		c.throwf("Error", "only memory plugins can register a memory capability")
	}
	if len(c.plugin.Kinds) > 1 && !c.plugin.HoldsMemorySlot {
		return diag.Warningf("slot-not-held", "dual-kind plugin not selected for memory slot; skipping memory capability registration")
	}
	return acceptAnything(c)
}

func acceptDetachedTaskRuntime(c *call) error {
	if owner := c.claim(c.method.thing, ""); c.isForeign(owner) {
		return duplicate("detached task runtime already registered by %s", owner)
	}
	return acceptAnything(c)
}
