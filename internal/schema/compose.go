package schema

import "openclaw/internal/jsonedit"

func (c *check) ref() {
	ref, ok := c.references[c.schema]
	switch {
	case ref.target != nil:
		c.adopt(c.against(ref.target))
	case ok:
		// Splitting a schema by type takes away the place that a pointer into it names, in OpenClaw too.
		c.fail("schema is false")
	}
}

func (c *check) conditional() {
	condition := c.schema.Get("if")
	if condition == nil {
		return
	}
	keyword := "else"
	if met := c.against(condition); met.valid() {
		keyword = "then"
		c.adopt(met)
	}
	branch := c.against(c.schema.Get(keyword))
	// OpenClaw tells what is wrong within "else", but not within "then".
	if branch.valid() || keyword == "else" {
		c.adopt(branch)
	}
	if !branch.valid() {
		c.fail("must match %q schema", keyword)
	}
}

func (c *check) combinators() {
	if excluded := c.schema.Get("not"); excluded != nil && c.against(excluded).valid() {
		c.fail("must not be valid")
	}
	for _, branch := range c.schema.Get("allOf").Items() {
		c.adopt(c.against(branch))
	}
	if branches := c.schema.Get("anyOf").Items(); branches != nil && c.countMatches(branches, !c.usesUnevaluated) == 0 {
		c.fail("must match a schema in anyOf")
	}
	if branches := c.schema.Get("oneOf").Items(); branches != nil && c.countMatches(branches, false) != 1 {
		c.fail("must match exactly one schema in oneOf")
	}
}

// countMatches adopts the branches that match, or all of them if none does.
func (c *check) countMatches(branches []*jsonedit.Value, firstIsEnough bool) (count int) {
	for _, branch := range branches {
		if result := c.against(branch); result.valid() {
			c.adopt(result)
			if count++; firstIsEnough {
				break
			}
		}
	}
	if count == 0 {
		for _, branch := range branches {
			c.adopt(c.against(branch))
		}
	}
	return count
}

func (c *check) unevaluated() {
	if c.value.Kind() != jsonedit.Array {
		c.remaining("unevaluatedProperties", "properties", "")
		return
	}
	c.remaining("unevaluatedItems", "items", "")
	// To this keyword OpenClaw's arrays are objects too, and an evaluated item is not an evaluated property.
	c.remaining("unevaluatedProperties", "properties", ".")
}

func (c *check) remaining(keyword, noun, keyPrefix string) {
	rest := c.schema.Get(keyword)
	if rest == nil {
		return
	}
	for key, child := range children(c.value) {
		if !c.evaluated[keyPrefix+key] && !c.childAgainst(rest, keyPrefix+key, child).valid() {
			c.fail("must not have unevaluated %s", noun)
			return
		}
	}
}
