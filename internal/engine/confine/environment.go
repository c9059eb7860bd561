package confine

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// A secret can have any name, so a variable is kept only if its name or its value shows that it is none.
var (
	systemName = pattern(`(?i)^(PATH|PATHEXT|HOME|PWD|USER|USERNAME|LOGNAME|SHELL|TERM|TZ|LANG|LANGUAGE|LC_\w+|TMP|TEMP|TMPDIR|XDG_\w+_(HOME|DIRS?)|` +
		`USERPROFILE|HOMEDRIVE|HOMEPATH|(LOCAL)?APPDATA|PROGRAM(DATA|FILES)|SYSTEM(ROOT|DRIVE)|WINDIR|COMSPEC|(DY)?LD_LIBRARY_PATH|` +
		`NODE_(ENV|OPTIONS|PATH|EXTRA_CA_CERTS)|npm_package_(name|version))$`)
	secretName = pattern(`(?i)key|token|secret|pass|pwd|auth|cred|cookie|session|private|salt|seed|mnemonic|signature|bearer|(^|_)(pin|pw|pat|otp)($|_)`)
	pathName   = pattern(`(?i)(path|dir|home|root|file)$`)
	// plainValue is a word, a number no longer than a port's, or a version.
	plainValue = pattern(`^([A-Za-z]?[a-z]{0,11}|\d{1,5}|v?\d+\.\d+\.\d+)$`)
)

func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

func mayBeSecret(name, value string) bool {
	if systemName().MatchString(name) {
		return false
	}
	isPlain := plainValue().MatchString(value) || pathName().MatchString(name) && filepath.IsAbs(value)
	return !isPlain || secretName().MatchString(name)
}

// Environment returns the variables that the plugin sees: ours, as far as the policy allows, and then replaced.
func (g *Guard) Environment(replaced map[string]string) map[string]string {
	variables := map[string]string{}
	for _, variable := range os.Environ() {
		// Windows keeps each drive's folder in a variable whose name starts with "=".
		if name, value, _ := strings.Cut(variable, "="); name != "" && (!g.HideSecrets || !mayBeSecret(name, value)) {
			variables[name] = value
		}
	}
	if g.Isolate {
		home, temp := g.scratchHome(), g.scratchTemp()
		maps.Copy(variables, map[string]string{"HOME": home, "USERPROFILE": home, "TMPDIR": temp, "TMP": temp, "TEMP": temp})
	}
	maps.Copy(variables, replaced)
	return variables
}

// kindPrefix says what kind of value follows, as do "https://" and "sk-".
var kindPrefix = pattern(`^([a-z]+://|[a-z]{2,4}[-_])`)

// Masks returns a stand-in for each variable that HideSecrets leaves out, for a plugin that does not load without one.
// It has the form of the value, and none of its letters and digits.
func Masks() map[string]string {
	masks := map[string]string{}
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); name != "" && mayBeSecret(name, value) {
			prefix := kindPrefix().FindString(value)
			masks[name] = prefix + strings.Map(mask, value[len(prefix):])
		}
	}
	return masks
}

func mask(r rune) rune {
	switch {
	case unicode.IsDigit(r):
		return '1'
	case unicode.IsLetter(r):
		return 'a'
	}
	return r
}
