package keys

// Package returns the shape of package.json, as far as the host reads it. Values that discovery refuses by itself may be anything here.
func Package() Shape {
	return object(key("openclaw", object(
		key("extensions", anything, "The entry files."),
		key("runtimeExtensions", texts(), "The compiled file of each entry."),
		key("setupEntry runtimeSetupEntry", text, "The entry for setting a channel up, and its compiled file."),
		key("controlUi", text), key("setupFeatures channel build", object()), key("plugin", object(key("id label", text))),
		key("compat", object(key("pluginApi", anything, "The releases of the plugin API that the plugin works with."))),
		key("install", object(
			key("minHostVersion", anything, "The oldest release that may load the plugin."),
			key("clawhubSpec npmSpec localPath expectedIntegrity", text), key("defaultChoice", oneOf("clawhub npm local")),
			key("allowInvalidConfigRecovery", truth), key("requiredPlatformPackages", texts()),
		)),
		key("validate", anything),
	)))
}
