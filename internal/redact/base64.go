package redact

import (
	"encoding/base64"
	"slices"
	"strings"
)

// minBase64Length is that of a text of minLength.
const minBase64Length = 6

// toStandard undoes what URLs do to base64.
var toStandard = strings.NewReplacer("-", "+", "_", "/", "%2B", "+", "%2b", "+", "%2F", "/", "%2f", "/")

// inBase64 finds each run of base64 that holds a secret, whatever else it holds.
func inBase64(text string, matchers []*matcher) (spans []span) {
	for start := 0; start < len(text) && len(matchers) > 0; {
		end := start
		for size := base64Digit(text[end:]); size > 0; size = base64Digit(text[end:]) {
			end += size
		}
		if end-start >= minBase64Length && holdsSecret(toStandard.Replace(text[start:end]), matchers) {
			for range 2 {
				end += prefixLength(text[end:], "=", "%3D", "%3d")
			}
			spans = append(spans, span{start, end})
		}
		// An escape is no part of the run that follows it.
		start = end + max(prefixLength(text[end:], `\n`, "%20", "%3D", "%3A", "%22"), 1)
	}
	return spans
}

// base64Digit returns the length of the digit that a text starts with, or 0.
func base64Digit(text string) int {
	if text != "" && (!isEscapable(rune(text[0])) || strings.IndexByte("+/-_", text[0]) >= 0) {
		return 1
	}
	return prefixLength(text, "%2B", "%2b", "%2F", "%2f")
}

func prefixLength(text string, prefixes ...string) int {
	if at := slices.IndexFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) }); at >= 0 {
		return len(prefixes[at])
	}
	return 0
}

// holdsSecret tries every alignment, since a run may start with other text, such as a path.
func holdsSecret(run string, matchers []*matcher) bool {
	for skipped := range 4 {
		data, _ := base64.RawStdEncoding.DecodeString(run[skipped:])
		decoded := string(data)
		if slices.ContainsFunc(matchers, func(m *matcher) bool { return m.isIn(decoded) }) {
			return true
		}
	}
	return false
}

// isIn does not take a short secret that turns up by chance in the bytes of an image.
func (m *matcher) isIn(decoded string) bool {
	switch {
	case !strings.Contains(decoded, m.Text):
		return false
	case m.reach != asCredential && len(m.Text) >= minTokenLength:
		return true
	}
	isText := consistsOf(decoded, func(r rune) bool { return r == '\n' || r >= ' ' && r != '\uFFFD' })
	return isText && (decoded == m.Text || strings.HasSuffix(decoded, ":"+m.Text) || strings.HasPrefix(decoded, m.Text+":") || m.find(decoded) != nil)
}
