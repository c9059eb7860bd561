package build

import (
	"context"

	"openclaw/internal/watch"
)

// Watch builds a plugin, and again whenever something that the build depended on changes, until ctx ends.
// It passes the outcome of each build to report.
func Watch(ctx context.Context, options Options, report func(*Result, error)) error {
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
