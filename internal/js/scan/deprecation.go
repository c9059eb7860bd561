package scan

import (
	"strings"
	"unicode"
)

// A Deprecation is a JSDoc @deprecated tag.
type Deprecation struct {
	// Note is the text after the tag, on one line.
	Note string
}

type deprecation struct {
	*Deprecation
	// trailing is set when the comment shares a line with the code before it.
	trailing bool
}

// comment notes a deprecation for the next token. As in TypeScript, only the last JSDoc comment counts.
func (l *lexer) comment(text string) {
	body, isDoc := strings.CutPrefix(text, "/**")
	if !isDoc {
		return
	}
	tag := findDeprecation(strings.TrimSuffix(body, "*/"))
	if tag == nil {
		delete(l.deprecations, len(l.list))
		return
	}
	if l.deprecations == nil {
		l.deprecations = map[int]deprecation{}
	}
	l.deprecations[len(l.list)] = deprecation{tag, !l.newLine}
}

func findDeprecation(body string) *Deprecation {
	const tag = "@deprecated"
	if !strings.Contains(body, tag) {
		return nil
	}
	var note []string
	found := false
	for line := range strings.Lines(body) {
		inCode := false
		for field := range strings.FieldsSeq(strings.TrimPrefix(strings.TrimSpace(line), "*")) {
			isTag := !inCode && field[0] == '@'
			rest, matches := strings.CutPrefix(field, tag)
			switch {
			case found && isTag && !strings.Contains(field, "/"):
				return &Deprecation{strings.Join(note, " ")}
			case found:
				note = append(note, field)
			case isTag && matches && strings.IndexFunc(rest, continuesTag) != 0:
				found = true
			}
			inCode = inCode != (strings.Count(field, "`")%2 == 1)
		}
	}
	if !found {
		return nil
	}
	return &Deprecation{strings.Join(note, " ")}
}

func continuesTag(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '_'
}

// statementDeprecation returns the tag of the statement at i. A trailing comment belongs to the statement before.
func (t *tokens) statementDeprecation(i int) *Deprecation {
	if found := t.deprecations[i]; !found.trailing {
		return found.Deprecation
	}
	return nil
}
