package declare

import (
	"cmp"
	"slices"
	"strings"

	"openclaw/internal/engine"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
)

// ownerLists say where the host looks for the plugin that owns an id. It accepts these registrations undeclared.
var ownerLists = map[string]string{
	"registerProvider":                      "providers",
	"registerCliBackend":                    "cliBackends",
	"registerAgentHarness":                  "activation.onAgentHarnesses",
	"registerSpeechProvider":                "contracts.speechProviders",
	"registerRealtimeTranscriptionProvider": "contracts.realtimeTranscriptionProviders",
	"registerRealtimeVoiceProvider":         "contracts.realtimeVoiceProviders",
	"registerImageGenerationProvider":       "contracts.imageGenerationProviders",
	"registerVideoGenerationProvider":       "contracts.videoGenerationProviders",
	"registerMusicGenerationProvider":       "contracts.musicGenerationProviders",
	"registerMediaUnderstandingProvider":    "contracts.mediaUnderstandingProviders",
	"registerTranscriptSourceProvider":      "contracts.transcriptSourceProviders",
	"registerWebFetchProvider":              "contracts.webFetchProviders",
	"registerWebSearchProvider":             "contracts.webSearchProviders",
	"registerMigrationProvider":             "contracts.migrationProviders",
}

// OwnerKey returns the key of the manifest that lists what a method registers, or "".
func OwnerKey(method string) string {
	return cmp.Or(ownerLists[method], map[string]string{
		"registerTool": "contracts.tools", "registerEmbeddingProvider": "contracts.embeddingProviders",
		"registerChannel": "channels", "registerCli": "cliCommands", "registerCommand": "commandAliases",
	}[method])
}

var slotKinds = []string{"memory", "context-engine"}

// Missing returns what a manifest lacks for the loads of its plugin, activation aside. A load that used a stand-in
// counts for nothing. Settings need registry.Options.ReadSchemas, and the tools of a factory ProbeTools.
func Missing(manifest *jsonedit.Value, loads []*registry.Loaded) []Declaration {
	c := collector{manifest: manifest}
	for _, loaded := range loads {
		if !IsObserved(loaded) {
			continue
		}
		c.exportedKinds(loaded)
		for _, attempt := range loaded.Attempts {
			c.attempt(loaded, attempt)
		}
		c.factoryTools(loaded)
		c.settings(loaded)
	}
	return c.missing
}

// IsObserved reports whether the plugin's code ran, and on the real things alone.
func IsObserved(loaded *registry.Loaded) bool {
	return loaded.Evidence != nil && loaded.Evidence.Grade != engine.Approximate
}

type collector struct {
	manifest  *jsonedit.Value
	missing   []Declaration
	conflicts []Conflict
}

func (c *collector) add(d Declaration) {
	if !slices.ContainsFunc(c.missing, func(other Declaration) bool { return other.Name == d.Name && slices.Equal(other.Path, d.Path) }) {
		c.missing = append(c.missing, d)
	}
}

func (c *collector) attempt(loaded *registry.Loaded, attempt *registry.Attempt) {
	subject := attempt.Arg(0)
	switch {
	case attempt.Undeclared != nil:
		for _, id := range attempt.Undeclared.IDs {
			c.add(listing(Contract, id, attempt, "contracts", attempt.Undeclared.Contract))
		}
	case attempt.Method == "registerMemoryCapability" && attempt.Live:
		c.impliedKind(loaded, "memory", attempt)
	case !attempt.Live || attempt.Refused:
	case attempt.Method == "registerContextEngine":
		c.impliedKind(loaded, "context-engine", attempt)
	case attempt.Method == "registerChannel":
		c.channel(loaded, attempt)
	case attempt.Method == "registerCli":
		c.cliCommands(attempt)
	case ownerLists[attempt.Method] != "":
		c.list(Ownership, text(subject.Get("id")), attempt, strings.Split(ownerLists[attempt.Method], ".")...)
		if attempt.Method == "registerProvider" {
			c.credential(attempt)
		}
	}
}

// credential declares a provider's envVars. The host looks for a key only in the variables that the manifest names.
func (c *collector) credential(attempt *registry.Attempt) {
	id, variables, rows := text(attempt.Arg(0).Get("id")), attempt.Arg(0).Get("envVars").Strings(), c.manifest.Get("setup", "providers")
	at := rowOf(rows, id)
	if len(variables) == 0 || at >= 0 && rows.Items()[at].Get("envVars") != nil || c.manifest.Get("providerAuthAliases", id) != nil {
		return
	}
	d := listing(Credential, id, attempt, "setup", "providers")
	d.Value = jsonedit.NewObject().Set("id", d.Value).Set("envVars", jsonedit.NewStrings(variables))
	c.add(d)
}

