package registry

import (
	"os"
	"path/filepath"
	"slices"

	"openclaw/internal/project/discover"
)

// A Mode is a value of api.registrationMode.
type Mode string

// The registration modes.
const (
	Full          Mode = "full"
	Discovery     Mode = "discovery"
	ToolDiscovery Mode = "tool-discovery"
	SetupOnly     Mode = "setup-only"
	SetupRuntime  Mode = "setup-runtime"
	CLIMetadata   Mode = "cli-metadata"
)

// Modes lists them all, in the order that reports use.
var Modes = []Mode{Full, Discovery, ToolDiscovery, SetupOnly, SetupRuntime, CLIMetadata}

// The sets of modes in which a method is live. In the others it exists and does nothing.
var (
	runtimeModes      = []Mode{Full, Discovery, ToolDiscovery}
	withSetupRuntime  = []Mode{Full, Discovery, ToolDiscovery, SetupRuntime}
	allButCLIMetadata = []Mode{Full, Discovery, ToolDiscovery, SetupOnly, SetupRuntime}
	noMode            = []Mode{}
)

func (m Mode) isSetup() bool {
	return m == SetupOnly || m == SetupRuntime
}

// UsedFor reports whether the host ever loads a plugin in this mode. We load it in any.
func (m Mode) UsedFor(plugin *discover.Plugin) bool {
	return !m.isSetup() || len(plugin.Channels) > 0 && (m == SetupOnly || plugin.SetupSource != "")
}

// Entry returns the file that the host loads in this mode.
func (m Mode) Entry(plugin *discover.Plugin) string {
	if m.isSetup() && plugin.SetupSource != "" {
		return plugin.SetupSource
	}
	if m == CLIMetadata {
		for _, dir := range slices.Compact([]string{plugin.Root, filepath.Dir(plugin.Source)}) {
			for _, extension := range []string{".ts", ".js", ".mjs", ".cjs"} {
				file := filepath.Join(dir, "cli-metadata"+extension)
				if _, err := os.Stat(file); err == nil {
					return file
				}
			}
		}
	}
	return plugin.Source
}
