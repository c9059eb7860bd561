package scaffold

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"openclaw/internal/diag"
)

// maxIDLength leaves room for a suffix in a tool's name, which model providers limit to 64 characters.
const maxIDLength = 40

// CheckID says why an id cannot be that of a new plugin. It is stricter than the host, because the id also names a
// folder, an npm package, tools, a route and a command.
func CheckID(id string) error {
	refuse := func(format string, args ...any) *diag.Diagnostic {
		return diag.Errorf("invalid-plugin-id", format, args...)
	}
	switch id = strings.TrimSpace(id); {
	case id == "":
		return refuse("Plugin id is required.").WithFix("Give one, as in `openclaw plugins init my-plugin`.")
	case !regexp.MustCompile(`^[a-z0-9]+([-_][a-z0-9]+)*$`).MatchString(id):
		return refuse("Plugin id %q must be words of a-z and 0-9, joined by - or _.", id).
			WithFix("Use an id such as my-plugin. The display name and the folder can be anything.")
	case len(id) > maxIDLength:
		return refuse("Plugin id is %d characters long, and the limit is %d.", len(id), maxIDLength)
	case id == "node-mcp":
		return refuse("Plugin id %q is reserved by OpenClaw.", id)
	}
	return nil
}

func checkName(name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return diag.Errorf("invalid-plugin-name", "Plugin display name is required.")
	case !utf8.ValidString(name):
		return diag.Errorf("invalid-plugin-name", "Plugin display name %q is not valid UTF-8.", name)
	}
	return nil
}

// DefaultName is the display name for an id: My Plugin for my-plugin.
func DefaultName(id string) string {
	words := strings.FieldsFunc(id, func(r rune) bool { return r == '-' || r == '_' })
	for i, word := range words {
		_, size := utf8.DecodeRuneInString(word)
		words[i] = strings.ToUpper(word[:size]) + word[size:]
	}
	return strings.Join(words, " ")
}

// toolPrefix begins with a letter, as some model providers require of a tool's name.
func toolPrefix(id string) string {
	if id[0] < 'a' {
		id = "plugin-" + id
	}
	return strings.ReplaceAll(id, "-", "_")
}
