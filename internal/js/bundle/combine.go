package bundle

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"openclaw/internal/diag"
	"openclaw/internal/project/pluginpath"
)

// EsbuildVersion is the release of esbuild that is linked in. Another may compile the same source to other bytes.
const EsbuildVersion = "0.28.2"

// An Output is one file of a bundle.
type Output struct {
	Name    string
	Content []byte
}

// An Obstacle is a reason why code cannot be bundled.
type Obstacle struct {
	diag.Position
	Reason string
}

// markerPrefix starts the names that stand in a bundle for what has no meaning there. Dead code takes its markers with it.
const markerPrefix = "__openclaw_unbundled_"

// A graph is esbuild's metafile. Its paths start at the working folder.
type graph struct {
	Inputs  map[string]struct{ Imports []edge }
	Outputs map[string]struct {
		Imports []edge
		Inputs  map[string]struct{ BytesInOutput int }
	}
}

type edge struct {
	Path, Original string
	External       bool
}

// combine bundles into ES modules, in memory. An import that cannot be followed is an obstacle.
func combine(options api.BuildOptions) (outputs []Output, links graph, obstacles []Obstacle) {
	options.Bundle, options.Metafile, options.MinifySyntax = true, true, true
	options.Format, options.LogLevel = api.FormatESModule, api.LogLevelSilent
	options.LogOverride = map[string]api.LogLevel{
		"unsupported-dynamic-import": api.LogLevelError, "unsupported-require-call": api.LogLevelError, "indirect-require": api.LogLevelWarning,
	}
	options.Plugins = append([]api.Plugin{refuseDeepCode}, options.Plugins...)
	result := api.Build(options)
	for _, message := range append(result.Errors, slices.DeleteFunc(result.Warnings, isHarmless)...) {
		obstacle := Obstacle{Reason: message.Text}
		if at := message.Location; at != nil {
			obstacle.Position = diag.AtOffset(pluginpath.Join(options.AbsWorkingDir, at.File), at.LineText, at.Column)
			obstacle.Line = at.Line
		}
		obstacles = append(obstacles, obstacle)
	}
	if obstacles != nil {
		return nil, links, obstacles
	}
	if err := json.Unmarshal([]byte(result.Metafile), &links); err != nil {
		return nil, links, []Obstacle{{Reason: err.Error()}}
	}
	for _, file := range result.OutputFiles {
		outputs = append(outputs, Output{filepath.Base(file.Path), file.Contents})
	}
	return outputs, links, nil
}

// isHarmless is true of every warning but that about require used as a value. Asking for its type is not such a use.
func isHarmless(warning api.Message) bool {
	at := warning.Location
	return warning.ID != "indirect-require" || at != nil && strings.HasSuffix(strings.TrimRight(at.LineText[:at.Column], " ("), "typeof")
}

func (o Output) holds(text string) bool { return bytes.Contains(o.Content, []byte(text)) }
