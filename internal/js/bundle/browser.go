package bundle

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// BrowserOptions say what to bundle for the Control UI.
type BrowserOptions struct {
	// Root and Entry are real paths.
	Root, Entry string
	// SDK is the folder of the openclaw package, or "" if there is none.
	SDK string
	// Observe is told of each file before it is read, from any goroutine.
	Observe func(path string)
}

// A BrowserBundle is index.js, with index.css before it if there are styles.
type BrowserBundle struct {
	Outputs []Output
	// Inputs are the files that went into it, and Obstacles the reasons why there is none.
	Inputs    []Input
	Obstacles []Obstacle
	// NeedsSDK is set if the code imports the SDK and there is none.
	NeedsSDK bool
}

// ForBrowser bundles with the host's settings, since the host names the result by its digest.
func ForBrowser(options BrowserOptions) (b BrowserBundle) {
	var links graph
	b.Outputs, links, b.Obstacles = combine(api.BuildOptions{
		AbsWorkingDir: options.Root, Outdir: "dist/control-ui/build",
		EntryPointsAdvanced: []api.EntryPoint{{InputPath: entryPath(options.Root, options.Entry), OutputPath: "index"}},
		Platform:            api.PlatformBrowser, Target: api.ES2022,
		MinifyWhitespace: true, MinifyIdentifiers: true, LegalComments: api.LegalCommentsNone,
		TsconfigRaw: `{"compilerOptions":{"experimentalDecorators":true,"useDefineForClassFields":false}}`,
		Inject:      []string{injected},
		Plugins:     []api.Plugin{{Name: "control-ui", Setup: options.setUp}},
	})
	b.Inputs = links.inputs(options.Root)
	b.NeedsSDK = slices.ContainsFunc(b.Obstacles, func(o Obstacle) bool { return o.Reason == noSDK })
	slices.SortFunc(b.Outputs, func(a, b Output) int { return strings.Compare(a.Name, b.Name) })
	for _, name := range slices.Sorted(maps.Keys(links.Outputs)) {
		for _, imported := range links.Outputs[name].Imports {
			if imported.External {
				b.Obstacles = append(b.Obstacles, Obstacle{Reason: fmt.Sprintf("%s stays outside the bundle", imported.Path)})
			}
		}
	}
	if slices.ContainsFunc(b.Outputs, func(o Output) bool { return o.holds(markerPrefix) }) {
		b.Obstacles = append(b.Obstacles, Obstacle{Reason: "a browser has no require.resolve"})
	}
	return b
}

const (
	noSDK = "openclaw is not installed"
	// injected marks each use of require.resolve. A definition would too, but the minified names would not be the host's.
	injected = "module-location"
)

func (o BrowserOptions) setUp(build api.PluginBuild) {
	build.OnResolve(api.OnResolveOptions{Filter: "^" + injected + "$"}, func(api.OnResolveArgs) (api.OnResolveResult, error) {
		return api.OnResolveResult{Path: injected, Namespace: hostNamespace, SideEffects: api.SideEffectsFalse}, nil
	})
	build.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: hostNamespace}, func(api.OnLoadArgs) (api.OnLoadResult, error) {
		return api.OnLoadResult{Contents: new(`const marked = ` + markerPrefix + `; export { marked as "require.resolve" };`)}, nil
	})
	build.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: "file"}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		o.Observe(args.Path)
		return api.OnLoadResult{}, nil
	})
	build.OnResolve(api.OnResolveOptions{Filter: `^@?openclaw/plugin-sdk(/|$)`}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		if o.SDK == "" {
			return api.OnResolveResult{Errors: []api.Message{{Text: noSDK}}}, nil
		}
		if args.PluginData != nil {
			return api.OnResolveResult{}, nil
		}
		// A package can import itself by name, wherever it lies.
		subpath, _ := sdkSubpath(args.Path)
		found := build.Resolve("openclaw"+subpath[1:], api.ResolveOptions{
			ResolveDir: o.SDK, Importer: filepath.Join(o.SDK, "package.json"), Kind: args.Kind, PluginData: true,
		})
		result := api.OnResolveResult{Path: found.Path, Errors: found.Errors}
		if !found.SideEffects {
			result.SideEffects = api.SideEffectsFalse
		}
		return result, nil
	})
}
