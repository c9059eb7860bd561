package schema

import (
	"strconv"

	"openclaw/internal/jsonedit"
)

func (c *check) arrayKeywords() {
	const tooFewOrMany = "must contain at least 1 valid item"
	items, prefix := c.schema.Get("items"), c.schema.Get("prefixItems").Items()
	if items.Kind() == jsonedit.Array {
		c.additionalItems(items.Len())
	}
	contained, counted := c.countContained()
	least, most := c.schema.Get("minContains"), c.schema.Get("maxContains")
	if counted && contained == 0 && (least == nil || least.Number() > 0) {
		c.fail(tooFewOrMany)
	}
	c.tuple(items.Items())
	if isSchema(items) {
		for at := len(prefix); at < c.value.Len(); at++ {
			c.item(items, at)
		}
	}
	if counted && most != nil && contained > most.Number() {
		c.fail(tooFewOrMany)
	}
	c.assert("maxItems", "must not have more than %s items")
	if counted && contained < least.Number() {
		c.fail(tooFewOrMany)
	}
	c.assert("minItems", "must not have fewer than %s items")
	c.tuple(prefix)
	if unique := c.schema.Get("uniqueItems"); unique.IsTrue() && !holds("uniqueItems", unique, c.value) {
		c.fail("must not have duplicate items")
	}
}

func (c *check) item(schema *jsonedit.Value, at int) (valid bool) {
	result := c.childAgainst(schema, strconv.Itoa(at), c.value.Items()[at])
	c.add(result.failures...)
	return result.valid()
}

func (c *check) tuple(schemas []*jsonedit.Value) {
	for at := range min(len(schemas), c.value.Len()) {
		c.item(schemas[at], at)
	}
}

// additionalItems reports the first bad item only.
func (c *check) additionalItems(from int) {
	rest := c.schema.Get("additionalItems")
	for at := from; rest != nil && at < c.value.Len(); at++ {
		if !c.item(rest, at) {
			return
		}
	}
}

func (c *check) countContained() (count float64, counted bool) {
	wanted := c.schema.Get("contains")
	if wanted == nil {
		return 0, false
	}
	for key, item := range children(c.value) {
		if c.childAgainst(wanted, key, item).valid() {
			count++
		}
	}
	return count, true
}
