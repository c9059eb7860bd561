package schema

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"openclaw/internal/jsonedit"
)

// A Reach says which absent settings get a made-up value.
type Reach int

// The reaches, each of which includes those before it.
const (
	// Required settings are those without which the schema refuses a config.
	Required Reach = iota
	// Secrets are the settings that are named like a key, a token or a password.
	Secrets
	// Credentials are the settings that are named like a key, an account or an address.
	Credentials
	// Features are all others that may unlock something: texts, numbers, lists and switches.
	Features
)

const maxMadeUpDepth = 4

func named(pattern string) func(name string) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
	return func(name string) bool { return compiled().MatchString(name) }
}

var (
	// IsCredential reports whether a setting or an environment variable is named like a key, an account or an address.
	IsCredential = named(`(?i:key|token|secret|password|passwd|credentials?|url|uri|endpoint|host|domain|dsn|user(name)?|account|email)$|(^id|Id|_id|_ID)$`)
	isSecret     = named(`(?i)(key|token|secret|password|passwd|credentials?)$`)
	isAddress    = named(`(?i)(url|uri|endpoint|dsn)$`)
	isPath       = named(`(?i)(path|dir|directory|folder|file|bin|binary)$`)
	turnsOff     = named(`^(?i:disable|skip|deny|block|exclude|omit|hide|dry|read_?only|offline)|^no[A-Z_]|(?i:disabled)$`)
)

// Covers reports whether an optional setting or an environment variable with that name is within reach.
func (r Reach) Covers(name string) bool {
	return r == Features || r == Credentials && IsCredential(name) || r == Secrets && isSecret(name)
}

// MadeUpText returns a text that suits the name of a setting or an environment variable.
func MadeUpText(name string) string {
	switch {
	case isAddress(name):
		return "https://" + placeholderText + ".invalid"
	case isPath(name):
		return filepath.Join(os.TempDir(), placeholderText)
	case strings.HasSuffix(strings.ToLower(name), "email"):
		return "user@" + placeholderText + ".invalid"
	}
	return placeholderText
}

// MakeUp returns a copy of a config with values for its absent settings, and their dotted keys.
func MakeUp(schema, config *jsonedit.Value, reach Reach) (filled *jsonedit.Value, keys []string) {
	m := &maker{placeholders: placeholders{root: schema}, reach: reach}
	return m.object(schema, config, nil), m.keys
}

type maker struct {
	placeholders
	reach Reach
	keys  []string
}

func (m *maker) object(of, given *jsonedit.Value, path []string) *jsonedit.Value {
	filled := given.CopyObject()
	set := func(key string, value *jsonedit.Value) {
		if value != nil {
			filled.Set(key, value)
			m.keys = append(m.keys, strings.Join(append(slices.Clip(path), key), "."))
		}
	}
	for key, value := range m.placeholder(of, "", 0).Members() {
		if filled.Get(key) == nil {
			set(key, value)
		}
	}
	if m.reach == Required || len(path) > maxMadeUpDepth || m.built > maxPlaceholderValues {
		return filled
	}
	for key, property := range of.Get("properties").Members() {
		property = dereference(m.root, property)
		switch current := cmp.Or(filled.Get(key), property.Get("default")); {
		case property.Get("properties") != nil && (current == nil || current.Kind() == jsonedit.Object):
			before := len(m.keys)
			if inner := m.object(property, current, append(slices.Clip(path), key)); len(m.keys) > before {
				filled.Set(key, inner)
			}
		case filled.Get(key) == nil && (current == nil || !current.IsTruthy()):
			set(key, m.optional(key, property))
		}
	}
	return filled
}

// optional returns nil for a setting that is out of reach, or that may as well turn something off.
func (m *maker) optional(key string, of *jsonedit.Value) *jsonedit.Value {
	if of.Get("enum") != nil || turnsOff(key) || !m.reach.Covers(key) && key != "enabled" {
		return nil
	}
	value := m.placeholder(of, key, 1)
	if value.Kind() == jsonedit.Array && value.Len() == 0 {
		return jsonedit.NewArray(m.placeholder(of.Get("items"), "", 1))
	}
	if value.Kind() == jsonedit.Object && of.Get("minProperties").Number() == 0 {
		return nil
	}
	return value
}
