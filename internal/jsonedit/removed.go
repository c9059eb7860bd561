package jsonedit

import (
	"fmt"
	"slices"
)

// Removed names the members and items of current that next lacks, as in `activation.onCommands` and `contracts.tools["old"]`.
// A string, number or boolean that only gets another value is not among them.
func Removed(current, next *Value) []string {
	return removedBelow("", current, next)
}

func removedBelow(path string, current, next *Value) (removed []string) {
	for key, member := range current.Members() {
		inner := key
		if path != "" {
			inner = path + "." + key
		}
		if next.Get(key) == nil {
			removed = append(removed, inner)
		} else {
			removed = append(removed, removedBelow(inner, member, next.Get(key))...)
		}
	}
	for i, item := range current.Items() {
		switch {
		case next.Has(item):
		case item.kind >= Array && i < len(next.Items()) && !current.Has(next.items[i]):
			removed = append(removed, removedBelow(fmt.Sprintf("%s[%d]", path, i), item, next.items[i])...)
		default:
			removed = append(removed, fmt.Sprintf("%s[%s]", path, item))
		}
	}
	return removed
}

// Has reports whether v is an array with an item that equals wanted.
func (v *Value) Has(wanted *Value) bool {
	return slices.ContainsFunc(v.Items(), func(item *Value) bool { return Equal(item, wanted) })
}
