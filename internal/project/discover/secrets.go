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
	"openclaw/internal/redact"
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
// plugin's config and channels, those under a telling name anywhere, the credentials in headers and URLs, and the
// variables that secret references name.
func (s *Snapshot) Secrets() []redact.Secret {
	values := map[redact.Secret]bool{}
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
	secrets := slices.SortedFunc(maps.Keys(values), func(a, b redact.Secret) int {
		return cmp.Or(len(b.Text)-len(a.Text), strings.Compare(a.Text, b.Text), strings.Compare(a.Key, b.Key))
	})
	names := sync.OnceValue(s.declaredNames)
	for i := range secrets {
		secrets[i].IsName = names()[secrets[i].Text]
	}
	return secrets
}

// declaredNames are those that manifests give to plugins, tools, channels, providers and settings.
func (s *Snapshot) declaredNames() map[string]bool {
	names := map[string]bool{}
	for _, p := range s.plugins {
		declared := slices.Concat([]string{p.ID, p.declared.Get("name").Text()}, p.declared.Get("channels").Strings(), p.declared.Get("providers").Strings())
		for _, contract := range p.declared.Get("contracts").Members() {
			declared = append(declared, contract.Strings()...)
		}
		for setting := range p.ConfigSchema.Get("properties").Members() {
			declared = append(declared, setting)
		}
		for _, name := range declared {
			names[name] = true
		}
	}
	return names
}

func (s *Snapshot) takeReferenced(value *jsonedit.Value, marks secretMarks) {
	if isSecretReference(value) && value.Get("source").Text() == "env" {
		variable := text(value.Get("id"))
		marks.takeAll(variable, jsonedit.NewString(s.getenv(variable)))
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
	into   map[redact.Secret]bool
	schema *jsonedit.Value
	// paths are dotted, with * or [] for any key or item.
	paths []string
}

// collect walks a value beside every schema that may apply to it.
func (m secretMarks) collect(value *jsonedit.Value, path []string, schemas ...*jsonedit.Value) {
	if isSecretReference(value) {
		return
	}
	schemas, key := m.expand(schemas), lastKey(path)
	if slices.ContainsFunc(schemas, marksSecret) || slices.ContainsFunc(m.paths, func(pattern string) bool { return matchesPath(pattern, path) }) {
		m.takeAll(key, value)
		return
	}
	if name := strings.Join(path, "."); text(value) != "" && secretName().MatchString(name) && !harmlessName().MatchString(name) {
		m.takeAll(key, value)
	}
	// A number needs a stricter name, since passwordLength is no secret.
	if value.Kind() == jsonedit.Number && redact.IsCredentialName(key) {
		m.takeAll(key, value)
	}
	m.takeCredentials(key, text(value), slices.ContainsFunc(path, func(key string) bool { return strings.HasSuffix(strings.ToLower(key), "headers") }))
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

// lastKey is the name of a setting, or of the list that it is in.
func lastKey(path []string) string {
	for _, key := range slices.Backward(path) {
		if key != "*" {
			return key
		}
	}
	return ""
}

// takeCredentials leaves alone a setting such as auth: "oauth", which only as a header would hold one.
func (m secretMarks) takeCredentials(key, text string, isHeader bool) {
	secrets := redact.InURL(text)
	if isHeader || strings.EqualFold(key, "authorization") || strings.EqualFold(key, "cookie") {
		secrets = append(secrets, redact.InHeader(key, text)...)
	}
	for _, secret := range secrets {
		if secret.Text != "" {
			m.into[secret] = true
		}
	}
}

func (m secretMarks) takeAll(key string, value *jsonedit.Value) {
	switch {
	case isSecretReference(value):
		return
	case value.Kind() == jsonedit.Number:
		m.into[redact.Secret{Text: strconv.FormatFloat(value.Number(), 'f', -1, 64), Key: key}] = true
	case text(value) != "":
		m.into[redact.Secret{Text: text(value), Key: key}] = true
		m.takeCredentials(key, text(value), true)
	}
	for name, member := range value.Members() {
		m.takeAll(name, member)
	}
	for _, item := range value.Items() {
		m.takeAll(key, item)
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
