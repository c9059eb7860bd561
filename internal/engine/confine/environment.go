package confine

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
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
