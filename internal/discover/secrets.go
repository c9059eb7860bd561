package discover

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"openclaw/internal/jsonedit"
)

// The host's rule for names that hold secrets, and its exceptions.
var (
	secretName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)token$|password|secret|(api|encrypt|private).?key|serviceaccount(ref)?$|localservice\.env\.`)
	})
	harmlessName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(max(output|input|completion)?tokens|(context|total)tokens|token(count|limit|budget)|passwordfile)$`)
	})
)

// Secrets returns the config values that must never be printed, longest first: those that a manifest marks in a
// plugin's config and channels, those under a telling name anywhere, and the variables that secret references name.
func (s *Snapshot) Secrets() []string {
	values := map[string]bool{}
	config := s.effective.config
	s.takeReferenced(config, secretMarks{into: values})
	// Paths start below an id, so that a plugin with "secret" in its name does not lose all its config.
	for _, section := range config.Members() {
		secretMarks{into: values}.collect(with(section, nil, "entries"), nil)
		for _, entry := range section.Get("entries").Members() {
			secretMarks{into: values}.collect(entry, nil)
		}
	}
	for _, p := range s.plugins {
		marks := secretMarks{values, p.ConfigSchema, sensitivePaths(p.declared.Get("uiHints"))}
		marks.paths = append(marks.paths, column(p.declared.Get("configContracts", "secretInputs", "paths"), "path")...)
		marks.collect(p.Settings.Get("config"), nil, p.ConfigSchema)
		for id, channel := range p.channelConfigs().Members() {
			marks := secretMarks{values, channel.Get("schema"), sensitivePaths(channel.Get("uiHints"))}
			marks.collect(config.Get("channels", id), nil, marks.schema)
			for _, account := range config.Get("channels", id, "accounts").Members() {
				marks.collect(account, nil, marks.schema)
			}
		}
	}
	return slices.SortedFunc(maps.Keys(values), func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
}

func (s *Snapshot) takeReferenced(value *jsonedit.Value, marks secretMarks) {
	if isSecretReference(value) && value.Get("source").Text() == "env" {
		marks.takeAll(jsonedit.NewString(s.getenv(text(value.Get("id")))))
	}
	for _, member := range value.Members() {
		s.takeReferenced(member, marks)
	}
	for _, item := range value.Items() {
		s.takeReferenced(item, marks)
	}
}

func sensitivePaths(hints *jsonedit.Value) (paths []string) {
	for path, hint := range hints.Members() {
		if hint.Get("sensitive").IsTrue() {
			paths = append(paths, path)
		}
	}
	return paths
}

// secretMarks are the ways in which one config is said to hold secrets.
type secretMarks struct {
	into   map[string]bool
	schema *jsonedit.Value
	// paths are dotted, with * or [] for any key or item.
	paths []string
}

// collect walks a value beside every schema that may apply to it.
func (m secretMarks) collect(value *jsonedit.Value, path []string, schemas ...*jsonedit.Value) {
	if isSecretReference(value) {
		return
	}
	schemas = m.expand(schemas)
	if slices.ContainsFunc(schemas, marksSecret) || slices.ContainsFunc(m.paths, func(pattern string) bool { return matchesPath(pattern, path) }) {
		m.takeAll(value)
		return
	}
	if name := strings.Join(path, "."); text(value) != "" && secretName().MatchString(name) && !harmlessName().MatchString(name) {
		m.takeAll(value)
	}
	for key, member := range value.Members() {
		m.collect(member, append(path, key), memberSchemas(schemas, key)...)
	}
	for _, item := range value.Items() {
		var below []*jsonedit.Value
		for _, schema := range schemas {
			below = slices.Concat(below, schema.Get("items").Items(), schema.Get("prefixItems").Items(), []*jsonedit.Value{schema.Get("items")})
		}
		m.collect(item, append(path, "*"), below...)
	}
}

func (m secretMarks) takeAll(value *jsonedit.Value) {
	switch {
	case isSecretReference(value):
		return
	case value.Kind() == jsonedit.Number:
		m.into[strconv.FormatFloat(value.Number(), 'f', -1, 64)] = true
	case text(value) != "":
		m.into[text(value)] = true
	}
	for _, member := range value.Members() {
		m.takeAll(member)
	}
	for _, item := range value.Items() {
		m.takeAll(item)
	}
}

// isSecretReference reports whether a value only says where a secret is kept.
func isSecretReference(value *jsonedit.Value) bool {
	return value.Len() == 3 && value.Get("source") != nil && value.Get("provider") != nil && value.Get("id") != nil
}

func marksSecret(schema *jsonedit.Value) bool {
	return schema.Get("writeOnly").IsTrue() || schema.Get("format").Text() == "password"
}

// expand adds the schemas that the given ones refer to or combine, whichever branch a value would take.
func (m secretMarks) expand(pending []*jsonedit.Value) (schemas []*jsonedit.Value) {
	for ; len(pending) > 0; pending = pending[1:] {
		schema := pending[0]
		if !isObject(schema) || slices.Contains(schemas, schema) {
			continue
		}
		schemas = append(schemas, schema)
		pending = slices.Concat(pending, schema.Get("allOf").Items(), schema.Get("anyOf").Items(), schema.Get("oneOf").Items(),
			[]*jsonedit.Value{schema.Get("then"), schema.Get("else")})
		if pointer, isLocal := strings.CutPrefix(schema.Get("$ref").Text(), "#"); isLocal {
			pending = append(pending, m.schema.Get(strings.Split(pointer, "/")[1:]...))
		}
	}
	return schemas
}

func memberSchemas(schemas []*jsonedit.Value, key string) (below []*jsonedit.Value) {
	for _, schema := range schemas {
		if property := schema.Get("properties", key); property != nil {
			below = append(below, property)
			continue
		}
		below = append(below, schema.Get("additionalProperties"))
		for _, patterned := range schema.Get("patternProperties").Members() {
			below = append(below, patterned)
		}
	}
	return below
}

func matchesPath(pattern string, path []string) bool {
	rest := strings.ReplaceAll(pattern, "[]", ".*") + "."
	for _, key := range path {
		var matched bool
		if rest, matched = strings.CutPrefix(rest, "*."); !matched {
			if rest, matched = strings.CutPrefix(rest, key+"."); !matched {
				return false
			}
		}
	}
	return rest == ""
}
