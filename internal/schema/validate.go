package schema

import (
	"cmp"
	"fmt"
	"maps"
	"strings"

	"openclaw/internal/jsonedit"
)

// maxFailures is how many failed keywords OpenClaw reports.
const maxFailures = 8

// A failure is one failed keyword.
type failure struct {
	problems []Problem
	// sumsUp counts the failures just before this one that it makes needless.
	sumsUp int
}

// An outcome is what came of holding one value against one schema.
type outcome struct {
	failures []failure
	// evaluated holds the keys or indexes that the schema accepted, for the unevaluated keywords.
	evaluated map[string]bool
}

func (o *outcome) valid() bool { return len(o.failures) == 0 }

// A run is one validation.
type run struct {
	*document
	// outcomes keeps unions within unions from taking exponential time. An entry is nil while it is being worked out.
	outcomes map[subject]*outcome
	// gaveUp is set when there can be no verdict.
	gaveUp *Problem
}

type subject struct {
	schema, value *jsonedit.Value
	// path has a slash before each key.
	path string
}

// A check is a subject on its way to an outcome.
type check struct {
	*run
	subject
	outcome
}

func (d *document) validate(schema, value *jsonedit.Value) []Problem {
	r := &run{document: d, outcomes: map[subject]*outcome{}}
	result := r.evaluate(subject{schema, value, ""})
	if r.gaveUp != nil {
		return []Problem{*r.gaveUp}
	}
	var kept []failure
	for _, f := range result.failures {
		kept = append(kept[:len(kept)-f.sumsUp], f)
	}
	var problems []Problem
	for _, f := range kept {
		problems = append(problems, f.problems...)
	}
	return problems
}

func (r *run) evaluate(s subject) *outcome {
	known, started := r.outcomes[s]
	if known != nil {
		return known
	}
	c := &check{run: r, subject: s}
	switch {
	case started:
		c.giveUp("the schema's $ref leads back to itself without end")
	case s.schema.IsFalse():
		c.fail("schema is false")
	case isObject(s.schema) && r.gaveUp == nil:
		r.outcomes[s] = nil
		c.keywords()
		r.outcomes[s] = &c.outcome
	}
	return &c.outcome
}

// keywords, and all that it calls, goes in the order in which OpenClaw reports.
func (c *check) keywords() {
	c.typeKeyword()
	switch {
	case isObject(c.value):
		c.objectKeywords()
	case c.value.Kind() == jsonedit.Array:
		c.arrayKeywords()
	case c.value.Kind() == jsonedit.String:
		c.stringKeywords()
	case isFinite(c.value):
		c.numberKeywords()
	}
	c.ref()
	c.allowedValues()
	c.conditional()
	c.combinators()
	c.unevaluated()
}

// against holds the value against another schema.
func (c *check) against(schema *jsonedit.Value) *outcome {
	return c.evaluate(subject{schema, c.value, c.path})
}

// childAgainst holds a member or item against a schema, and notes it as evaluated if it passes.
func (c *check) childAgainst(schema *jsonedit.Value, key string, child *jsonedit.Value) *outcome {
	result := c.evaluate(subject{schema, child, c.path + "/" + key})
	if result.valid() {
		c.noteEvaluated(map[string]bool{key: true})
	}
	return result
}

func (c *check) noteEvaluated(keys map[string]bool) {
	if !c.usesUnevaluated {
		return
	}
	if c.evaluated == nil {
		c.evaluated = map[string]bool{}
	}
	maps.Copy(c.evaluated, keys)
}

// adopt makes the outcome of another schema for the same value part of this one.
func (c *check) adopt(other *outcome) {
	c.add(other.failures...)
	if other.valid() {
		c.noteEvaluated(other.evaluated)
	}
}

func (c *check) add(failures ...failure) {
	c.failures = append(c.failures, failures[:min(len(failures), maxFailures-len(c.failures))]...)
}

func (c *check) fail(format string, arguments ...any) {
	c.add(failure{problems: []Problem{c.problem(fmt.Sprintf(format, arguments...))}})
}

func (c *check) giveUp(message string) {
	problem := c.problem(message)
	c.gaveUp = cmp.Or(c.gaveUp, &problem)
}

func (c *check) problem(message string) Problem {
	return Problem{cmp.Or(strings.ReplaceAll(strings.TrimPrefix(c.path, "/"), "/", "."), rootPath), message}
}

// assert fails with the message, in which %s is the keyword's argument, unless the library finds that the keyword holds.
func (c *check) assert(keyword, message string) {
	if argument := c.schema.Get(keyword); isFinite(argument) && !holds(keyword, argument, c.value) {
		c.fail(message, argument)
	}
}

func (c *check) matches(source, text string) bool {
	if c.gaveUp != nil {
		return false
	}
	matched, ok := c.patterns[source].matches(text)
	if !ok {
		c.giveUp(tooSlow(source))
	}
	return matched
}
