package schema

import (
	"math"
	"strings"

	"openclaw/internal/jsonedit"
	"openclaw/internal/weburl"
)

func (c *check) typeKeyword() {
	held := c.schema.Get("type")
	hasType := c.value != nil && (c.value.Kind() != jsonedit.Number || isFinite(c.value))
	switch {
	case held == nil || hasType && holds("type", held, c.value):
	case held.Kind() == jsonedit.String:
		c.fail("must be %s", held.Text())
	default:
		c.fail("must be either %s", strings.Join(held.Strings(), " or "))
	}
}

func (c *check) stringKeywords() {
	text := c.value.Text()
	if most := c.schema.Get("maxLength"); isFinite(most) && float64(length(text)) > most.Number() {
		c.fail("must not have more than %s characters", most)
	}
	if least := c.schema.Get("minLength"); isFinite(least) && float64(length(text)) < least.Number() {
		c.fail("must not have fewer than %s characters", least)
	}
	if c.schema.Get("format").Text() == "uri" && !weburl.Valid(text) {
		c.fail(`must match format "uri"`)
	}
	if format := c.schema.Get("format").Text(); c.checksFormats && !hasFormat(text, format) {
		c.fail(`must match format "%s"`, format)
	}
	if source := c.schema.Get("pattern"); source.Kind() == jsonedit.String && !c.matches(source.Text(), text) {
		c.fail(`must match pattern "%s"`, c.patterns[source.Text()].source)
	}
}

func (c *check) numberKeywords() {
	c.assert("exclusiveMaximum", "must be < %s")
	c.assert("exclusiveMinimum", "must be > %s")
	c.assert("maximum", "must be <= %s")
	c.assert("minimum", "must be >= %s")
	if step := c.schema.Get("multipleOf"); isFinite(step) && !isMultiple(c.value.Number(), step.Number()) {
		c.fail("must be multiple of %s", step)
	}
}

// isMultiple allows OpenClaw's rounding error, where the library is exact.
func isMultiple(number, step float64) bool {
	dividesOne := math.Mod(1/step, 1) == 0
	return dividesOne && number == math.Trunc(number) || math.Abs(math.Remainder(number, step)) < 1e-10
}
