package schema

import (
	"strings"

	"openclaw/internal/jsonedit"
)

func (c *check) objectKeywords() {
	if missing := c.missing(c.schema.Get("required")); missing != nil {
		c.failRequired(missing)
	}
	c.additionalProperties()
	c.dependencies("dependencies")
	c.dependencies("dependentRequired")
	c.dependencies("dependentSchemas")
	for source, schema := range c.schema.Get("patternProperties").Members() {
		for key, member := range c.value.Members() {
			if c.matches(source, key) {
				c.add(c.childAgainst(schema, key, member).failures...)
			}
		}
	}
	for key, schema := range c.schema.Get("properties").Members() {
		if member := c.value.Get(key); member != nil {
			c.add(c.childAgainst(schema, key, member).failures...)
		}
	}
	c.propertyNames()
	c.assert("minProperties", "must not have fewer than %s properties")
	c.assert("maxProperties", "must not have more than %s properties")
}

func (c *check) missing(keys *jsonedit.Value) (missing []string) {
	for _, key := range keys.Strings() {
		if c.value.Get(key) == nil {
			missing = append(missing, key)
		}
	}
	return missing
}

func (c *check) failRequired(keys []string) {
	var f failure
	for _, key := range keys {
		problem := c.problem("must have required property '" + key + "'")
		if name := strings.TrimSpace(key); name != "" {
			problem.Path = strings.TrimPrefix(problem.Path+"."+name, rootPath+".")
		}
		f.problems = append(f.problems, problem)
	}
	c.add(f)
}

func (c *check) additionalProperties() {
	rest := c.schema.Get("additionalProperties")
	if rest == nil {
		return
	}
	var refused []string
	for key, member := range c.value.Members() {
		if c.isDeclared(key) {
			continue
		}
		if result := c.childAgainst(rest, key, member); !result.valid() {
			c.add(result.failures...)
			refused = append(refused, key)
		}
	}
	if refused == nil {
		return
	}
	f := failure{problems: []Problem{c.problem(`must not have additional properties: "` + strings.Join(refused, `", "`) + `"`)}}
	if rest.IsFalse() {
		f.sumsUp = len(refused)
	}
	c.add(f)
}

func (c *check) isDeclared(key string) bool {
	if c.schema.Get("properties", key) != nil {
		return true
	}
	for source := range c.schema.Get("patternProperties").Members() {
		if c.matches(source, key) {
			return true
		}
	}
	return false
}

func (c *check) dependencies(keyword string) {
	for key, needs := range c.schema.Get(keyword).Members() {
		if c.value.Get(key) == nil {
			continue
		}
		missing := c.missing(needs)
		switch {
		case isSchema(needs):
			c.adopt(c.against(needs))
		case missing == nil:
		case needs.Len() == 1:
			c.failRequired(missing)
		default:
			c.fail("must have properties %s when property %s is present", strings.Join(needs.Strings(), ", "), key)
			if keyword == "dependentRequired" {
				// Each further missing property counts towards the limit, though it is not shown.
				c.add(make([]failure, len(missing)-1)...)
			}
		}
	}
}

func (c *check) propertyNames() {
	schema := c.schema.Get("propertyNames")
	if schema == nil {
		return
	}
	var refused []string
	for key := range c.value.Members() {
		if result := c.evaluate(subject{schema, jsonedit.NewString(key), c.path + "/" + key}); !result.valid() {
			c.add(result.failures...)
			refused = append(refused, key)
		}
	}
	if refused != nil {
		c.fail("property names %s are invalid", strings.Join(refused, ", "))
	}
}
