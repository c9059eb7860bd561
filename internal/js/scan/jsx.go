package scan

import "strings"

// startsElement tells a JSX element from the type parameters of a function, which stand in the same places.
func (l *lexer) startsElement(start int) bool {
	rest := l.source[start+1:]
	length := strings.IndexAny(rest, " \t\r\n,=/<>{")
	if length < 0 {
		return false
	}
	name, rest := rest[:length], strings.TrimSpace(rest[length:])
	switch {
	case name == "":
		return strings.HasPrefix(l.source[start:], "<>")
	case name == "const", strings.HasPrefix(rest, ","), strings.HasPrefix(rest, "="), strings.HasPrefix(rest, "extends "):
		return false
	case strings.HasPrefix(rest, ">("):
		return strings.Contains(rest, "</"+name+">")
	}
	return true
}

// element passes over the markup of an element whose `<` was just read, and lexes the code in its braces.
func (l *lexer) element(start int) error {
	if l.jsxDepth++; l.jsxDepth > maxNesting {
		return l.fail(start, "elements are nested too deeply")
	}
	defer func() { l.jsxDepth-- }()
	l.add(literal, start)
	inTag, typeArguments := true, 0
	for l.input.Offset() < len(l.source) {
		at := l.input.Offset()
		rest := l.source[at:]
		var err error
		switch c := rest[0]; {
		case c == '{':
			err = l.run(len(l.open))
		case inTag && strings.HasPrefix(rest, "/>"), !inTag && strings.HasPrefix(rest, "</"):
			l.skipPast(rest, 1, ">")
			l.add(literal, at)
			return nil
		case inTag && (c == '"' || c == '\''):
			l.skipPast(rest, 1, rest[:1])
		case inTag && strings.HasPrefix(rest, "//"):
			l.skipPast(rest, 2, "\n")
		case inTag && strings.HasPrefix(rest, "/*"):
			l.skipPast(rest, 2, "*/")
		default:
			l.skip(1)
			switch {
			case c == '<' && !inTag:
				err = l.element(at)
			case c == '<':
				typeArguments++
			case c == '>' && typeArguments > 0:
				typeArguments--
			case c == '>':
				inTag = false
			}
		}
		if err != nil {
			return err
		}
	}
	return l.fail(start, "this element is never closed")
}

func (l *lexer) skipPast(rest string, from int, mark string) {
	_, after, _ := strings.Cut(rest[from:], mark)
	l.skip(len(rest) - len(after))
}
