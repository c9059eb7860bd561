package bundle

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"openclaw/internal/diag"
	"openclaw/internal/files/textfile"
	"openclaw/internal/js/resolve"
)

// OwnURL is an expression for the URL of a file in the bundle's one folder. It is as long as import.meta.url.
const OwnURL = "__openclaw_here"

const hostNamespace = "host"

// locationNames tell a module where it lies, and so lead to files that a bundle leaves behind.
var locationNames = []string{"import.meta", "__dirname", "__filename", "require.resolve"}

// ServerOptions say what to bundle for the gateway.
type ServerOptions struct {
	// Root is a real path.
	Root string
	// Entries gives the file behind each output, which is named without ".js".
	Entries map[string]string
	// Sources holds text that takes the place of some files' own.
	Sources map[string]string
	// Label names a file outside Root in the bundle's comments, the same wherever it lies.
	Label func(file string) string
}

// A ServerBundle is a folder of ES modules that import only each other, Node's builtins and the host.
type ServerBundle struct {
	Outputs   []Output
	Inputs    []Input
	Obstacles []Obstacle
	// Absent are the imports that were not found, and whose failure the code catches. They have no File.
	Absent []Input
}

// ForServer bundles entries so that they share one copy of each module.
func ForServer(options ServerOptions) (b ServerBundle) {
	build := api.BuildOptions{
		AbsWorkingDir: options.Root, Outdir: "dist", Splitting: true, ChunkNames: "chunk-[hash]",
		Platform: api.PlatformNode, Engines: []api.Engine{{Name: api.EngineNode, Version: "22"}},
		TsconfigRaw: hostTSConfig, Define: map[string]string{},
		// An author may name a tool after its function, which esbuild renames if another module has one like it.
		KeepNames: true,
		Plugins:   []api.Plugin{{Name: "pack", Setup: options.setUp}},
	}
	for _, name := range slices.Sorted(maps.Keys(options.Entries)) {
		build.EntryPointsAdvanced = append(build.EntryPointsAdvanced, api.EntryPoint{InputPath: entryPath(options.Root, options.Entries[name]), OutputPath: name})
	}
	for i, name := range locationNames {
		build.Define[name] = markerPrefix + strconv.Itoa(i)
	}
	var links graph
	b.Outputs, links, b.Obstacles = combine(build)
	for _, name := range slices.Sorted(maps.Keys(options.Entries)) {
		if _, isMade := links.Outputs["dist/"+name+".js"]; !isMade && len(b.Obstacles) == 0 {
			b.Obstacles = append(b.Obstacles, Obstacle{diag.Position{File: options.Entries[name]}, "the bundler made no module of it; a * in its path is read as a pattern"})
		}
	}
	b.Inputs, b.Absent = links.inputs(options.Root), links.absent(options.Root)
	portable := options.portable(b.Outputs, links)
	for i, output := range b.Outputs {
		b.Obstacles = append(b.Obstacles, links.obstaclesIn(output, options.Root)...)
		b.Outputs[i] = Output{portable.Replace(output.Name), []byte(portable.Replace(string(output.Content)))}
	}
	return b
}

// entryPath starts at the root, whose own name may have a * that esbuild would take for a pattern.
func entryPath(root, file string) string {
	if relative, err := filepath.Rel(root, file); err == nil && filepath.IsAbs(file) {
		return "./" + filepath.ToSlash(relative)
	}
	return file
}

func isHosts(specifier string) bool {
	_, isBuiltin := resolve.Builtin(specifier)
	_, isSDK := sdkSubpath(specifier)
	return isBuiltin || isSDK || strings.HasPrefix(specifier, "node:") || specifier == "openclaw" || strings.HasPrefix(specifier, "openclaw/")
}

