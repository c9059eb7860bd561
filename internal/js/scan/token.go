// Package scan reads what a JavaScript or TypeScript file imports, declares and exports. It runs no code.
package scan

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A kind is one of the constants below, or else the character of a punctuator.
type kind byte

const (
	word          kind = 'w' // an identifier or a keyword
	quoted        kind = 's'
	plainTemplate kind = 'q' // a template with no substitution
	templateOpen  kind = 'T'
	templateClose kind = 't'
	literal       kind = 'l' // a number, a regular expression or an edge of a JSX element
	arrow         kind = 'a'
	ellipsis      kind = 'e'
	operator      kind = 'o' // any other punctuator of several characters
	outside       kind = 0
)

type token struct {
	start, end int32
	// partner is the index of the other bracket of a pair, and for any other token its own index.
	partner    int32
	kind       kind
	startsLine bool
}

// tokens are those of one text. Reading beyond either end gives a token of kind outside.
type tokens struct {
	source     string
	typeScript bool
	list       []token
	// deprecations are keyed by the token that follows the comment.
	deprecations map[int]deprecation
}

// IsSource reports whether a file is JavaScript or TypeScript, by its name.
func IsSource(file string) bool {
	return IsTypeScript(file) || slices.Contains([]string{".js", ".mjs", ".cjs", ".jsx"}, filepath.Ext(file))
}

// IsTypeScript reports whether a file is TypeScript, source or declarations, by its name.
func IsTypeScript(file string) bool {
	return slices.Contains([]string{".ts", ".mts", ".cts", ".tsx"}, filepath.Ext(file))
}

// IsDeclarationFile reports whether a file holds only types, by its name.
func IsDeclarationFile(file string) bool {
	return IsTypeScript(file) && strings.HasSuffix(strings.TrimSuffix(file, filepath.Ext(file)), ".d")
}

func (t *tokens) kind(i int) kind {
	if i < 0 || i >= len(t.list) {
		return outside
	}
	return t.list[i].kind
}

func (t *tokens) text(i int) string {
	if t.kind(i) == outside {
		return ""
	}
	return t.source[t.list[i].start:t.list[i].end]
}

func (t *tokens) offset(i int) int {
	if i >= len(t.list) {
		return len(t.source)
	}
	return int(t.list[i].start)
}

// between returns the text of the tokens from one index up to another.
func (t *tokens) between(from, to int) string {
	if to = min(to, len(t.list)); from >= to {
		return ""
	}
	return t.source[t.list[from].start:t.list[to-1].end]
}

func (t *tokens) startsLine(i int) bool {
	return t.kind(i) == outside || t.list[i].startsLine
}

// after returns the index that follows a token, or the whole group that it opens.
func (t *tokens) after(i int) int {
	if t.kind(i) == outside {
		return i + 1
	}
	return max(i, int(t.list[i].partner)) + 1
}

// opener returns the index of the bracket that the token closes.
func (t *tokens) opener(i int) int {
	return int(t.list[i].partner)
}

// name returns a word as it is, and a string without its quotes and escapes.
func (t *tokens) name(i int) string {
	text := t.text(i)
	if t.kind(i) != quoted && t.kind(i) != plainTemplate {
		return text
	}
	text = text[1 : len(text)-1]
	if strings.Contains(text, `\`) {
		if plain, err := strconv.Unquote(`"` + strings.NewReplacer(`\\`, `\\`, `\'`, `'`, `\/`, `/`).Replace(text) + `"`); err == nil {
			return plain
		}
	}
	return text
}

// isProperty reports whether a word follows a dot, where it is no keyword and no variable.
func (t *tokens) isProperty(i int) bool {
	return t.kind(i-1) == '.'
}

// afterAngles returns the index that follows the type arguments or parameters at i, or i if there are none.
func (t *tokens) afterAngles(i int) int {
	if !t.typeScript || t.kind(i) != '<' {
		return i
	}
	hasDefault := false
	for depth, at := 0, i; ; at = t.after(at) {
		switch t.kind(at) {
		case '<':
			depth++
		case '=':
			hasDefault = hasDefault || depth == 1
		case '>':
			if depth--; depth > 0 {
				continue
			}
			// Only type parameters have defaults, so `a < 1, b = c > 2` is two comparisons.
			if hasDefault && !slices.Contains([]string{"(", "{", "=", "extends", "implements"}, t.text(at+1)) {
				return i
			}
			return at + 1
		case ';', ')', ']', '}', operator, outside:
			return i
		case word:
			if t.text(at) == "export" {
				return i
			}
		}
	}
}

// step is after, for code in which angle brackets group as well.
func (t *tokens) step(i int) int {
	return max(t.after(i), t.afterAngles(i))
}

// end returns where the type or expression at i stops: at one of the punctuators, or at an implied semicolon.
func (t *tokens) end(i int, stops string) int {
	for at := i; ; at = t.step(at) {
		k := t.kind(at)
		if k == outside || k == '}' || strings.IndexByte(stops, byte(k)) >= 0 || at > i && t.semicolonImplied(at) {
			return at
		}
	}
}

func (t *tokens) semicolonImplied(i int) bool {
	if k := t.kind(i); !t.startsLine(i) || k != word && k != quoted && k != '@' {
		return false
	}
	switch t.text(i) {
	case "as", "satisfies", "in", "instanceof", "extends", "implements":
		return t.kind(i+1) == ':' || t.kind(i+1) == '?'
	}
	switch t.kind(i - 1) {
	case word:
		return t.isProperty(i-1) || !slices.Contains(leadingWords, t.text(i-1))
	case operator:
		return t.text(i-1) == "++" || t.text(i-1) == "--"
	case quoted, plainTemplate, templateClose, literal, ')', ']', '}', '>', '!':
		return true
	}
	return false
}

// leadingWords cannot end a type or an expression.
var leadingWords = []string{
	"new", "typeof", "keyof", "extends", "implements", "as", "satisfies", "await", "in", "instanceof", "readonly", "infer", "class", "function",
}
