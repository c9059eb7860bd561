package registry

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/release"
)

var (
	isCommandName  = pattern(`[a-z][a-z0-9_-]*`)
	promptSurfaces = []string{"openclaw_main", "pi_main", "codex_app_server", "cli_backend", "acp_backend", "subagent"}
)

func acceptCommand(c *call) error {
	command := c.subject()
	name := c.mustText(command.Get("name"), "name")
	lowered := strings.ToLower(name)
	claimsReserved := command.Get("ownership").Text() == "reserved"
	switch {
	case name == "":
		return invalid("command registration missing name")
	case claimsReserved && !c.isBundled():
		return reserved("only bundled plugins can claim reserved command ownership: %s", name)
	case claimsReserved && !c.plugin.Release.Has(release.Commands, lowered):
		return invalid("reserved command ownership requires a reserved command name: %s", name)
	case claimsReserved && c.plugin.ID != lowered:
		return reserved("command registration failed: Reserved command ownership requires plugin id %q to match reserved command name %q", c.plugin.ID, lowered)
	}
	taken := !claimsReserved && c.plugin.Release.Has(release.Commands, lowered)
	if fault := c.commandFault(command, taken); taken && fault == commandNameFault(command.Get("name"), taken) {
		return reserved("command registration failed: %s", fault)
	} else if fault != "" {
		return invalid("command registration failed: %s", fault)
	}
	keys := []string{lowered}
	for _, alias := range command.Get("nativeNames").Members() {
		if alias.Kind() == jsonedit.String {
			keys = append(keys, strings.ToLower(text(alias)))
		}
	}
	if key, owner := c.claimAll(c.method.thing, keys); owner != "" {
		return duplicate("command registration failed: Command %q already registered by plugin %q", key, owner)
	}
	added := c.add(name)
	added.Description = text(command.Get("description"))
	if surfaces := c.guidedSurfaces(command.Get("agentPromptGuidance")); len(surfaces) > 0 {
		added.Detail = "guides " + listed(surfaces...)
	}
	return nil
}

// guidedSurfaces returns the prompts that valid guidance reaches. Codex's gets only what names it.
func (c *call) guidedSurfaces(guidance value) []string {
	var reached []string
	for _, entry := range guidance.Items() {
		named := texts(entry.Get("surfaces").Items()...)
		if named == nil {
			named = []string{"openclaw_main", "cli_backend", "acp_backend", "subagent"}
		}
		reached = append(reached, named...)
	}
	if slices.Contains(reached, "pi_main") {
		c.report(diag.Infof("deprecated-prompt-surface", "the prompt surface pi_main is deprecated").WithFix("Use openclaw_main."))
		reached = append(reached, "openclaw_main")
	}
	return slices.DeleteFunc(slices.Clone(promptSurfaces), func(surface string) bool { return surface == "pi_main" || !slices.Contains(reached, surface) })
}

// commandFault returns the first thing wrong with a command, in the host's order, or "".
func (c *call) commandFault(command value, taken bool) string {
	description, exposes := command.Get("description"), command.Get("exposeSenderIsOwner")
	return cmp.Or(
		when(!hasFunctions(command, "handler"), "Command handler must be a function"),
		textFault("Command description", description),
		listFault(command.Get("agentPromptGuidance"), "Agent prompt guidance must be an array of strings or objects", guidanceFault),
		listFault(command.Get("requiredScopes"), "Command requiredScopes must be an array of operator scopes", func(_ int, scope value) string {
			return when(!slices.Contains(operatorScopes, scope.Text()), "Command requiredScopes contains unknown operator scope: "+shown(scope))
		}),
		presentationFault(command.Get("clientPresentation")),
		when(exposes != nil && exposes.Kind() != jsonedit.Bool, "Command exposeSenderIsOwner must be a boolean"),
		listFault(command.Get("channels"), "Command channels must be an array of channel ids", func(number int, channel value) string {
			return textFault(fmt.Sprint("Command channel ", number), channel)
		}),
		commandNameFault(command.Get("name"), taken),
		recordFault(command, "nativeNames", func(label string, alias value) string {
			fault := commandNameFault(alias, c.plugin.Release.Has(release.Commands, strings.ToLower(text(alias))))
			return when(alias.Kind() == jsonedit.String && fault != "", `Native command alias "`+label+`" invalid: `+fault)
		}),
		recordFault(command, "nativeProgressMessages", func(label string, message value) string {
			return textFault(`Native progress message "`+label+`"`, message)
		}),
		recordFault(command, "descriptionLocalizations", func(locale string, description value) string {
			return textFault(`Description localization "`+locale+`"`, description)
		}),
	)
}

func commandNameFault(given value, taken bool) string {
	name := strings.ToLower(text(given))
	return cmp.Or(
		when(name == "", "Command name cannot be empty"),
		when(!isCommandName(name), "Command name must start with a letter and contain only letters, numbers, hyphens, and underscores"),
		when(taken, `Command name "`+name+`" is reserved by a built-in command`),
	)
}

func guidanceFault(number int, guidance value) string {
	label := fmt.Sprint("Agent prompt guidance ", number)
	if guidance.Kind() == jsonedit.String {
		return textFault(label, guidance)
	}
	surfaces := guidance.Get("surfaces")
	return cmp.Or(
		when(!isRecord(guidance), label+" must be a string or object"),
		textFault(label+" text", guidance.Get("text")),
		listFault(surfaces, label+" surfaces must be an array of prompt surface ids", func(number int, surface value) string {
			return when(!slices.Contains(promptSurfaces, text(surface)),
				fmt.Sprintf("%s surface %d must be one of: %s", label, number, strings.Join(promptSurfaces, ", ")))
		}),
		when(surfaces != nil && surfaces.Len() == 0, label+" surfaces cannot be empty"),
	)
}

func presentationFault(presentation value) string {
	const label = "Command clientPresentation "
	action := presentation.Get("action")
	return when(presentation != nil, cmp.Or(
		when(!isRecord(presentation), label+"must be an object"),
		when(presentation.Len() != 2 || presentation.Get("when") == nil || action == nil, label+"must contain only when and action"),
		when(presentation.Get("when").Text() != "no-arguments", label+`when must be "no-arguments"`),
		when(!isRecord(action), label+"action must be an object"),
		when(action.Len() != 1 || action.Get("kind") == nil, label+"action must contain only kind"),
		when(action.Get("kind").Text() != "device-pairing", label+"action kind is not supported"),
	))
}

func when(faulty bool, fault string) string {
	if faulty {
		return fault
	}
	return ""
}

func textFault(label string, v value) string {
	return cmp.Or(when(v.Kind() != jsonedit.String, label+" must be a string"), when(text(v) == "", label+" cannot be empty"))
}

// listFault checks an optional list. Items are numbered from 1.
func listFault(list value, notAList string, itemFault func(number int, item value) string) string {
	for i, item := range list.Items() {
		if fault := itemFault(i+1, item); fault != "" {
			return fault
		}
	}
	return when(list != nil && list.Kind() != jsonedit.Array, notAList)
}

func recordFault(command value, key string, memberFault func(label string, member value) string) string {
	record := command.Get(key)
	if record != nil && !isRecord(record) {
		return "Command " + key + " must be an object"
	}
	for label, member := range record.Members() {
		if fault := memberFault(label, member); fault != "" {
			return fault
		}
	}
	return ""
}
