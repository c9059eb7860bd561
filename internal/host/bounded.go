package host

import (
	"unicode/utf16"
)

// The host's limits on JSON that a plugin hands it to pass on.
const (
	maxDepth        = 32
	maxNodes        = 4096
	maxKeys         = 512
	maxStringLength = 64 << 10
	maxBytes        = 256 << 10
)

func isBounded(root value) bool {
	nodes := 0
	isShort := func(text string) bool { return len(utf16.Encode([]rune(text))) <= maxStringLength }
	var fits func(v value, depth int) bool
	fits = func(v value, depth int) bool {
		nodes++
		within, keys := depth <= maxDepth && nodes <= maxNodes && isShort(v.Text()), 0
		for _, item := range v.Items() {
			within = within && fits(item, depth+1)
		}
		for key, member := range v.Members() {
			keys++
			within = within && keys <= maxKeys && isShort(key) && fits(member, depth+1)
		}
		return within
	}
	return root != nil && fits(root, 0) && len(root.String()) <= maxBytes
}
