package commands

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"sync"

	"openclaw/internal/files/watch"
	"openclaw/internal/project/pluginpath"
	"openclaw/internal/ui/terminal"
	"openclaw/manifest"
)

// watch tests again after each change to code, or to a file of the plugin that it reads and does not write.
func (f *testFlags) watch(ctx context.Context, out *output) error {
	resolved := func(path string) string {
		absolute, _ := filepath.Abs(path)
		return pluginpath.Real(absolute)
	}
	root := resolved(f.options.Root)
	var written sync.Map
	return watch.Run(ctx, func(inputs *watch.Inputs) {
		for _, path := range []string{f.casesFile(), filepath.Join(root, manifest.FileName), filepath.Join(root, manifest.PackageFileName)} {
			inputs.Add(resolved(path))
		}
		if file, isFile := strings.CutPrefix(f.pluginConfig, "@"); isFile {
			inputs.Add(resolved(file))
		}
		once := *f
		once.options.Engine.Observe = func(path string) {
			_, isOutput := written.Load(path)
			isState := f.stateDir != "" && pluginpath.Inside(resolved(f.stateDir), path)
			if !isOutput && !isState && (pluginpath.IsCode(path) || pluginpath.Inside(root, path)) {
				inputs.Add(path)
			}
		}
		once.options.Engine.UsesFile = func(path string, changes bool) {
			for _, changed := range []string{path, filepath.Dir(path)} {
				if changes {
					written.Store(changed, true)
					inputs.Remove(changed)
				}
			}
		}
		err := once.run(ctx, out)
		if ctx.Err() != nil {
			return
		}
		if err != nil && !errors.Is(err, errNoVerdict) && !errors.Is(err, errReported) {
			// An entry that is missing will most likely appear in one of these.
			inputs.Add(root)
			inputs.Add(filepath.Join(root, "src"))
			out.failure(err, f.json)
		}
		out.messages.Linef("%s", out.messages.Paint(terminal.Dim, "Watching for changes. Press Ctrl-C to stop."))
	})
}
