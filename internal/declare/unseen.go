package declare

import (
	"slices"

	"openclaw/internal/jsonedit"
)

// KeepUnseen returns the generated manifest, plus what the current one has that the code was never seen to define.
// seen is what the code defined at the last build, or nil if there was none.
func KeepUnseen(current, generated, seen *jsonedit.Value) *jsonedit.Value {
	return keepUnseen(current, generated, seen, nil)
}

func keepUnseen(current, generated, seen *jsonedit.Value, path []string) *jsonedit.Value {
	isSameKind := generated == nil || generated.Kind() == current.Kind()
	switch {
	case current == nil || jsonedit.Equal(current, seen) || jsonedit.Equal(current, generated):
		return generated
	case generated == nil && seen == nil:
		return current
	case isSameKind && current.Kind() == jsonedit.Object:
		merged := generated.CopyObject()
		for key, member := range current.Members() {
			merged.Set(key, keepUnseen(member, generated.Get(key), seen.Get(key), append(path, key)))
		}
		if generated == nil && merged.Len() == 0 {
			return nil
		}
		return merged
	case isSameKind && current.Kind() == jsonedit.Array && isSet(path):
		return keepUnseenItems(current, generated, seen)
	case generated == nil || len(jsonedit.Removed(current, generated)) > 0:
		return current
	}
	return generated
}

// isSet tells a list of names from one whose items only make sense together, such as a default or a tuple.
func isSet(path []string) bool {
	return len(path) > 0 && (path[0] != "configSchema" || slices.Contains([]string{"required", "enum"}, path[len(path)-1]))
}

func keepUnseenItems(current, generated, seen *jsonedit.Value) *jsonedit.Value {
	items := slices.DeleteFunc(slices.Clone(current.Items()), func(item *jsonedit.Value) bool { return seen.Has(item) && !generated.Has(item) })
	if !slices.ContainsFunc(items, func(item *jsonedit.Value) bool { return !generated.Has(item) }) {
		return generated
	}
	for _, item := range generated.Items() {
		if !current.Has(item) {
			items = append(items, item)
		}
	}
	return jsonedit.NewArray(items...)
}
