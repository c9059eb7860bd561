package keys

import "sync"

// Categories are the words that a manifest's "categories" may hold.
const Categories = "channels models agent-runtimes memory context voice web media security integrations developer-tools infrastructure " +
	"documents-files inbox-collaboration productivity scheduling finance-payments sales-marketing data-analytics agent-orchestration " +
	"research other tools runtime gateway"

const platforms = "aix android cygwin darwin freebsd haiku linux netbsd openbsd sunos win32"

// Refusing lists the manifest's keys whose faults make the host refuse the file. It drops what is wrong under any other.
func Refusing() []string {
	return []string{"id", "configSchema", "backupResources", "categories", "dashboard", "controlUi", "themes"}
}

// Manifest returns the shape of openclaw.plugin.json.
func Manifest() Shape { return manifest() }

var manifest = sync.OnceValue(func() Shape {
	kind := oneOf("memory context-engine")
	return object(
		key("$schema", text, "Where an editor finds this schema. OpenClaw ignores it."),
		key("id!", text, "The name under which operators enable and configure the plugin. To be installed it must read name or @scope/name."),
		key("name", text, "The name that people see."),
		key("description", text, "What the plugin does, in a sentence."),
		key("version", text, "The plugin's version, for display."),
		key("kind", either(kind, listOf(kind)), "The exclusive slot that the plugin can fill. Most plugins have none."),
		key("categories", listOf(oneOf(Categories)), "One to three different headings under which catalogs list the plugin."),
		key("catalog", object(key("featured", truth), key("order", number)), "How prominently catalogs show the plugin."),
		key("requiresPlugins", texts(), "Ids of plugins that this one needs. OpenClaw warns if one is absent."),
		key("legacyPluginIds", texts(), "Ids that the plugin had before."),
		key("enabledByDefault", truth, "Turns a bundled plugin on without any config."),
		key("enabledByDefaultOnPlatforms", listOf(oneOf(platforms)), "Turns a bundled plugin on for these values of process.platform."),
		key("activation", activation(), "When the plugin's code is loaded. Being enabled is not enough."),
		key("contracts", contracts(), "The names and ids that the plugin may register, by kind."),
		key("toolMetadata", mapOf(object(availability(), key("optional replaySafe sideEffecting", truth),
			key("profiles", listOf(oneOf("minimal coding messaging full"))))), "What is known of each tool, by name, before the code loads."),
		key("skills", texts(), "Folders of skills, relative to the plugin's root."),
		key("mcpServers", mapOf(object()), "MCP servers that come with the plugin, by name."),
		key("cliCommands", listOf(object(key("name! description!", text), key("hasSubcommands!", truth))), "Top-level commands, for help that is shown without loading the code."),
		key("commandAliases", listOf(either(text, object(key("name! cliCommand", text), key("kind", oneOf("runtime-slash cli"))))), "Command names that lead to this plugin."),
		key("qaRunners", listOf(object(key("commandName! description", text))), "Runners that the plugin adds to the qa command."),
		configKeys(), channelKeys(), providerKeys(), authKeys(), upkeepKeys(), interfaceKeys(),
	)
})

func activation() Shape {
	return only(
		key("onStartup", truth, "Load when the gateway starts. Hooks, services and routes usually need this."),
		key("onProviders", texts(), "Load when one of these model providers is used."),
		key("onAgentHarnesses", texts(), "Load when one of these agent runtimes is used."),
		key("onCommands", texts(), "Load when one of these commands is run."),
		key("onChannels", texts(), "Load when one of these channels is used."),
		key("onRoutes", texts(), "Load when one of these routes is asked for."),
		key("onConfigPaths", texts(), "Load when the host's config has a value at one of these dotted paths."),
		key("onCapabilities", listOf(oneOf("provider channel tool hook")), "Load when the host looks for plugins with one of these abilities."),
	)
}

