package hostconfig

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/joho/godotenv"

	"openclaw/internal/files/textfile"
	"openclaw/internal/jsonedit"
)

// reference matches ${NAME}, and $${NAME}, which stands for that text.
var reference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$?\$\{[A-Z_][A-Z0-9_]*\}`) })

// variables gives the value of a name, or "".
type variables func(name string) string

// newVariables looks in the environment, then in the .env file beside the config, then in the config's own "env".
func newVariables(at Locations, getenv func(string) string, declared *jsonedit.Value) variables {
	dotenv := sync.OnceValue(func() map[string]string {
		// A file that is missing or malformed gives no values, which the warning for each variable then shows.
		text, _ := textfile.Read(filepath.Join(at.Installs, ".env"))
		values, _ := godotenv.Unmarshal(text)
		return values
	})
	return func(name string) string {
		if value := getenv(name); value != "" {
			return value
		}
		own := cmp.Or(declared.Get(name).Text(), declared.Get("vars", name).Text())
		if reference().MatchString(own) {
			own = ""
		}
		return cmp.Or(dotenv()[name], own)
	}
}

// fill replaces the references in every string, in place. One without a value stays as written.
func (v variables) fill(value *jsonedit.Value, key string, unset func(name, key string, value *jsonedit.Value)) *jsonedit.Value {
	for i, item := range value.Items() {
		value.Items()[i] = v.fill(item, joinKey(key, strconv.Itoa(i)), unset)
	}
	for name, member := range value.Members() {
		value.Set(name, v.fill(member, joinKey(key, name), unset))
	}
	if !strings.Contains(value.Text(), "${") {
		return value
	}
	return jsonedit.NewString(reference().ReplaceAllStringFunc(value.Text(), func(match string) string {
		if strings.HasPrefix(match, "$$") {
			return match[1:]
		}
		name := match[2 : len(match)-1]
		if v(name) == "" {
			unset(name, key, value)
		}
		return cmp.Or(v(name), match)
	}))
}
