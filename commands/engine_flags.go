package commands

import (
	"errors"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
)

// addEngineFlags adds the flags of every command that runs a plugin's code.
func addEngineFlags(command *cobra.Command, options *engine.Options) {
	options.Engine, options.Timeout = engine.Auto, engine.DefaultTimeout
	command.Flags().Var((*engineName)(&options.Engine), "engine", "what runs the plugin's code: embedded, node (not confined), or auto, which loads on embedded and runs on node if the code needs it")
	_ = command.RegisterFlagCompletionFunc("engine", cobra.FixedCompletions(engineNames, cobra.ShellCompDirectiveNoFileComp))
	command.Flags().StringVar(&options.SDK, "sdk", "", "`folder` of the openclaw package to use (default: the plugin's own, or else the built-in SDK)")
	command.Flags().Var((*timeLimit)(&options.Timeout), "timeout", "time limit for the plugin's code, such as 500ms or 1m")
	_ = command.MarkFlagDirname("sdk")
}

var engineNames = []string{string(engine.Auto), string(engine.Embedded), string(engine.Node)}

// announceEngine tells once of each choice that --engine auto makes, however often the plugin is loaded.
func announceEngine(show func(*diag.Diagnostic)) func(*diag.Diagnostic) {
	var shown sync.Map
	return func(note *diag.Diagnostic) {
		if _, isRepeat := shown.LoadOrStore(note.Message, true); !isRepeat {
			show(note)
		}
	}
}

// engineName is one of engineNames.
type engineName string

func (n *engineName) Set(text string) error {
	if !slices.Contains(engineNames, text) {
		return errors.New("expected auto, embedded or node")
	}
	*n = engineName(text)
	return nil
}

func (n *engineName) String() string { return string(*n) }

func (n *engineName) Type() string { return "name" }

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
