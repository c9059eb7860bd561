package jsonedit

import "openclaw/internal/textfile"

// Diff returns a unified diff of two values, or "" if they are Equal. Keys that only moved are not shown.
func Diff(name string, current, next *Value) string {
	if Equal(current, next) {
		return ""
	}
	var before []byte
	if current != nil {
		before = Format(inOrderOf(current, next))
	}
	return textfile.Diff(name, "generated", string(before), string(Format(next)))
}

func inOrderOf(v, model *Value) *Value {
	if v.Kind() != Object {
		return v
	}
	ordered := NewObject()
	for key, modelMember := range model.Members() {
		ordered.Set(key, inOrderOf(v.Get(key), modelMember))
	}
	for key, member := range v.Members() {
		if model.Get(key) == nil {
			ordered.Set(key, member)
		}
	}
	return ordered
}
