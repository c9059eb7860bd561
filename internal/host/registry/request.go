package registry

import (
	"slices"
	"sync"

	"openclaw/internal/jsonedit"
	"openclaw/internal/release"
)

// hostDefaults is what the host adds to api.config when the operator's file lacks it.
const hostDefaults = `{
	"agents": {"entries": {"main": {}}, "defaults": {"maxConcurrent": 8, "subagents": {"maxConcurrent": 8, "archiveAfterMinutes": 60}, "compaction": {"mode": "safeguard"}}},
	"commands": {"native": "auto", "nativeSkills": "auto", "restart": true},
	"messages": {"ackReactionScope": "group-mentions"}
}`

// request tells the host script what to load and what API to build for it.
func (r *recorder) request(in inputs) map[string]any {
	stateDir := r.snapshot.StateDir()
	if r.running != nil {
		stateDir = r.running.StateDir
	}
	return map[string]any{
		"entry":          r.Mode.Entry(&r.Plugin),
		"isSetupEntry":   r.Mode.isSetup() && r.SetupSource != "",
		"readSchemas":    r.readSchemas,
		"watchLeftovers": r.audits,
		"freezeSettings": r.freezesSettings,
		"makeUpOnDemand": in.onDemand,
		"functions":      r.Release.Names(release.Functions),
		"rules":          r.Release.Names(release.Rules),
		"absentMethods":  absentMethods(r.Release),
		"host":           map[string]any{"version": r.Release.Version(), "stateDir": stateDir, "origin": r.Origin, "trusted": r.Trusted},
		"api": map[string]any{
			"id": r.ID, "name": r.Name, "source": r.Source, "runtimeSource": r.Source, "rootDir": r.Root,
			"registrationMode": r.Mode, "pluginConfig": in.config,
		},
	}
}

// absentMethods are the registration methods that other releases have, or had.
func absentMethods(target release.Release) []string {
	return slices.DeleteFunc(slices.Clone(methodsEver()), func(name string) bool { return target.Has(release.Functions, name) })
}

var methodsEver = sync.OnceValue(func() []string {
	return slices.DeleteFunc(append(release.Functions.Ever(), release.Functions.Replaced()...), func(name string) bool { return !release.IsMethod(name) })
})

func (r *recorder) hostConfig(pluginConfig value) value {
	var defaults jsonedit.Value
	_ = defaults.UnmarshalJSON([]byte(hostDefaults))
	shared := withDefaults(r.snapshot.HostConfig(), &defaults)
	// A copy for each plugin would hold the entries of all the others.
	if entry := shared.Get("plugins", "entries", r.ID); entry != nil && jsonedit.Equal(entry.Get("config"), pluginConfig) {
		return shared
	}
	return withDefaults(nested(pluginConfig, "plugins", "entries", r.ID, "config"), shared)
}

// withDefaults returns v with what it lacks taken from defaults, at any depth.
func withDefaults(v, defaults value) value {
	if v == nil {
		return defaults
	}
	if v.Kind() != jsonedit.Object {
		return v
	}
	merged := v.CopyObject()
	for key, fallback := range defaults.Members() {
		merged.Set(key, withDefaults(v.Get(key), fallback))
	}
	return merged
}

func nested(v value, keys ...string) value {
	for _, key := range slices.Backward(keys) {
		v = jsonedit.NewObject().Set(key, v)
	}
	return v
}
