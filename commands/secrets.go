package commands

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"openclaw/internal/jsonedit"
)

const redacted = "[redacted]"

// minEmbeddedSecret is the length from which a secret is also hidden inside other text. Hiding "a" would hide everything.
const minEmbeddedSecret = 4

// hide keeps secrets out of all that is printed from now on. Once it has hidden one, others may print meanwhile.
func (o *output) hide(secrets []string) {
	o.secrets = slices.Compact(slices.Sorted(slices.Values(slices.Concat(o.secrets, secrets))))
	replacements := map[string]string{}
	for _, secret := range o.secrets {
		for _, spelling := range spellings(secret) {
			if len(spelling) >= minEmbeddedSecret {
				replacements[spelling] = redacted
			}
		}
		if len(secret) < minEmbeddedSecret {
			for _, quote := range []string{`"`, "'"} {
				replacements[quote+secret+quote] = quote + redacted + quote
			}
		}
	}
	var pairs []string
	// The longest goes first, so that a secret which starts with another is hidden whole.
	for _, text := range slices.SortedFunc(maps.Keys(replacements), func(a, b string) int { return len(b) - len(a) }) {
		pairs = append(pairs, text, replacements[text])
	}
	if len(pairs) > 0 && o.redactor.Swap(strings.NewReplacer(pairs...)) == nil {
		o.results.Redact = func(text string) string { return o.redactor.Load().Replace(text) }
		o.messages.Redact = o.results.Redact
	}
}

// spellings are the forms in which logs and URLs show a text. A key of many lines is printed line by line.
func spellings(secret string) (all []string) {
	parts := strings.FieldsFunc(secret, func(r rune) bool { return r == '\n' || r == '\r' || r == '\t' })
	for _, part := range append(parts, secret) {
		part = strings.TrimSpace(part)
		inJSON, inConsole := jsonedit.NewString(part).String(), strings.ReplaceAll(part, `\`, `\\`)
		inQuery := url.QueryEscape(part)
		all = append(all, part, inJSON[1:len(inJSON)-1], inConsole, strings.ReplaceAll(inConsole, "'", `\'`),
			inQuery, url.PathEscape(part), asURIComponent.Replace(inQuery))
	}
	return all
}

// asURIComponent turns Go's escaping of a query into that of encodeURIComponent.
var asURIComponent = strings.NewReplacer("+", "%20", "%21", "!", "%27", "'", "%28", "(", "%29", ")", "%2A", "*")
