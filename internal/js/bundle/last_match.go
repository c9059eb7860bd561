package bundle

import (
	"regexp"
	"sync"
)

var lastMatchProperty = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`RegExp\s*(\[[^\]]|\??\.\s*(\$|input|last(Match|Paren)|(left|right)Context))`)
})

// ReadsLastMatch reports whether the source may read RegExp.$1 or one of its kin.
func (m *Module) ReadsLastMatch() bool {
	return m.Origin != Host && lastMatchProperty().MatchString(m.source)
}
