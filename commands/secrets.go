package commands

import (
	"net/url"
	"strings"

	"openclaw/internal/jsonedit"
)

const redacted = "[redacted]"

// minEmbeddedSecret is the length from which a secret is also hidden inside other text. Hiding "a" would hide everything.
const minEmbeddedSecret = 4

// hide keeps secrets out of all that is printed from now on, in the spellings that logs and URLs give them too.
func (o *output) hide(secrets []string) {
	var pairs []string
	for _, secret := range secrets {
		if len(secret) >= minEmbeddedSecret {
			inJSON := jsonedit.NewString(secret).String()
			for _, spelling := range []string{secret, inJSON[1 : len(inJSON)-1], url.QueryEscape(secret), url.PathEscape(secret)} {
				pairs = append(pairs, spelling, redacted)
			}
		} else if secret != "" {
			for _, quote := range []string{`"`, "'"} {
				pairs = append(pairs, quote+secret+quote, quote+redacted+quote)
			}
		}
	}
	if len(pairs) > 0 {
		o.results.Redact = strings.NewReplacer(pairs...).Replace
		o.messages.Redact = o.results.Redact
	}
}