func contracts() Shape {
	return only(
		key("tools", texts(), "The name of every tool that the code registers. Any other tool is refused."),
		key("trustedToolPolicies", texts(), "The ids of the trusted tool policies that the code registers."),
		key("agentToolResultMiddleware embeddedExtensionFactories", texts(), "The agent runtimes for which the code registers these."),
		key("gatewayMethodDispatch", texts(), "The ways in which the plugin may call gateway methods itself."),
		key("codeModeExecutors documentExtractors webContentExtractors", texts(), "The ids of those that the plugin supplies."),
		key("decisionProviders embeddingProviders externalAuthProviders imageGenerationProviders mediaUnderstandingProviders migrationProviders "+
			"musicGenerationProviders realtimeTranscriptionProviders realtimeVoiceProviders speechProviders transcriptSourceProviders "+
			"usageProviders videoGenerationProviders webFetchProviders webSearchProviders workerProviders", texts(), "The ids of the plugin's providers of this kind."),
	)
}

func configKeys() []field {
	secretPath := object(key("path!", text), key("expected", oneOf("string")), key("ownerKind", oneOf("capability route")))
	return object(
		key("configSchema!", object(), "The JSON Schema of plugins.entries.<id>.config. A plugin without settings still needs one."),
		key("uiHints", uiHints(), "How forms show each setting, by dotted path."),
		key("configGroups", listOf(object(key("id! title!", text), key("order", number), key("properties!", texts()))), "Sections of the settings form, each with top-level properties of configSchema."),
		key("configContracts", object(
			key("compatibilityMigrationPaths compatibilityRuntimePaths", texts()),
			key("dangerousFlags", listOf(object(key("path!", text), key("equals!", anything)))),
			key("secretInputs", object(key("bundledDefaultEnabled", truth), key("paths!", listOf(secretPath)))),
		), "Settings that hold secrets, are risky, or have moved."),
	).fields
}

func uiHints() Shape {
	return mapOf(object(key("label help placeholder", text), key("sensitive advanced", truth), key("tags", texts()), key("presentation", oneOf("phone-number"))))
}

func channelKeys() []field {
	return object(
		key("channels", texts(), "The ids of the channels that the plugin serves."),
		key("channelConfigs", mapOf(object(
			key("schema!", object(), "The JSON Schema of channels.<id> in the host's config."),
			key("uiHints", uiHints()), key("label description", text),
			key("preferOver", texts(), "Ids of plugins that this one replaces for the channel."),
			key("commands", object(key("nativeCommandsAutoEnabled nativeSkillsAutoEnabled", truth))),
		)), "The settings of each channel, by id."),
		key("channelAccountKeyPolicies", mapOf(object(key("canonicalAliasesRequireOwnField!", text))), "How each channel, by id, matches the keys of its accounts."),
	).fields
}

func upkeepKeys() []field {
	migration := object(key("id!", text), key("doctorOnly", truth), key("phase", oneOf("after-session-repair")))
	return object(
		key("doctorContract", object(key("configRepair resolveSessionStoreAgentIds sessionRouteStateOwners", truth), key("stateMigrations", either(truth, listOf(migration)))),
			"The repairs that the plugin offers to the doctor command."),
		key("doctorHealthChecks", truth, "Says that the plugin has health checks for the doctor command."),
		key("sessionRouteStateOwners", listOf(object(key("id! label!", text), key("providerIds runtimeIds cliSessionKeys authProfilePrefixes", texts()))),
			"The routing state in sessions that belongs to the plugin."),
		key("backupResources", listOf(only(key("disposition!", oneOf("include regenerable")), key("scope!", oneOf("state agent")), key("relativePath!", text))),
			"Data of the plugin that a backup takes or may skip."),
	).fields
}

func interfaceKeys() []field {
	binding := key("id! method! description!", text)
	critter := only(key("source! title", text), key("crossMs", number))
	return object(
		key("dashboard", object(key("dataBindings", listOf(object(binding))), key("actionVerbs", listOf(object(binding, key("paramShape", object()))))),
			"Gateway methods that dashboard widgets may read from or call."),
		key("controlUi", only(key("entry!", text), key("styles", texts())), "The built script and stylesheets for the web interface, in a folder of their own under dist."),
		key("themes", listOf(only(key("id! name! description! source!", text), key("hats", mapOf(text)), key("critters", mapOf(critter)))),
			"Themes for the web interface, each with a JSON file as its source."),
	).fields
}
