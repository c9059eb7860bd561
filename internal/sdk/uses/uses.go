// Package uses finds the members of the plugin API that a plugin's code needs, without running it. The facts hold for any release.
package uses

import (
	"slices"
	"strings"
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/js/scan"
	"openclaw/internal/release"
	"openclaw/internal/sdk/imports"
)

// A Use is a place that throws unless the API has the member at Path, such as runtime.config.loadConfig.
// A chain of members is a use of each, except of one that is followed by `?.`.
type Use struct{ scan.Need }

// entryHelpers are the SDK's functions that take an entry's definition.
var entryHelpers = []string{"definePluginEntry", "defineChannelPluginEntry", "defineBundledChannelEntry", "defineSingleProviderPluginEntry"}

// objects are the paths that have members in some release.
var objects = sync.OnceValue(func() map[string]bool {
	paths := map[string]bool{}
	for _, path := range slices.Concat(release.Functions.Ever(), release.Values.Ever()) {
		for at := range path {
			if path[at] == '.' {
				paths[path[:at]] = true
			}
		}
	}
	return paths
})

// Find returns the uses in the files that imports.ReadFrom read. It is not complete if the code is too large to follow.
func Find(plugin *imports.Plugin) (found []Use, complete bool) {
	sources := map[string]*scan.Source{}
	for _, file := range plugin.Files {
		sources[file.Path] = &scan.Source{Path: file.Path, Text: file.Text}
	}
	for _, file := range plugin.Files {
		for specifier, target := range file.Targets {
			if sources[target] != nil {
				sources[file.Path].Link(specifier, sources[target])
			}
		}
	}
	flow := scan.Flow{Objects: objects(), Ignore: []string{"config", "pluginConfig", "logger", "hasOwnProperty", "runtime.hasOwnProperty"}}
	flow.Defers, flow.Callbacks, flow.Varies = keepsCallbacks, []string{"execute", "startAccount"}, varies
	for _, file := range plugin.Files {
		source := sources[file.Path]
		var entries []scan.Definition
		if slices.Contains(plugin.Entries, file.Path) {
			entries = append(entries, source.Exports(), source.Exports().Member("default"))
		}
		for _, helper := range entryHelpers {
			entries = append(entries, source.FirstArguments(helper)...)
		}
		for _, entry := range entries {
			flow.Pass(entry, "")
			for _, name := range []string{"register", "activate", "registerFull", "registerCliMetadata"} {
				flow.Pass(entry.Member(name), "")
			}
			flow.Pass(entry.Member("setRuntime"), "runtime")
		}
		for _, start := range source.Properties("startAccount") {
			flow.Pass(start, "runtime.channel", "channelRuntime")
		}
		for _, getter := range []string{"getRuntime", "tryGetRuntime"} {
			flow.Import(source, "createPluginRuntimeStore", "runtime", "()", getter, "()")
		}
		flow.Typed(source, "OpenClawPluginApi", "")
		flow.Typed(source, "PluginRuntime", "runtime")
	}
	needs, complete := flow.Needs()
	for _, need := range needs {
		found = append(found, Use{need})
	}
	return found, complete
}

// Registers reports whether the use is of a registration method, flat or in a group.
func (u Use) Registers() bool {
	return isRegistration(u.Path)
}

func isRegistration(path string) bool {
	return !strings.HasPrefix(path, "runtime.") && !strings.HasPrefix(path, "lifecycle.on") && release.IsMethod(path[strings.LastIndexByte(path, '.')+1:])
}

// keepsCallbacks leaves out the providers whose factory the host calls at once.
func keepsCallbacks(path string) bool {
	return isRegistration(path) && path != "registerSpeechProvider" && !strings.HasPrefix(path, "registerRealtime")
}

// Position returns where the member is named.
func (u Use) Position() diag.Position {
	return diag.AtOffset(u.In.Path, u.In.Text, u.Span.Start)
}
