package registry

import (
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
)

func acceptService(c *call) error {
	given := c.arg(0).Get("id")
	switch id := text(given); {
	case given.Kind() != jsonedit.String:
		return invalid("%s registration id cannot be normalized", c.method.thing)
	case id == "":
		return invalid("%s registration missing id", c.method.thing)
	case c.hasOwn(id):
		return nil
	default:
		return c.addFirst(id, ownerInBrackets)
	}
}

func acceptReload(c *call) error {
	policy := c.subject()
	prefixes := slices.Concat(policy.Get("restartPrefixes").Items(), policy.Get("hotPrefixes").Items(), policy.Get("noopPrefixes").Items())
	if len(texts(prefixes...)) == 0 {
		return diag.Warningf("invalid-registration", "reload registration missing prefixes")
	}
	return acceptAnything(c)
}
