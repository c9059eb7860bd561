package probe

import (
	"fmt"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/host/hooks"
	"openclaw/internal/host/registry"
	"openclaw/internal/host/turn"
	"openclaw/internal/project/pluginpath"
)

// turnHook takes a plugin through a short conversation. One that has only tools or commands is left to their probes.
var turnHook = probe{
	name: "turn-hook",
	ofPlugin: func(plugin *registry.Loaded) bool {
		return len(plugin.Of(turnMethods...)) > 0 || len(plugin.Of("on")) > 0 || len(plugin.Of("registerTool", "registerCommand")) == 0
	},
	run: func(t *trial) string {
		seen := t.converse(t.stage)
		var verdicts []verdict
		for _, problem := range seen.problems {
			verdicts = append(verdicts, t.verdictOn(problem, problem.Message))
		}
		if verdicts = slices.Concat(verdicts, t.missingFromTurn(), t.silentInTurn(seen)); len(verdicts) > 0 {
			panic(worst(verdicts...))
		}
		var took []string
		for _, registration := range t.subject.Plugin.Of(promptMethods...) {
			took = append(took, registration.Thing)
		}
		if took = append(took, seen.hooks...); len(took) == 0 {
			t.skipf("two turns went through, and nothing of the plugin took part in them")
		}
		return "two turns go through with its " + strings.Join(slices.Compact(slices.Sorted(slices.Values(took))), ", ")
	},
}

var (
	// promptMethods register what takes part in every turn.
	promptMethods = []string{"registerContextEngine", "registerMemoryPromptSupplement", "registerMemoryPromptPreparation", "registerMemoryCapability"}
	// secondCopyMethods register what a turn takes from the discovery copy alone.
	secondCopyMethods = []string{"registerMemoryCapability", "registerTrustedToolPolicy"}
	turnMethods       = slices.Concat(promptMethods, secondCopyMethods)
)

// A conversation is what one plugin did in two turns.
type conversation struct {
	// hooks are those whose handlers ran, and answered those of them that changed something.
	hooks, answered []string
	problems        []*diag.Diagnostic
	// systemLines counts the lines of the system prompts.
	systemLines int
}

// converse takes two turns, so that the second has a history.
func (t *trial) converse(s *stage) (seen conversation) {
	plugin := t.subject.Plugin
	for _, text := range []string{"Hello. Please remember that I prefer green tea.", "Which tea do I prefer, and what did we say before?"} {
		message := turn.FromOwner(text)
		message.Channel = append(plugin.Names("registerChannel"), "")[0]
		message.Model = modelFunc(func(*turn.Request) (value, error) { return turn.Assistant("You prefer green tea."), nil })
		// Tools and their factories have a probe of their own.
		result, err := s.TurnWith(t.ctx, message)
		t.check("the turn", err)
		for _, run := range result.Hooks {
			if run.PluginID == plugin.ID {
				if seen.hooks = append(seen.hooks, run.Name); run.Changed != nil {
					seen.answered = append(seen.answered, run.Name)
				}
			}
		}
		for _, problem := range result.Diagnostics {
			if (problem.Severity == diag.Error || problem.Code == "invalid-hook-answer") && !t.isAnotherPlugins(problem) {
				seen.problems = append(seen.problems, problem)
			}
		}
		for _, request := range result.Requests {
			seen.systemLines += strings.Count(request.System, "\n")
		}
	}
	return seen
}

func (t *trial) isAnotherPlugins(problem *diag.Diagnostic) bool {
	holds := func(plugin *registry.Loaded) bool {
		return problem.File != "" && pluginpath.Inside(plugin.Root, problem.File)
	}
	return !holds(t.subject.Plugin) && slices.ContainsFunc(t.stage.Plugins, holds)
}

// missingFromTurn fails what only the full copy registers. Tools and hooks are left to their own probes.
func (t *trial) missingFromTurn() (verdicts []verdict) {
	isOwn := func(registration *registry.Registration) bool { return registration.Plugin.ID == t.subject.Plugin.ID }
	for _, registration := range t.subject.Plugin.Of(secondCopyMethods...) {
		if registration.Method == "registerMemoryCapability" && registration.Arg(0).Get("promptBuilder") == nil {
			continue
		}
		if !slices.ContainsFunc(t.stage.OfAgent(t.ctx, registration.Method), isOwn) && t.stage.CopyLoads(t.subject.Plugin.ID) {
			verdicts = append(verdicts, verdict{status: Fail, at: registration.Position(), message: fmt.Sprintf(
				"no turn uses its %s, as %s is not called in discovery mode; call it in every mode", registration.Thing, registration.Method)})
		}
	}
	return verdicts
}

// silentInTurn repeats the conversation with one copy of the plugin, and fails what has an effect only then.
func (t *trial) silentInTurn(seen conversation) (verdicts []verdict) {
	plugin := t.subject.Plugin
	silent := slices.DeleteFunc(plugin.Of("on"), func(handler *registry.Registration) bool {
		hook := handler.Names[0]
		return !hooks.Table[hook].InAgent || !hooks.Table[hook].UsesAnswers() || !slices.Contains(seen.hooks, hook) || slices.Contains(seen.answered, hook)
	})
	memory := plugin.Of("registerMemoryCapability", "registerMemoryPromptSupplement", "registerMemoryPromptPreparation")
	usesFullCopy := len(plugin.Of("registerService")) > 0 || slices.ContainsFunc(plugin.Names("on"), func(hook string) bool { return !hooks.Table[hook].InAgent })
	if len(silent)+len(memory) == 0 || !usesFullCopy || t.stage.obstacles().current != "" {
		return nil
	}
	apart := *t.runner
	apart.oneCopy = true
	control := t.freshFrom(&apart, registry.Full, isolated)
	defer control.start(t.ctx, nil)()
	alone := t.converse(control)
	fail := func(at *registry.Registration, what string) {
		verdicts = append(verdicts, verdict{status: Fail, at: at.Position(), message: what + "\n" + secondCopy + " Share what it needs through globalThis."})
	}
	for _, handler := range silent {
		if slices.Contains(alone.answered, handler.Names[0]) {
			fail(handler, "the "+handler.Names[0]+" handler answers in the plugin's first copy, and not in a turn")
		}
	}
	if len(verdicts) == 0 && len(memory) > 0 && len(t.stage.Alive()) == 1 && alone.systemLines > seen.systemLines {
		fail(memory[0], "the memory prompt has lines in the plugin's first copy that it lacks in a turn")
	}
	return verdicts
}
