package commands

import (
	"errors"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"openclaw/internal/engine"
)

// addEngineFlags adds the flags of every command that runs a plugin's code.
func addEngineFlags(command *cobra.Command, sdk *string, timeout *time.Duration) {
	*timeout = engine.DefaultTimeout
	command.Flags().StringVar(sdk, "sdk", "", "`folder` of the openclaw package to use (default: the plugin's own, or else the built-in SDK)")
	command.Flags().Var((*timeLimit)(timeout), "timeout", "time limit for the plugin's code, such as 500ms or 1m")
	_ = command.MarkFlagDirname("sdk")
}

// timeLimit is a positive duration, in seconds if it has no unit.
type timeLimit time.Duration

func (l *timeLimit) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	limit, err := time.ParseDuration(text)
	if err != nil || limit <= 0 {
		return errors.New("expected a time such as 500ms, 10s or 1m")
	}
	*l = timeLimit(limit)
	return nil
}

func (l *timeLimit) String() string { return time.Duration(*l).String() }

func (l *timeLimit) Type() string { return "duration" }
