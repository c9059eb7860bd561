package bundle

import (
	"encoding/base64"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"

	"openclaw/internal/diag"
)

// A format is what Node takes a JavaScript file for, in the words of "type" in package.json. Without one, syntax decides.
type format string

const (
	esModule format = "module"
	commonJS format = "commonjs"
)

func (l *Loader) formatOf(file string, origin Origin) format {
	switch extension := filepath.Ext(file); {
	case origin == Host || origin == SDK:
	case extension == ".mjs" || isDataURL(file):
		return esModule
	case extension == ".cjs":
		return commonJS
	case extension == ".js":
		if scope, _ := l.resolver.Scope(filepath.Dir(file)); scope != nil {
			return format(scope.Type)
		}
	}
	return ""
}

// refuseModuleSyntax is the error for import and export statements in a file that Node takes for CommonJS.
func (m *Module) refuseModuleSyntax() error {
	offset := 0
	if found := regexp.MustCompile(`(?m)^(import|export)\b`).FindStringIndex(m.source); found != nil {
		offset = found[0]
	}
	return diag.Errorf("syntax-error", "syntax error: import and export statements are not allowed in a CommonJS file").
		At(diag.AtOffset(m.File, m.source, offset)).
		WithFix(`Name the file .mjs, or name it .js and set "type": "module" in package.json.`)
}

func isDataURL(specifier string) bool {
	return strings.HasPrefix(specifier, "data:")
}

func readDataURL(address string) (string, error) {
	header, body, _ := strings.Cut(strings.TrimPrefix(address, "data:"), ",")
	if mediaType, _, _ := strings.Cut(header, ";"); mediaType != "text/javascript" && mediaType != "application/javascript" {
		return "", diag.Errorf("unreadable-module", "cannot import a data URL of the type %q", mediaType)
	}
	// A percent sign that starts no escape stands for itself.
	body = regexp.MustCompile(`%[[:xdigit:]]{2}`).ReplaceAllStringFunc(body, func(escape string) string {
		text, _ := url.PathUnescape(escape)
		return text
	})
	if strings.HasSuffix(header, ";base64") {
		decoded, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(body, "="))
		return string(decoded), err
	}
	return body, nil
}
