package build

import (
	"context"

	"openclaw/internal/files/watch"
	"openclaw/internal/jsonedit"
)

// History remembers what each plugin's code defined at its last build. The zero value is ready, for one build at a time.
type History struct {
	defined map[string]*jsonedit.Value
}

func (h *History) record(root string, defined *jsonedit.Value) {
	if h == nil {
		return
	}
	if h.defined == nil {
		h.defined = map[string]*jsonedit.Value{}
	}
	h.defined[root] = defined
}

// Watch builds a plugin, and again whenever something that the build depended on changes, until ctx ends.
// It passes the outcome of each build to report.
func Watch(ctx context.Context, options Options, report func(*Result, error)) error {
	if !options.Check {
		options.History = &History{}
	}
	return watch.Run(ctx, func(inputs *watch.Inputs) {
		result, err := run(ctx, options, inputs.Add)
		if ctx.Err() != nil {
			return
		}
		if err == nil && !options.Check {
			inputs.Wrote(result.Manifest.Path, result.Manifest.content)
			inputs.Wrote(result.Package.Path, result.Package.content)
		}
		report(result, err)
	})
}
