// Package secretfile recognises the files that should not be shipped.
package secretfile

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

var secretNames = strings.Fields(`*.env .env.* .env-* .envrc .dev.vars .npmrc .netrc .pypirc .git-credentials .ssh .aws .gnupg
	id_rsa id_dsa id_ecdsa id_ed25519 *.key *.p12 *.pfx *.ppk *.jks *.keystore credentials.json secrets.json secrets.yaml secrets.yml secrets.toml client_secret*.json`)

// privateKey needs a body, since code that handles keys mentions the heading. In a string, line breaks are escapes.
var privateKey = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:\s|\\[nr]|["'+,])*(?:Proc-Type:|Version:|Comment:|[A-Za-z0-9+/]{40})`)
})

// HasName reports whether a file is named as those with secrets usually are.
func HasName(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	return slices.ContainsFunc(secretNames, func(pattern string) bool {
		matches, _ := filepath.Match(pattern, name)
		return matches
	})
}

// IsExample reports whether a name, such as .env.example, is that of a template for a file with secrets.
func IsExample(path string) bool {
	return HasName(path) && slices.Contains([]string{".example", ".sample", ".template"}, filepath.Ext(path))
}

// HoldsKey reports whether a file's content has a private key.
func HoldsKey(content []byte) bool { return privateKey().Match(content) }

// Is judges a file by its name and its content.
func Is(file string) bool {
	content, _ := os.ReadFile(file)
	return HasName(file) || HoldsKey(content)
}