func (o ServerOptions) setUp(build api.PluginBuild) {
	build.OnResolve(api.OnResolveOptions{Filter: `^[^./]`}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		switch {
		case !isHosts(args.Path):
			return api.OnResolveResult{}, nil
		case args.Kind == api.ResolveJSRequireCall:
			return api.OnResolveResult{Path: args.Path, Namespace: hostNamespace}, nil
		}
		return api.OnResolveResult{Path: args.Path, External: true}, nil
	})
	// An ES module has no require. The host answers for its SDK only in an import, and a builtin may be optional.
	build.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: hostNamespace}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		code := fmt.Sprintf(`import { createRequire } from "node:module"; module.exports = createRequire(%s)(%q);`, OwnURL, args.Path)
		if strings.Contains(args.Path, "openclaw") {
			code = fmt.Sprintf(`import * as sdk from %q; module.exports = sdk;`, args.Path)
		}
		return api.OnLoadResult{Contents: &code}, nil
	})
	build.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: "file"}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		if info, err := os.Stat(args.Path); err == nil && info.Size() > textfile.MaxSize {
			return api.OnLoadResult{}, fmt.Errorf("%s is larger than the limit of %d MiB for one file", filepath.Base(args.Path), textfile.MaxSize>>20)
		}
		return api.OnLoadResult{}, nil
	})
	for file, source := range o.Sources {
		build.OnLoad(api.OnLoadOptions{Filter: "^" + regexp.QuoteMeta(file) + "$"}, func(api.OnLoadArgs) (api.OnLoadResult, error) {
			return api.OnLoadResult{Contents: &source, Loader: api.LoaderDefault}, nil
		})
	}
}

// portable takes out of a bundle what depends on where its inputs lay: their paths, and the chunks' digests of those.
func (o ServerOptions) portable(outputs []Output, links graph) *strings.Replacer {
	pairs := []string{OwnURL, "import.meta.url"}
	for i, output := range outputs {
		if _, isEntry := o.Entries[strings.TrimSuffix(output.Name, ".js")]; !isEntry {
			pairs = append(pairs, output.Name, fmt.Sprintf("chunk.%d.js", i))
		}
	}
	for path := range links.Inputs {
		if isFile(path) && !filepath.IsLocal(path) {
			label := o.Label(fileOf(o.Root, path))
			pairs = append(pairs, "// "+path+"\n", "// "+label+"\n", strconv.QuoteToASCII(path)+"(", strconv.QuoteToASCII(label)+"(")
		}
	}
	return strings.NewReplacer(pairs...)
}

func (g graph) absent(root string) (absent []Input) {
	kept := map[string]bool{}
	for _, output := range g.Outputs {
		for _, imported := range output.Imports {
			kept[imported.Path] = kept[imported.Path] || imported.External && !isHosts(imported.Path)
		}
	}
	for _, importer := range slices.Sorted(maps.Keys(g.Inputs)) {
		for _, imported := range g.Inputs[importer].Imports {
			if imported.External && kept[imported.Path] {
				kept[imported.Path] = false
				absent = append(absent, Input{Importer: fileOf(root, importer), Specifier: imported.Path})
			}
		}
	}
	return absent
}

// obstaclesIn finds the markers in an output. esbuild heads the code of each input with a comment that names it.
func (g graph) obstaclesIn(output Output, root string) (obstacles []Obstacle) {
	if filepath.Ext(output.Name) != ".js" {
		for _, path := range slices.Sorted(maps.Keys(g.Outputs["dist/"+output.Name].Inputs)) {
			obstacles = append(obstacles, Obstacle{diag.Position{File: fileOf(root, path)}, "it is not JavaScript"})
		}
		return obstacles
	}
	if !output.holds(markerPrefix) {
		return nil
	}
	file := ""
	for line := range strings.Lines(string(output.Content)) {
		if path, isComment := strings.CutPrefix(strings.TrimSuffix(line, "\n"), "// "); isComment {
			if _, isInput := g.Inputs[path]; isInput {
				file = fileOf(root, path)
			}
		}
		if _, after, found := strings.Cut(line, markerPrefix); found && file != "" {
			obstacles, file = append(obstacles, locationObstacle(file, after)), ""
		}
	}
	return obstacles
}

func locationObstacle(file, afterMarker string) Obstacle {
	index, _ := strconv.Atoi(afterMarker[:1])
	name := locationNames[index%len(locationNames)]
	obstacle := Obstacle{diag.Position{File: file}, "it uses " + name + " to find files that a bundle leaves behind"}
	if text, _ := textfile.Read(file); strings.Contains(text, name) {
		obstacle.Position = diag.AtOffset(file, text, strings.Index(text, name))
	}
	return obstacle
}
