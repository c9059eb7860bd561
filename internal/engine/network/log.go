package network

import (
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"openclaw/internal/redact"
)

var (
	userInfo = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\w+://)[^/?#]*@`) })
	// parameter matches a name and its value in a query.
	parameter = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([^?&=#]+)=([^&#]*)`) })
	// mayBeCredential is wider than what redact knows to be one, since a log loses little by hiding too much.
	mayBeCredential = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(key|sig|signature|auth|credentials?|jwt|session|^code|^app_?id|^pass|^pwd)$`)
	})
)

// Credentials returns the parameters and headers of a request whose names say that they may be secret.
func (r *Request) Credentials() []redact.Secret {
	secrets := redact.InURL(r.URL)
	if address, err := url.Parse(r.URL); err == nil {
		for name, values := range address.Query() {
			if mayBeCredential().MatchString(name) {
				secrets = append(secrets, redact.Secret{Text: values[0], Key: name})
			}
		}
	}
	for name, values := range r.Header {
		for _, value := range values {
			if secrets = append(secrets, redact.InHeader(name, value)...); mayBeCredential().MatchString(name) && !redact.IsCredentialHeader(name) {
				secrets = append(secrets, redact.Secret{Text: value, Key: name})
			}
		}
	}
	return secrets
}

// logText is a request for the verbose log: one line, and then its headers. Credentials are hidden, and bodies left out.
func (r *Record) logText() string {
	var secrets redact.Set
	secrets.Add(redact.InURL(r.URL)...)
	for name, values := range r.Header {
		for _, value := range values {
			secrets.Add(redact.InHeader(name, value)...)
		}
	}
	outcome := fmt.Sprint(r.Status)
	if r.Status == 0 {
		outcome = "failed: " + r.Failure
	}
	note := r.Took.Round(time.Millisecond).String()
	if r.Mocked {
		note = "mocked"
	}
	lines := []string{secrets.Text(fmt.Sprintf("[http] %s %s → %s (%s)", r.Method, withoutCredentials(r.URL), outcome, note))}
	for _, name := range slices.Sorted(maps.Keys(r.Header)) {
		value := secrets.Header(name, withoutCredentials(strings.Join(r.Header[name], ", ")))
		if mayBeCredential().MatchString(name) && !redact.IsCredentialHeader(name) {
			value = redact.Mark
		}
		lines = append(lines, "  "+strings.ToLower(name)+": "+value)
	}
	return strings.Join(lines, "\n") + "\n"
}

func withoutCredentials(address string) string {
	path, query, hasQuery := strings.Cut(userInfo().ReplaceAllString(address, "${1}"+redact.Mark+"@"), "?")
	if !hasQuery {
		return path
	}
	return path + "?" + parameter().ReplaceAllStringFunc(query, func(pair string) string {
		if name, _, _ := strings.Cut(pair, "="); redact.IsCredentialName(name) || mayBeCredential().MatchString(name) {
			return name + "=" + redact.Mark
		}
		return pair
	})
}
