package registry

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/discover"
	"openclaw/internal/schema"
)

// Reads are what a plugin looked for while it loaded.
type Reads struct {
	// Settings is set if it read api.pluginConfig, and HostConfig if it read the host's config, which holds the same.
	Settings, HostConfig bool
	// Variables are the absent environment variables.
	Variables []string
	// MadeUp are the settings outside its schema that a trial made up when they were read.
	MadeUp []string
	// Members are those that the API does not have.
	Members []*AbsentMember
}

// An AbsentMember is a read of something that the API does not have.
type AbsentMember struct {
	Name, Stack string
	At          diag.Position `json:"-"`
}

// inputs are what one load gives a plugin.
type inputs struct {
	config *jsonedit.Value
	// channels are added to the host's config, and env to the environment.
	channels *jsonedit.Value
	env      map[string]string
	// madeUp names the values that nobody gave.
	madeUp []string
	// onDemand also makes up the credentials that the plugin reads and its schema does not describe.
	onDemand bool
	reach    schema.Reach
}

// isSystemVariable matches what Node, libraries and the host read. None of it unlocks a plugin's feature.
var isSystemVariable = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(_|(NODE|NPM|XDG|LC|TERM|COLOR|FORCE|NO|JEST|VITEST|WS|UNDICI|GRPC|OTEL|DOTENV|READABLE|GRACEFUL|AWS_LAMBDA)(_|$))|` +
		`(DEBUG|PROXY|HOME|DIR|PATH|PROFILE|LEVEL|APPDATA)$|^(CI|TZ|LANG|USER|USERNAME|SHELL|TE?MP|COLORTERM|COMSPEC|OSTYPE)$|DISABLE|SKIP|TEST`)
})

// firstInputs are the plugin's own config. With Options.MakeUp, the settings that its schema requires are filled in.
func firstInputs(plugin *discover.Plugin, options Options) (inputs, []*diag.Diagnostic, error) {
	if guess := options.Guess; guess != nil && guess.earlier[plugin.ID] != nil {
		return trialInputs(guess.earlier[plugin.ID], guess.Reach), nil, nil
	}
	config, unchecked, err := plugin.ResolvedConfig()
	given := plugin.Settings.Get("config")
	if options.AnyConfig {
		return madeUpInputs(plugin, given, schema.Required), nil, nil
	}
	if err == nil || !options.MakeUp && !options.FillRequired {
		return inputs{config: config}, unchecked, err
	}
	if _, broken := schema.Compile(plugin.ConfigSchema); broken == nil && given != nil {
		return inputs{}, unchecked, err
	}
	return madeUpInputs(plugin, given, schema.Required), nil, nil
}

func madeUpInputs(plugin *discover.Plugin, given *jsonedit.Value, reach schema.Reach) (in inputs) {
	in.config, in.madeUp = schema.MakeUp(plugin.ConfigSchema, given, reach)
	// A schema that does not compile has no defaults, and is for validate to report.
	if compiled, err := schema.Compile(plugin.ConfigSchema); err == nil {
		in.config = compiled.WithDefaults(in.config)
	}
	return in
}

// trialInputs adds values for what the first load read and did not find.
func trialInputs(first *Loaded, reach schema.Reach) inputs {
	given, reads := first.Settings.Get("config"), first.Reads
	in := madeUpInputs(&first.Plugin, given, schema.Required)
	if reads.Settings || reads.HostConfig {
		in = madeUpInputs(&first.Plugin, given, reach)
	}
	in.onDemand = reads.Settings && !first.ConfigSchema.Get("additionalProperties").IsFalse()
	in.reach, in.env = reach, map[string]string{}
	for _, name := range reads.Variables {
		if !isSystemVariable().MatchString(name) && reach.Covers(name) && (schema.IsCredential(name) || !strings.HasPrefix(name, "OPENCLAW_")) {
			in.env[name], in.madeUp = variableValue(name), append(in.madeUp, name)
		}
	}
	for _, id := range first.Channels {
		if reads.HostConfig && first.Manifest != nil && first.HostConfig.Get("channels", id) == nil {
			if account, keys := schema.MakeUp(first.Manifest.JSON.Root.Get("channelConfigs", id, "schema"), nil, schema.Credentials); keys != nil {
				in.channels, in.madeUp = in.channels.CopyObject().Set(id, account), append(in.madeUp, "channels."+id)
			}
		}
	}
	return in
}

// makeUp answers the read of a setting that the schema does not describe, or returns "".
func (in inputs) makeUp(key string) (string, error) {
	return when(schema.IsCredential(key) && in.reach.Covers(key), schema.MadeUpText(key)), nil
}

func variableValue(name string) string {
	if schema.IsCredential(name) {
		return schema.MadeUpText(name)
	}
	return "true"
}

// tryMadeUpValues loads the plugin again with what it did not find: with all of it and, while that fails, with less.
func tryMadeUpValues(first *Loaded, load func(inputs) (*recording, error)) error {
	tried := first.MadeUp
	for _, reach := range []schema.Reach{schema.Features, schema.Credentials, schema.Secrets} {
		in := trialInputs(first, reach)
		if len(in.madeUp) == len(first.MadeUp) && !in.onDemand {
			return nil
		}
		if reach != schema.Features && slices.Equal(in.madeUp, tried) {
			continue
		}
		recorded, err := load(in)
		if err != nil {
			return err
		}
		recorded.MadeUp, tried = append(recorded.MadeUp, recorded.Reads.MadeUp...), in.madeUp
		if len(recorded.MadeUp) == len(first.MadeUp) {
			return nil
		}
		recorded.attempts = slices.DeleteFunc(recorded.attempts, isMadeUpAttempt)
		recorded.IsTrial = true
		trial := newRegistry().add(recorded)
		if first.Trials = append(first.Trials, trial); trial.Status == StatusLoaded {
			return nil
		}
	}
	return nil
}

// isMadeUpAttempt reports whether a call is named after a made-up value, and so says nothing about the plugin.
func isMadeUpAttempt(a *attempt) bool {
	for _, arg := range a.Args.Members() {
		for _, name := range []*jsonedit.Value{arg, arg.Get("id"), arg.Get("name"), arg.Get("names"), arg.Get("path")} {
			if name != nil && name.Kind() != jsonedit.Object && schema.EchoesPlaceholder(name.String()) {
				return true
			}
		}
	}
	return false
}

// MayComeOfMadeUpValues reports whether a failure could be no more than the plugin's refusal of a made-up value.
func (l *Loaded) MayComeOfMadeUpValues(problem *diag.Diagnostic) bool {
	sawThem := l.IsTrial || len(l.MadeUp) > 0 && (l.Reads.Settings || l.Reads.HostConfig)
	return sawThem && problem == l.Failure && l.DependsOnValues(problem)
}

// DependsOnValues reports whether a problem may go away when the plugin computes with other values.
func (l *Loaded) DependsOnValues(problem *diag.Diagnostic) bool {
	switch problem.Code {
	case "plugin-threw":
		return problem.Thrown != "ReferenceError" && problem.Thrown != "PluginTrustRefusalError" && l.MissingMember(problem) == nil
	case "invalid-registration", "registration-refused", "duplicate-registration", "missing-register", "id-mismatch", "process-exit":
		return true
	}
	return false
}

// MissingMember returns the absent member of the API whose use threw a problem, or nil.
func (l *Loaded) MissingMember(problem *diag.Diagnostic) *AbsentMember {
	// The engines point at different parts of one call.
	const slack = 8
	for _, member := range slices.Backward(l.Reads.Members) {
		distance := max(problem.Column-member.At.Column, member.At.Column-problem.Column)
		if problem.Thrown == "TypeError" && member.At.File == problem.File && member.At.Line == problem.Line && distance <= len(member.Name)+slack {
			return member
		}
	}
	return nil
}
