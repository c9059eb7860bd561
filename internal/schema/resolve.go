package schema

import (
	"net/url"
	"strings"

	"openclaw/internal/jsonedit"
)

// A scope is what a reference is relative to: the nearest enclosing schema with an $id, and that id made absolute.
type scope struct {
	resource *jsonedit.Value
	base     string
}

func (s scope) enter(schema *jsonedit.Value) scope {
	if id := schema.Get("$id"); id.Kind() == jsonedit.String && schema != s.resource || id.Text() != "" && s.base == "" {
		return scope{schema, s.absolute(id.Text())}
	}
	return s
}

func (s scope) absolute(id string) string {
	id, _, _ = strings.Cut(id, "#")
	if base, err := url.Parse(s.base); err == nil && base.IsAbs() && base.Opaque == "" {
		if resolved, err := base.Parse(id); err == nil {
			return resolved.String()
		}
	}
	return id
}

// resolve finds the target of a reference within the document, or returns nil. It looks nowhere else.
func (s scope) resolve(root *jsonedit.Value, ref string) (*jsonedit.Value, scope) {
	id, fragment, hasFragment := strings.Cut(ref, "#")
	switch {
	case id == "" && !hasFragment:
		return nil, s
	case id != "" && id != s.resource.Get("$id").Text():
		s = scope{resource: root}.findResource(root, id, s.absolute(id))
	}
	if fragment == "" {
		return s.resource, s
	}
	if pointer, ok := strings.CutPrefix(fragment, "/"); ok {
		return s.follow(s.resource, pointer)
	}
	return findAnchor(s.resource, unescape(fragment)), s
}

// resolveLoosely is how OpenClaw resolves while it validates. It pays no heed to an id before a pointer,
// and tries a pointer that leads nowhere from each subschema in turn.
func (s scope) resolveLoosely(root *jsonedit.Value, ref string) (*jsonedit.Value, scope) {
	id, pointer, isPointer := strings.Cut(ref, "#/")
	if !isPointer {
		return s.resolve(root, ref)
	}
	if id != "" {
		s = scope{resource: root}.enter(root)
	}
	return s.search(s.resource, pointer)
}

// search keeps the last match.
func (s scope) search(schema *jsonedit.Value, pointer string) (*jsonedit.Value, scope) {
	target, targetScope := s.follow(schema, pointer)
	if target != nil {
		return target, targetScope
	}
	for _, child := range subschemas(schema) {
		if found, foundScope := s.enter(child).search(child, pointer); found != nil {
			target, targetScope = found, foundScope
		}
	}
	return target, targetScope
}

func (s scope) findResource(schema *jsonedit.Value, id, absolute string) scope {
	s = s.enter(schema)
	if own := schema.Get("$id").Text(); own != "" && (s.base == absolute || strings.TrimSuffix(own, "#") == id) {
		return s
	}
	for _, child := range subschemas(schema) {
		if found := s.findResource(child, id, absolute); found.resource != nil {
			return found
		}
	}
	return scope{}
}

func (s scope) follow(target *jsonedit.Value, pointer string) (*jsonedit.Value, scope) {
	for segment := range strings.SplitSeq(pointer, "/") {
		target = childAt(target, strings.ReplaceAll(strings.ReplaceAll(unescape(segment), "~1", "/"), "~0", "~"))
		s = s.enter(target)
	}
	if !isSchema(target) {
		return nil, s
	}
	return target, s
}

func childAt(parent *jsonedit.Value, key string) *jsonedit.Value {
	for name, child := range children(parent) {
		if name == key {
			return child
		}
	}
	return nil
}

func findAnchor(schema *jsonedit.Value, anchor string) *jsonedit.Value {
	if schema.Get("$anchor").Text() == anchor || schema.Get("$dynamicAnchor").Text() == anchor {
		return schema
	}
	for _, child := range subschemas(schema) {
		if child.Get("$id") == nil {
			if found := findAnchor(child, anchor); found != nil {
				return found
			}
		}
	}
	return nil
}

func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}
