package keys

func providerKeys() []field {
	byProvider := func(policy Shape) Shape { return object(key("providers", mapOf(policy))) }
	need := oneOf("optional required")
	return object(
		key("providers", texts(), "The ids of the plugin's model providers."),
		key("cliBackends", texts(), "The ids of the command-line model backends that the plugin supplies."),
		key("autoEnableWhenConfiguredProviders", texts(), "Enable the plugin when the config uses one of these providers."),
		key("providerCatalogEntry", text, "A light module that lists the providers, relative to the plugin's root."),
		key("capabilityCatalogEntry", text, "A light module that lists the speech and voice providers, relative to the plugin's root."),
		key("modelSupport", object(key("modelPrefixes modelPatterns", texts())), "Which model names without a provider belong to the plugin."),
		key("modelCatalog", object(key("providers", mapOf(object())), key("aliases discovery", object()), key("modelsDev", mapOf(text)),
			key("suppressions", listOf(object())), key("runtimeAugment", truth)), "The models of the plugin's providers."),
		key("modelPricing", byProvider(object()), "Where the prices of each provider's models come from."),
		key("modelIdNormalization", byProvider(object(key("aliases", mapOf(text)), key("stripPrefixes", texts()), key("prefixWhenBare", text),
			key("prefixWhenBareAfterAliasStartsWith", listOf(object(key("modelPrefix! prefix!", text)))))), "How each provider's model ids are rewritten before use."),
		key("providerEndpoints", listOf(object(key("endpointClass! googleVertexRegion googleVertexRegionHostSuffix", text), key("hosts hostSuffixes baseUrls", texts()))),
			"The addresses by which the providers' endpoints are recognised."),
		key("providerRequest", byProvider(object(key("family", text), key("compatibilityFamily", oneOf("moonshot")),
			key("openAICompletions", object(key("supportsStreamingUsage", truth))))), "The dialect of each provider's requests."),
		key("decisionModels", listOf(object(key("provider! id! name!", text))), "The models of the providers in contracts.decisionProviders."),
		key("transcriptSources", mapOf(object(key("name", text), key("autoStart", only(key("accountId guildId channelId meetingUrl", need))))),
			"What each provider in contracts.transcriptSourceProviders needs in order to start."),
		key("mediaUnderstandingProviderMetadata", mapOf(object(key("capabilities", listOf(oneOf("image audio video"))),
			key("defaultModels", object(key("image audio video", text))), key("autoPriority", object(key("image audio video", number))),
			key("nativeDocumentInputs", listOf(oneOf("pdf"))), key("documentModels", object()))), "The media that each provider understands, and with which models."),
		key("imageGenerationProviderMetadata videoGenerationProviderMetadata musicGenerationProviderMetadata", mapOf(object(availability())),
			"How to tell, for each provider of this kind, that it is ready for use."),
	).fields
}

// availability holds the signs that a tool or provider has been set up.
func availability() []field {
	baseURL := object(key("provider! defaultBaseUrl", text), key("allowedBaseUrls!", texts()))
	mode := object(key("path default", text), key("allowed disallowed", texts()))
	return object(
		key("aliases authProviders", texts()), key("referenceAudioInputs", truth),
		key("authSignals", listOf(object(key("provider!", text), key("providerBaseUrl", baseURL)))),
		key("configSignals", listOf(object(key("rootPath! overlayPath overlayMapPath", text), key("required requiredAny", texts()), key("mode", mode)))),
	).fields
}

func authKeys() []field {
	evidence := object(key("type!", oneOf("local-file-with-env")), key("credentialMarker! fileEnvVar source", text), key("fallbackPaths requiresAnyEnv requiresAllEnv", texts()))
	return object(
		key("setup", object(
			key("providers", listOf(object(key("id!", text), key("authMethods envVars", texts()), key("authEvidence", listOf(evidence))))),
			key("cliBackends configMigrations", texts()), key("requiresRuntime", truth),
			key("nativeSessionCatalog", object(key("label! description", text), key("nodeCommands", texts()), key("legacyDefaultEnabled", truth))),
		), "What onboarding needs to know without loading the code, such as the variables that hold keys."),
		key("providerAuthChoices", listOf(authChoice()), "The ways of signing in that onboarding offers."),
		key("providerAuthAliases", mapOf(either(text, object(key("provider!", text), key("baseUrls!", texts())))), "Providers that use the credentials of another."),
		key("providerUsageAuthEnvVars", mapOf(texts()), "For each provider, the variables with credentials that serve only to read usage."),
		key("syntheticAuthRefs", texts(), "Providers and backends for which the plugin makes up credentials itself."),
		key("nonSecretAuthMarkers", texts(), "Placeholders that stand where a key would, and are no secret."),
		key("secretProviderIntegrations", mapOf(object(key("source!", oneOf("exec")), key("command!", oneOf("${node}")), key("providerAlias displayName description", text),
			key("args passEnv", texts()), key("timeoutMs noOutputTimeoutMs maxOutputBytes", number), key("jsonOnly", truth), key("env", mapOf(text)))),
			"Scripts of the plugin that fetch secrets, by id."),
	).fields
}

func authChoice() Shape {
	return object(
		key("provider! method! choiceId! choiceLabel choiceHint icon website groupId groupLabel groupHint optionKey cliFlag cliOption cliDescription appGuidedActionLabel", text),
		key("onboardingFeatured appGuidedSecret appGuidedDiscovery personalAccount credentialOnly", truth),
		key("assistantPriority", number), key("assistantVisibility", oneOf("visible manual-only detected-only")),
		key("deprecatedChoiceIds", texts()), key("appGuidedAuth", oneOf("oauth device-code")), key("modelTarget", oneOf("utility")),
		key("onboardingScopes", listOf(oneOf("text-inference image-generation music-generation"))),
		key("platforms", listOf(oneOf(platforms))), key("channelLogin", only(key("aliases", texts()))),
	)
}
