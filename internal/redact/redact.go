// Package redact hides secrets in text, JSON and HTTP headers, and leaves names, keys and other words whole.
//
// How far a secret is hunted depends on what it could be mistaken for. A real token is hidden anywhere, "hunter2" only
// as a whole word, and "test" only where it stands as a credential, as in apiKey=test.
package redact

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"openclaw/internal/jsonedit"
)

// Mark stands in place of a secret.
const Mark = "[redacted]"

// A Secret is a value that must not be shown.
type Secret struct {
	Text string
	// Key is the name of the setting, header or variable that holds it, if known.
	Key string
	// IsName is set if the same text also names something, such as a tool.
	IsName bool
}

// A Set is the secrets to hide. The zero value is ready, and safe for concurrent use.
// Even an empty one hides the credential of an Authorization header.
type Set struct {
	adding   sync.Mutex
	matchers atomic.Pointer[[]*matcher]
}

// Add hides more secrets from now on.
func (s *Set) Add(secrets ...Secret) {
	s.adding.Lock()
	defer s.adding.Unlock()
	all := slices.Clone(s.all())
	known := map[Secret]bool{}
	for _, m := range all {
		known[m.Secret] = true
	}
	for _, secret := range secrets {
		for _, part := range secret.parts() {
			if !known[part] {
				known[part], all = true, append(all, newMatcher(part))
			}
		}
	}
	s.matchers.Store(&all)
}

func (s *Set) all() []*matcher {
	if all := s.matchers.Load(); all != nil {
		return *all
	}
	return nil
}

// parts adds the long lines of a secret, since a key of many lines is printed line by line.
func (s Secret) parts() (parts []Secret) {
	if s.Text = strings.TrimSpace(strings.ToValidUTF8(s.Text, "")); s.Text == "" {
		return nil
	}
	for line := range strings.FieldsFuncSeq(s.Text, func(r rune) bool { return r == '\n' || r == '\r' || r == '\t' }) {
		if line = strings.TrimSpace(line); line != s.Text && len(line) >= minTokenLength {
			parts = append(parts, Secret{Text: line, Key: s.Key})
		}
	}
	return append(parts, s)
}

// A span is the start and end of a part of a text.
type span struct{ start, end int }

// Text hides the secrets in a text, also where they are escaped for a string or URL, or encoded as base64.
func (s *Set) Text(text string) string {
	matchers := s.all()
	spans := slices.Concat(authorizations(text), inBase64(text, matchers))
	for _, m := range matchers {
		spans = append(spans, m.find(text)...)
	}
	if len(spans) == 0 {
		return text
	}
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	var hidden strings.Builder
	done := 0
	for _, found := range spans {
		if found.start >= done {
			hidden.WriteString(text[done:found.start] + Mark)
		}
		done = max(done, found.end)
	}
	return hidden.String() + text[done:]
}

// Field hides the secrets in the value of a named field, such as a header.
func (s *Set) Field(key, text string) string {
	if slices.ContainsFunc(s.all(), func(m *matcher) bool { return m.Text == text && m.isUnder(key) }) {
		return Mark
	}
	label := key + ": "
	if hidden, isLabelled := strings.CutPrefix(s.Text(label+text), label); isLabelled {
		return hidden
	}
	return s.Text(text)
}

// Header hides the value of a header that carries a credential, known or not, and the secrets in any other.
func (s *Set) Header(name, value string) string {
	if !IsCredentialHeader(name) {
		return s.Field(name, value)
	}
	scheme, _ := cutScheme(value)
	return scheme + Mark
}

// Value returns a copy with its secrets hidden. A secret number becomes a string.
func (s *Set) Value(value *jsonedit.Value) *jsonedit.Value {
	return s.valueUnder("", value)
}

func (s *Set) valueUnder(key string, value *jsonedit.Value) *jsonedit.Value {
	switch value.Kind() {
	case jsonedit.String:
		return jsonedit.NewString(s.Field(key, value.Text()))
	case jsonedit.Number:
		if len(s.all()) > 0 && s.Field(key, strconv.FormatFloat(value.Number(), 'f', -1, 64)) == Mark {
			return jsonedit.NewString(Mark)
		}
	case jsonedit.Array:
		items := make([]*jsonedit.Value, value.Len())
		for i, item := range value.Items() {
			items[i] = s.valueUnder(key, item)
		}
		return jsonedit.NewArray(items...)
	case jsonedit.Object:
		object := jsonedit.NewObject()
		for name, member := range value.Members() {
			object.Set(s.keyIn(object, name), s.valueUnder(name, member))
		}
		return object
	}
	return value
}

// keyIn keeps a key, unless it holds a token, which is no name.
func (s *Set) keyIn(object *jsonedit.Value, key string) string {
	if !slices.ContainsFunc(s.all(), func(m *matcher) bool { return m.reach == anywhere && strings.Contains(key, m.Text) }) {
		return key
	}
	if key = s.Text(key); object.Get(key) != nil {
		return fmt.Sprint(key, " ", object.Len()+1)
	}
	return key
}
