package redact

import (
	"encoding/base64"
	"net/url"
	"strings"
)

var (
	// credentialLabel is loose, as it only decides about a text that is known to be a secret.
	credentialLabel = lazily(`(?i)(key|token|secret|password|passphrase|auth|authorization|credential|cookie|bearer)s?$`)
	credentialName  = lazily(`(?i)(token|secret|passw(or)?d|passphrase|(api|access|secret|private|subscription|auth)[-_]?key)$`)
	headerName      = lazily(`(?i)^((proxy-)?authorization|(set-)?cookie|(x-)?auth(entication)?|x-.*-(auth|authorization))$`)
	schemeAtStart   = lazily(`^(?i:bearer|basic|token|bot|digest|apikey|key) +`)
	authorization   = lazily(`(?i)authorization\\*["']?\s*(?:=>|[:=,])\s*\\*["']?(?:bearer|basic|token|bot) +([\w.~+/:-]+=*)`)
)

// IsCredentialName reports whether the name of a variable or query parameter says that it holds a credential.
func IsCredentialName(name string) bool {
	return credentialName().MatchString(name)
}

// IsCredentialHeader reports whether an HTTP header carries a credential.
func IsCredentialHeader(name string) bool {
	return headerName().MatchString(name) || IsCredentialName(name)
}

// cutScheme splits a header's value after a word such as Bearer.
func cutScheme(value string) (scheme, credential string) {
	scheme = schemeAtStart().FindString(value)
	return scheme, value[len(scheme):]
}

// InHeader returns the secrets in a header.
func InHeader(name, value string) []Secret {
	if !IsCredentialHeader(name) {
		return nil
	}
	scheme, credential := cutScheme(value)
	secrets := []Secret{{Text: credential, Key: name}}
	if login, err := base64.StdEncoding.DecodeString(credential); err == nil && strings.EqualFold(strings.TrimSpace(scheme), "basic") {
		_, password, _ := strings.Cut(string(login), ":")
		secrets = append(secrets, Secret{Text: password})
	}
	if strings.EqualFold(name, "cookie") {
		for cookie := range strings.SplitSeq(value, ";") {
			key, text, _ := strings.Cut(strings.TrimSpace(cookie), "=")
			secrets = append(secrets, Secret{Text: text, Key: key})
		}
	}
	return secrets
}

// InURL returns the password of a URL and the credentials in its query. Any other text has none.
func InURL(text string) (secrets []Secret) {
	address, err := url.Parse(text)
	if err != nil || address.Host == "" {
		return nil
	}
	if password, isSet := address.User.Password(); isSet {
		secrets = append(secrets, Secret{Text: password})
	}
	for key, values := range address.Query() {
		if IsCredentialName(key) {
			secrets = append(secrets, Secret{Text: values[0], Key: key})
		}
	}
	return secrets
}

// InEnvironment returns the variables, given as os.Environ does, that are named like credentials.
func InEnvironment(variables []string) (secrets []Secret) {
	for _, variable := range variables {
		if name, value, _ := strings.Cut(variable, "="); IsCredentialName(name) {
			secrets = append(secrets, Secret{Text: value, Key: name})
		}
	}
	return secrets
}

// authorizations finds the credentials of Authorization headers, which may have been fetched and so be unknown.
func authorizations(text string) (spans []span) {
	if !strings.Contains(text, "uthorization") && !strings.Contains(text, "UTHORIZATION") {
		return nil
	}
	for _, at := range authorization().FindAllStringSubmatchIndex(text, -1) {
		if reachOf(Secret{Text: strings.TrimRight(text[at[2]:at[3]], ".:")}) != asCredential {
			spans = append(spans, span{at[2], at[3]})
		}
	}
	return spans
}
