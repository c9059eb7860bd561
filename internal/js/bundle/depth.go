package bundle

import (
	"os"

	"github.com/evanw/esbuild/pkg/api"

	"openclaw/internal/js/scan"
)

// refuseDeepCode keeps from esbuild what would overflow its stack, which ends the process.
var refuseDeepCode = api.Plugin{Name: "depth", Setup: func(build api.PluginBuild) {
	build.OnLoad(api.OnLoadOptions{Filter: `\.[cm]?[jt]sx?$`, Namespace: "file"}, func(args api.OnLoadArgs) (result api.OnLoadResult, _ error) {
		// esbuild reports a file that cannot be read.
		source, _ := os.ReadFile(args.Path)
		if problem := scan.CheckDepth(args.Path, string(source)); problem != nil {
			result.Errors = []api.Message{{Text: problem.Message, Location: &api.Location{File: args.Path, Line: problem.Line}}}
		}
		return result, nil
	})
}}
