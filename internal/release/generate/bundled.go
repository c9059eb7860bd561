package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"openclaw/internal/jsonedit"
	"openclaw/internal/release"
)

const bundledManifests = "dist/extensions/*/openclaw.plugin.json"

// bundledNames reads the manifests of the plugins that ship in the package.
func bundledNames(dir string) (names []string, err error) {
	files, _ := filepath.Glob(filepath.Join(dir, bundledManifests))
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		manifest := new(jsonedit.Value)
		if err := json.Unmarshal(text, manifest); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		id := manifest.Get("id").Text()
		add := func(key string, owned ...string) {
			for _, name := range owned {
				names = append(names, release.BundledName(key, name, id))
			}
		}
		add("id", id)
		add("channels", manifest.Get("channels").Strings()...)
		if !manifest.Get("enabledByDefault").IsTrue() && id != release.DefaultMemoryPlugin {
			continue
		}
		add("providers", manifest.Get("providers").Strings()...)
		add("cliBackends", manifest.Get("cliBackends").Strings()...)
		for contract, owned := range manifest.Get("contracts").Members() {
			add("contracts."+contract, owned.Strings()...)
		}
		for _, command := range manifest.Get("cliCommands").Items() {
			add("cliCommands", command.Get("name").Text())
		}
		for _, alias := range manifest.Get("commandAliases").Items() {
			if alias.Get("kind").Text() == "runtime-slash" {
				add("commandAliases", alias.Get("name").Text())
			}
		}
	}
	return names, nil
}
