package program

import (
	"path/filepath"
	"regexp"
	"strings"
)

// DefaultName is the name that our messages are written with.
const DefaultName = "openclaw"

// renamer is set once, before any command runs.
var renamer = strings.NewReplacer()

// NameOf returns the command's name in a process's first argument. One that a shell would need quoted gives DefaultName.
func NameOf(arg0 string) string {
	name := filepath.Base(arg0)
	if extension := filepath.Ext(name); strings.EqualFold(extension, ".exe") {
		name = strings.TrimSuffix(name, extension)
	}
	if name == DefaultName || !regexp.MustCompile(`^\w[\w.-]*$`).MatchString(name) {
		return DefaultName
	}
	return name
}

// Rename makes Hint use another name before our commands, such as "plugins build".
func Rename(name string, commands []string) {
	// With npx, it is OpenClaw's own command.
	pairs := []string{"npx " + DefaultName + " ", "npx " + DefaultName + " "}
	for _, command := range commands {
		pairs = append(pairs, DefaultName+" "+command, name+" "+command)
	}
	renamer = strings.NewReplacer(pairs...)
}

// Hint words our commands with the name that was typed. Give it only our own text, before a user's is put in.
func Hint(text string) string {
	return renamer.Replace(text)
}
