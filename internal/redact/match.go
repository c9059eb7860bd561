package redact

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A reach is where a secret is hidden.
type reach int

const (
	asCredential reach = iota
	asWholeWord
	anywhere
)

// The lengths from which a secret is not mistaken for something else.
const (
	minLength      = 4
	minWordLength  = 8
	minTokenLength = 8
	minNameLength  = 16
)

// commonWords are statuses and stand-ins for a secret that are too long for minWordLength to cover.
var commonWords = strings.Fields(`activated approximate complete completed configured disabled discovery
	excluded incomplete interrupted openclaw optional password provider redacted registered required undefined workspace`)

func reachOf(secret Secret) reach {
	text := secret.Text
	isName := consistsOf(text, func(r rune) bool { return unicode.IsLetter(r) || strings.ContainsRune("-_. ", r) })
	switch {
	case secret.IsName || len(text) < minLength || isWord(text) && len(text) < minWordLength || slices.Contains(commonWords, strings.ToLower(text)):
		return asCredential
	case len(text) < minTokenLength || len(text) < minNameLength && (isName || consistsOf(text, unicode.IsDigit)):
		return asWholeWord
	}
	return anywhere
}

func consistsOf(text string, fits func(rune) bool) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !fits(r) })
}

func isWord(text string) bool { return consistsOf(text, unicode.IsLetter) }

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

type matcher struct {
	Secret
	reach reach
	// clue is a part that every spelling has, so that most texts need no pattern.
	clue    string
	pattern func() *regexp.Regexp
}

func newMatcher(secret Secret) *matcher {
	m := &matcher{Secret: secret, reach: reachOf(secret)}
	for part := range strings.FieldsFuncSeq(secret.Text, isEscapable) {
		if len(part) > len(m.clue) {
			m.clue = part
		}
	}
	m.pattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(spellings(secret.Text)) })
	return m
}

func isEscapable(r rune) bool { return r >= utf8.RuneSelf || !isAlphanumeric(r) }

var otherSpellings = map[rune]string{' ': `|\+`, '\n': `|\\+n`, '\r': `|\\+r`, '\t': `|\\+t`}

// spellings is a pattern for a text as it is, as a string literal has it, and as a URL has it, once or twice over.
func spellings(text string) string {
	var pattern strings.Builder
	for _, r := range text {
		if !isEscapable(r) {
			pattern.WriteRune(r)
			continue
		}
		pattern.WriteString(`(?:(?i:`)
		for _, b := range []byte(string(r)) {
			fmt.Fprintf(&pattern, `%%(?:25)?%02x`, b)
		}
		fmt.Fprintf(&pattern, `|\\+u%04x)|\\*%s%s)`, r, regexp.QuoteMeta(string(r)), otherSpellings[r])
	}
	return pattern.String()
}

// contextLength is how much of the text before a secret is read.
const contextLength = 120

func (m *matcher) find(text string) (spans []span) {
	if !strings.Contains(text, m.clue) {
		return nil
	}
	for _, at := range m.pattern().FindAllStringIndex(text, -1) {
		if m.isMeant(text[max(at[0]-contextLength, 0):at[0]], text[at[1]:]) {
			spans = append(spans, span{at[0], at[1]})
		}
	}
	return spans
}

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	// escapeAtEnd looks like the start of a word, and is none.
	escapeAtEnd = lazily(`(?:%[[:xdigit:]]{2}|\\[nrt]|\\u[[:xdigit:]]{4}|\x1b\[[\d;]*m)$`)
	colour      = lazily(`\x1b\[[\d;]*m`)
	endOfKey    = lazily(`^\\*["']:`)
	// labelAtEnd is what names a value, as in `"key": "`, `key=`, `key: ['a', '` and `key is `.
	labelAtEnd = lazily(`([\pL\d_-]+)(?:\\*["']?\s*(?:=>|[:=]|(?i:%3d))\s*(?:\[\s*(?:[^\s,\]]+,\s*)*)?| is | |%20)\\*["'\x60]?$`)
	userAtEnd  = lazily(`//[^/\s:@]*:?$`)
)

// isMeant tells the secret from a word, name or key that is spelled the same.
func (m *matcher) isMeant(before, after string) bool {
	switch {
	case m.reach == anywhere:
		return true
	case m.isInWord(escapeAtEnd().ReplaceAllString(before, " "), after) || endOfKey().MatchString(after):
		return false
	case m.reach == asWholeWord:
		return true
	case strings.HasPrefix(after, "@") && userAtEnd().MatchString(before):
		return true
	}
	label := labelAtEnd().FindStringSubmatch(colour().ReplaceAllString(before, ""))
	if label == nil || !m.isUnder(label[1]) {
		return false
	}
	// In "the key test failed" and "token: test failed" the sentence goes on.
	next, _ := utf8.DecodeRuneInString(strings.TrimPrefix(after, " "))
	return !unicode.IsLetter(next) || !isWord(m.Text) || strings.HasSuffix(before, "=") || strings.EqualFold(label[1], "bearer")
}

// isInWord takes latest_news and test.json for one word each, and 1.5 for one number.
func (m *matcher) isInWord(before, after string) bool {
	joiners := "_-./"
	if strings.ContainsFunc(m.Text, unicode.IsDigit) {
		joiners = map[bool]string{true: "."}[consistsOf(m.Text, unicode.IsDigit)]
	} else if m.reach == asWholeWord {
		joiners = "_-."
	}
	last, size := utf8.DecodeLastRuneInString(before)
	if strings.ContainsRune(joiners, last) {
		last, _ = utf8.DecodeLastRuneInString(before[:len(before)-size])
	}
	next, size := utf8.DecodeRuneInString(after)
	if strings.ContainsRune(joiners, next) {
		next, _ = utf8.DecodeRuneInString(after[size:])
	}
	return isAlphanumeric(last) || isAlphanumeric(next)
}

// isUnder reports whether a value with this key is a credential.
func (m *matcher) isUnder(key string) bool {
	return key != "" && strings.EqualFold(key, m.Key) || credentialLabel().MatchString(key)
}
