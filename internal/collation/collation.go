// Package collation orders text as JavaScript's localeCompare does.
package collation

import (
	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

// English returns the comparison that the host sorts names with. It is not safe for concurrent use.
func English() func(a, b string) int {
	return collate.New(language.English).CompareString
}
