package registry

import (
	"cmp"
	"slices"

	"openclaw/internal/jsonedit"
	"openclaw/internal/release"
	"openclaw/internal/schema"
)

var isSlotKey = pattern(`[A-Za-z][A-Za-z0-9_]*`)

func acceptSessionExtension(c *call) error {
	extension := c.subject()
	namespace, slot := text(extension.Get("namespace")), extension.Get("sessionEntrySlotKey")
	fault := cmp.Or(
		when(namespace == "" || text(extension.Get("description")) == "", "session extension registration requires namespace and description"),
		when(!isOptionalFunction(extension.Get("project")), "session extension projector must be a function"),
		when(IsAsyncFunction(extension.Get("project")), "session extension projector must be synchronous"),
		when(!isOptionalFunction(extension.Get("cleanup")), "session extension cleanup must be a function"),
		when(slot != nil, c.slotKeyFault(slot)),
	)
	if fault != "" {
		return invalid("%s", fault)
	}
	if slot != nil && !c.hasOwn(namespace) {
		if owner := c.claim("session slot", text(slot)); owner != "" {
			return duplicate("sessionEntrySlotKey already registered: %s", text(slot)).WithFix("The plugin %s registered it first.", owner)
		}
	}
	return c.addOwn(namespace)
}

func (c *call) slotKeyFault(slot value) string {
	key := text(slot)
	return cmp.Or(
		textFault("sessionEntrySlotKey", slot),
		when(!isSlotKey(key), "sessionEntrySlotKey must be an identifier-style field name"),
		when(c.plugin.Release.Has(release.SessionSlots, key), "sessionEntrySlotKey is reserved by SessionEntry: "+key),
		when(slices.Contains(objectKeys, key), "sessionEntrySlotKey is reserved by Object: "+key),
	)
}

func acceptSchedulerJob(c *call) error {
	job := c.subject()
	switch id := text(job.Get("id")); {
	case c.hasOwn(id):
	case id == "" || text(job.Get("sessionKey")) == "" || text(job.Get("kind")) == "":
		return invalid("session scheduler job registration requires unique id, sessionKey, and kind")
	case !isOptionalFunction(job.Get("cleanup")):
		return invalid("session scheduler job cleanup must be a function: %s", id)
	}
	return c.addOwn(text(job.Get("id")))
}

func acceptSessionAction(c *call) error {
	action := c.subject()
	id, scopes := text(action.Get("id")), action.Get("requiredScopes")
	if id == "" || !isOptionalText(action.Get("description")) || !isOptionalTextList(scopes) || !hasFunctions(action, "handler") {
		return invalid("session action registration requires id, handler, and valid optional fields")
	}
	if scope := unknownScope(texts(scopes.Items()...)); scope != "" {
		return invalid("session action requiredScopes contains unknown operator scope: %s", scope)
	}
	switch input := action.Get("schema"); {
	case input == nil:
	case !isPlainJSON(input):
		return invalid("session action schema must be JSON-compatible: %s", id)
	case input.Kind() != jsonedit.Bool && input.Kind() != jsonedit.Object:
		return invalid("session action schema must be a JSON schema object or boolean: %s", id)
	default:
		if _, err := schema.Compile(input); err != nil {
			return invalid("session action schema is not valid JSON Schema: %s: %s", id, err)
		}
	}
	return c.addOwn(id)
}

func acceptEventSubscription(c *call) error {
	id := text(c.subject().Get("id"))
	switch {
	case id == "" || !hasFunctions(c.arg(0), "handle"):
		return invalid("agent event subscription registration requires id and handle")
	case !isOptionalTextList(c.arg(0).Get("streams")):
		return invalid("agent event subscription streams must be an array of strings: %s", id)
	}
	return c.addOwn(id)
}

func acceptRuntimeLifecycle(c *call) error {
	id := text(c.subject().Get("id"))
	if id == "" {
		return invalid("runtime lifecycle registration missing id")
	}
	for _, name := range []string{"cleanup", "dispose"} {
		if !c.hasOwn(id) && !isOptionalFunction(c.arg(0).Get(name)) {
			return invalid("runtime lifecycle %s must be a function: %s", name, id)
		}
	}
	return c.addOwn(id)
}
