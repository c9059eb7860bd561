// Package jsonedit reads, edits and writes JSON as JavaScript does: its key order, its numbers and
// its strings, which may hold lone surrogates (kept here as WTF-8).
package jsonedit

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strconv"
)

// Kind is the JSON type of a value.
type Kind uint8

// The kinds. Absent is the kind of a nil *Value, which stands for JavaScript's undefined.
const (
	Absent Kind = iota
	Null
	Bool
	Number
	String
	Array
	Object
)

func (k Kind) String() string {
	return [...]string{"undefined", "null", "boolean", "number", "string", "array", "object"}[k]
}

// A Value is a JSON value. Reading from nil or from the wrong kind gives the zero result, so look-ups chain.
type Value struct {
	kind        Kind
	truth       bool
	offset, end int
	number      float64
	text        string
	items       []*Value
	members     []member
	// index finds members by key once there are too many to search.
	index map[string]int
}

type member struct {
	key   string
	value *Value
}

const maxUnindexedMembers = 16

// NewNull returns null.
func NewNull() *Value { return &Value{kind: Null} }

// NewBool returns true or false.
func NewBool(truth bool) *Value { return &Value{kind: Bool, truth: truth} }

// NewNumber returns a number.
func NewNumber(number float64) *Value { return &Value{kind: Number, number: number} }

// NewString returns a string.
func NewString(text string) *Value { return &Value{kind: String, text: text} }

// NewArray returns an array of the items.
func NewArray(items ...*Value) *Value { return &Value{kind: Array, items: items} }

// NewObject returns an empty object.
func NewObject() *Value { return &Value{kind: Object} }

// NewStrings returns an array of strings.
func NewStrings(texts []string) *Value {
	array := NewArray()
	for _, text := range texts {
		array.items = append(array.items, NewString(text))
	}
	return array
}

// IsTruthy reports whether JavaScript would take v for true.
func (v *Value) IsTruthy() bool {
	return v.Kind() >= Array || v.IsTrue() || v.Number() != 0 || v.Text() != ""
}

// Kind returns the type of v.
func (v *Value) Kind() Kind {
	if v == nil {
		return Absent
	}
	return v.kind
}

// IsTrue reports whether v is the boolean true.
func (v *Value) IsTrue() bool { return v != nil && v.truth }

// IsFalse reports whether v is the boolean false.
func (v *Value) IsFalse() bool { return v.Kind() == Bool && !v.truth }

// Number returns the value of a number.
func (v *Value) Number() float64 {
	if v == nil {
		return 0
	}
	return v.number
}

// Text returns the value of a string.
func (v *Value) Text() string {
	if v == nil {
		return ""
	}
	return v.text
}

// Items returns the items of an array.
func (v *Value) Items() []*Value {
	if v == nil {
		return nil
	}
	return v.items
}

// Strings returns those items of an array that are strings.
func (v *Value) Strings() []string {
	var texts []string
	for _, item := range v.Items() {
		if item.Kind() == String {
			texts = append(texts, item.text)
		}
	}
	return texts
}

// Len returns how many members or items v has.
func (v *Value) Len() int {
	if v == nil {
		return 0
	}
	return len(v.members) + len(v.items)
}

// Get follows keys through nested objects.
func (v *Value) Get(keys ...string) *Value {
	for _, key := range keys {
		at := v.find(key)
		if at < 0 {
			return nil
		}
		v = v.members[at].value
	}
	return v
}

func (v *Value) find(key string) int {
	switch {
	case v == nil:
		return -1
	case v.index == nil:
		return slices.IndexFunc(v.members, func(m member) bool { return m.key == key })
	}
	if at, ok := v.index[key]; ok {
		return at
	}
	return -1
}

// Set gives a key of an object its value, and returns the object. A key that exists keeps its place; nil removes it.
func (v *Value) Set(key string, value *Value) *Value {
	at := v.find(key)
	switch {
	case at >= 0 && value != nil:
		v.members[at].value = value
	case at >= 0:
		v.members = slices.Delete(v.members, at, at+1)
		v.reindex()
	case value != nil:
		v.members = append(v.members, member{key, value})
		if v.index == nil {
			v.reindex()
		} else {
			v.index[key] = len(v.members) - 1
		}
	}
	return v
}

func (v *Value) reindex() {
	v.index = nil
	if len(v.members) > maxUnindexedMembers {
		v.index = make(map[string]int, 2*len(v.members))
		for at, m := range v.members {
			v.index[m.key] = at
		}
	}
}

// Members yields the members of an object in JavaScript's order: array indexes ascending, then the rest as added.
func (v *Value) Members() iter.Seq2[string, *Value] {
	return func(yield func(string, *Value) bool) {
		if v == nil {
			return
		}
		members := v.members
		byRank := func(a, b member) int { return cmp.Compare(rank(a.key), rank(b.key)) }
		if !slices.IsSortedFunc(members, byRank) {
			members = slices.SortedStableFunc(slices.Values(members), byRank)
		}
		for _, m := range members {
			if !yield(m.key, m.value) {
				return
			}
		}
	}
}

// rank is the number that a key spells if it is a canonical array index, and above all such numbers otherwise.
func rank(key string) uint64 {
	if key == "0" || key != "" && key[0] >= '1' && key[0] <= '9' {
		if index, err := strconv.ParseUint(key, 10, 32); err == nil {
			return index
		}
	}
	return math.MaxUint32
}

// CopyObject returns a new object with the members of v, or an empty one if v is no object.
func (v *Value) CopyObject() *Value {
	object := NewObject()
	for key, value := range v.Members() {
		object.Set(key, value)
	}
	return object
}

// MapStrings returns a copy of v with every string value replaced by its image. Keys stay.
func (v *Value) MapStrings(image func(string) string) *Value {
	switch v.Kind() {
	case String:
		return NewString(image(v.text))
	case Array:
		array := NewArray()
		for _, item := range v.items {
			array.items = append(array.items, item.MapStrings(image))
		}
		return array
	case Object:
		object := NewObject()
		for _, m := range v.members {
			object.Set(m.key, m.value.MapStrings(image))
		}
		return object
	default:
		return v
	}
}

// Equal compares by value. The order of keys is free; the order of items is not.
func Equal(a, b *Value) bool {
	if a == nil || b == nil {
		return a == b
	}
	if a.kind != b.kind || a.truth != b.truth || a.number != b.number || a.text != b.text || a.Len() != b.Len() {
		return false
	}
	for _, m := range a.members {
		if !Equal(m.value, b.Get(m.key)) {
			return false
		}
	}
	return slices.EqualFunc(a.items, b.items, Equal)
}

// Or is JavaScript's ?? operator.
func (v *Value) Or(fallback *Value) *Value {
	if v.Kind() <= Null {
		return fallback
	}
	return v
}

// With is JavaScript's {...v, ...over}.
func (v *Value) With(over *Value) *Value {
	merged := v.CopyObject()
	for key, member := range over.Members() {
		merged.Set(key, member)
	}
	return merged
}
