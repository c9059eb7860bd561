package commands

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/project"
	"openclaw/internal/project/discover"
	"openclaw/internal/ui/terminal"
)

type triggerFlag struct {
	name  string
	kind  discover.TriggerKind
	usage string
}

func triggerFlags() []triggerFlag {
	return []triggerFlag{
		{"command", discover.CommandTrigger, "plan for the CLI command with this `name`"},
		{"provider", discover.ProviderTrigger, "plan for the model provider with this `id`"},
		{"channel", discover.ChannelTrigger, "plan for the channel with this `id`"},
		{"route", discover.RouteTrigger, "plan for the route with this `name`"},
		{"harness", discover.HarnessTrigger, "plan for the agent harness with this `id`"},
		{"capability", discover.CapabilityTrigger, "plan for a `kind` of capability: " + strings.Join(discover.Capabilities(), ", ")},
	}
}

func planCommand(out *output) *cobra.Command {
	options := project.Options{Engine: engine.Options{Announce: out.announce}}
	var asJSON bool
	command := &cobra.Command{
		Use:   "plan",
		Short: "Show which plugins are activated, and why",
		Long: `Says which plugins a command, provider, channel, route, agent harness or capability needs. With
none of these, it says which plugins load when the gateway starts. No plugin's code runs.`,
		Example: `  openclaw plugins plan
  openclaw plugins plan --channel telegram
  openclaw plugins plan --capability tool --json`,
		Args:              arguments(cobra.ExactArgs(0)),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			trigger, err := chosenTrigger(command)
			if err != nil {
				return err
			}
			host, err := project.OfHost(options, "")
			if err != nil {
				return err
			}
			snapshot := host.Snapshot
			plan := snapshot.Plan(trigger)
			if asJSON {
				return out.json(struct {
					discover.Plan
					Diagnostics diag.HostList `json:"diagnostics"`
				}{plan, append(snapshot.Findings(), snapshot.Notes()...)})
			}
			out.plan(plan, snapshot)
			out.hostFindings(snapshot.Findings(), snapshot.Notes())
			return nil
		},
	}
	for _, trigger := range triggerFlags() {
		command.Flags().String(trigger.name, "", trigger.usage)
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	addHostFlags(command, &options)
	_ = command.RegisterFlagCompletionFunc("capability", cobra.FixedCompletions(discover.Capabilities(), cobra.ShellCompDirectiveNoFileComp))
	return command
}

func chosenTrigger(command *cobra.Command) (discover.Trigger, error) {
	trigger := discover.Trigger{Kind: discover.Startup}
	for _, candidate := range triggerFlags() {
		given := command.Flags().Lookup(candidate.name)
		switch value := strings.TrimSpace(given.Value.String()); {
		case !given.Changed:
		case trigger.Kind != discover.Startup:
			return trigger, usageError(command, "a plan is for one trigger, so --%s cannot go with another", candidate.name)
		case value == "":
			return trigger, usageError(command, "--%s needs a value", candidate.name)
		case candidate.kind == discover.CapabilityTrigger && !slices.Contains(discover.Capabilities(), value):
			return trigger, usageError(command, "unknown capability %q: expected one of %s", value, strings.Join(discover.Capabilities(), ", "))
		default:
			trigger = discover.Trigger{Kind: candidate.kind, Value: value}
		}
	}
	return trigger, nil
}

func (o *output) plan(plan discover.Plan, snapshot *discover.Snapshot) {
	title := "Loaded at start"
	if plan.Trigger.Kind != discover.Startup {
		title = "Activated by " + strings.Replace(string(plan.Trigger.Kind), "agentHarness", "harness", 1) + " " + plan.Trigger.Value
	}
	o.planSection(title, plan.Entries, snapshot)
	if len(plan.AutoEnabled) > 0 {
		o.planSection("Enabled because the config uses them", plan.AutoEnabled, snapshot)
	}
	if len(plan.OnDemand) > 0 {
		o.results.Linef("%s (%d)", o.results.Paint(terminal.Bold, "Enabled, and not loaded at start"), len(plan.OnDemand))
		o.results.Linef("  %s", strings.Join(plan.OnDemand, ", "))
		o.messages.Linef("A plugin that OpenClaw does not ship starts only if the config names it, in plugins.allow or plugins.entries.<id>.enabled.")
	}
}

func (o *output) planSection(title string, entries []discover.PlanEntry, snapshot *discover.Snapshot) {
	o.results.Linef("%s (%d)", o.results.Paint(terminal.Bold, title), len(entries))
	var width int
	for _, entry := range entries {
		width = max(width, len(entry.PluginID))
	}
	for _, entry := range entries {
		var caveat string
		if activation := snapshot.Find(entry.PluginID).Activation; !activation.Enabled {
			caveat = "; disabled: " + activation.Reason
		}
		o.results.Linef("  %-*s  %-9s  %s%s", width, entry.PluginID, string(entry.Origin), strings.Join(entry.Reasons, ", "), o.results.Paint(terminal.Yellow, caveat))
	}
}
