package commands

import (
	"iter"
	"strings"

	"github.com/spf13/cobra"

	"openclaw/internal/program"
)

// useName makes help, completion and hints use the name that was typed.
func useName(root *cobra.Command, name string) {
	if name == program.DefaultName {
		return
	}
	var ours []string
	for command := range withDescendants(root) {
		// A group's name also begins commands that only the host has.
		if !command.HasSubCommands() || command.HasParent() && command.HasExample() {
			ours = append(ours, pathBelowRoot(command))
		}
	}
	program.Rename(name, ours)
	root.Use = name
	for command := range withDescendants(root) {
		command.Long, command.Example = program.Hint(command.Long), program.Hint(command.Example)
	}
}

// pathBelowRoot gives "plugins build" for that command, and "" for the root.
func pathBelowRoot(command *cobra.Command) string {
	_, path, _ := strings.Cut(command.CommandPath(), " ")
	return path
}

func withDescendants(root *cobra.Command) iter.Seq[*cobra.Command] {
	return func(yield func(*cobra.Command) bool) {
		for queue := []*cobra.Command{root}; len(queue) > 0 && yield(queue[0]); {
			queue = append(queue[1:], queue[0].Commands()...)
		}
	}
}