func rowOf(rows *jsonedit.Value, id string) int {
	return slices.IndexFunc(rows.Items(), func(row *jsonedit.Value) bool { return strings.EqualFold(text(row.Get("id")), id) })
}

// factoryTools declares what the factories returned. The host drops any such tool that contracts.tools lacks.
func (c *collector) factoryTools(loaded *registry.Loaded) {
	path := []string{"contracts", "tools"}
	for _, tool := range loaded.Tools {
		name := strings.TrimSpace(tool.Name)
		isListed := slices.ContainsFunc(c.manifest.Get(path...).Items(), func(item *jsonedit.Value) bool { return text(item) == name })
		if tool.FromFactory && name != "" && !isListed {
			c.add(Declaration{Topic: Contract, Name: name, Path: path, Value: jsonedit.NewString(name), Listed: true, Refused: true, At: tool.At})
		}
	}
}

func listing(topic Topic, id string, attempt *registry.Attempt, path ...string) Declaration {
	return Declaration{Topic: topic, Name: id, Path: path, Value: jsonedit.NewString(id), Listed: true, Refused: attempt.Refused, At: attempt.Position()}
}

func (c *collector) list(topic Topic, id string, attempt *registry.Attempt, path ...string) {
	listed := slices.ContainsFunc(c.manifest.Get(path...).Items(), func(item *jsonedit.Value) bool { return strings.EqualFold(text(item), id) })
	if id != "" && !listed {
		c.add(listing(topic, id, attempt, path...))
	}
}

func (c *collector) channel(loaded *registry.Loaded, attempt *registry.Attempt) {
	channel := attempt.Arg(0)
	if wrapped := channel.Get("plugin"); wrapped.Kind() == jsonedit.Object {
		channel = wrapped
	}
	id := text(channel.Get("id"))
	c.list(Channel, id, attempt, "channels")
	own, path := loaded.Schemas.Channels.Get(id), []string{"channelConfigs", id}
	if own.Get("schema").Kind() != jsonedit.Object || c.manifest.Get(path...).Get("schema") != nil {
		return
	}
	described := own.CopyObject().Set("label", textValue(channel.Get("meta", "label"))).Set("description", textValue(channel.Get("meta", "blurb")))
	if c.manifest.Get(path...) != nil {
		described, path = own.Get("schema"), append(path, "schema")
	}
	c.add(Declaration{Topic: ChannelConfig, Name: id, Path: path, Value: described, At: attempt.Position()})
}

// cliCommands declares the root commands, which the host can then show in its help without loading the plugin.
func (c *collector) cliCommands(attempt *registry.Attempt) {
	if attempt.Arg(1).Get("parentPath").Len() > 0 {
		return
	}
	for _, descriptor := range attempt.Arg(1).Get("descriptors").Items() {
		name := text(descriptor.Get("name"))
		listed := slices.ContainsFunc(c.manifest.Get("cliCommands").Items(), func(row *jsonedit.Value) bool { return text(row.Get("name")) == name })
		if listed || name == "" || text(descriptor.Get("description")) == "" {
			continue
		}
		d := listing(CLICommand, name, attempt, "cliCommands")
		d.Value = jsonedit.NewObject().Set("name", d.Value).Set("description", textValue(descriptor.Get("description"))).
			Set("hasSubcommands", jsonedit.NewBool(descriptor.Get("hasSubcommands").IsTrue()))
		c.add(d)
	}
}

// exportedKinds leaves alone a manifest that contradicts the entry, since only the author knows which is right.
func (c *collector) exportedKinds(loaded *registry.Loaded) {
	exported, declared := kinds(loaded.ExportedKind), kinds(c.manifest.Get("kind"))
	if slices.ContainsFunc(declared, func(kind string) bool { return !slices.Contains(exported, kind) }) {
		return
	}
	for _, kind := range exported {
		if !slices.Contains(declared, kind) {
			c.add(Declaration{Topic: Kind, Name: kind, Path: []string{"kind"}, Value: jsonedit.NewString(kind), Listed: true, At: loaded.Schemas.At})
		}
	}
}

// impliedKind has nothing to offer an entry with a kind of its own, which overrides the manifest's.
func (c *collector) impliedKind(loaded *registry.Loaded, kind string, attempt *registry.Attempt) {
	if loaded.ExportedKind == nil && !slices.Contains(kinds(c.manifest.Get("kind")), kind) {
		c.add(listing(Kind, kind, attempt, "kind"))
	}
}

func kinds(kind *jsonedit.Value) []string {
	return slices.DeleteFunc(append(kind.Strings(), kind.Text()), func(name string) bool { return !slices.Contains(slotKinds, name) })
}

func text(v *jsonedit.Value) string {
	return strings.TrimSpace(v.Text())
}

// textValue is nil for anything but a string with something in it.
func textValue(v *jsonedit.Value) *jsonedit.Value {
	if text(v) == "" {
		return nil
	}
	return v
}
