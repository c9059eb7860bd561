package commands

import (
	"context"

	"openclaw/internal/project"
	"openclaw/internal/ui/terminal"
	"openclaw/internal/validate"
)

// run validates, after mending the plugin if --fix is given.
func (f *validateFlags) run(ctx context.Context, out *output, options project.Options) (*validate.Result, error) {
	if !f.fix {
		return validate.Run(ctx, options, f.strict)
	}
	result, diff, err := validate.Fix(ctx, options, f.strict)
	if out.diff(diff); err != nil {
		return nil, err
	}
	for _, file := range result.Fixed {
		out.messages.Linef("Fixed %s", terminal.ShortPath(file))
	}
	if oldest := result.OldestRelease; oldest != "" {
		out.messages.Linef("The fixed code needs OpenClaw %s or later. Set openclaw.compat.pluginApi to \">=%[1]s\" in package.json.", oldest)
	}
	return result, nil
}
