// Package build derives a plugin's manifest from its code.
package build

import (
	"context"
	"io"
	"path/filepath"
	"time"

	"openclaw/internal/derive"
	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/schema"
	"openclaw/internal/textfile"
	"openclaw/manifest"
)

// Options say what to build, and how.
type Options struct {
	// Root is the plugin's folder. Empty means the working directory.
	Root string
	// Entry is the file to load, relative to Root. Empty means the first of openclaw.extensions, or else src/index.ts.
	Entry string
	// Check compares the files with what a build would write, and writes nothing.
	Check bool
	// Engine is "embedded", which is the default, or "node", which does not confine the plugin's code.
	Engine string
	// SDK is the folder of an openclaw package, to use in place of the plugin's own.
	SDK string
	// PluginConfig is a JSON object for the plugin to register with. Tool and feature plugins need none.
	PluginConfig []byte
	// Bundled treats the plugin as shipped with OpenClaw, and so trusted.
	Bundled bool
	// Timeout bounds the plugin's code. Zero means the default.
	Timeout time.Duration
	// Console receives what the plugin prints.
	Console io.Writer
}

// A Diagnostic is a problem with a stable code, and a position if one is known.
type Diagnostic = diag.Diagnostic

// Result is what a build found. After a failure it holds only the warnings up to then.
type Result struct {
	Manifest, Package File
	Warnings          []*Diagnostic
}

// File is one of the two generated files.
type File struct {
	Path string
	// Diff shows how the file's values differed from the generated ones. It is empty if they did not.
	Diff    string
	content []byte
}

// Run builds a plugin. If it fails, neither file has changed.
func Run(ctx context.Context, options Options) (*Result, error) {
	return run(ctx, options, func(string) {})
}

func run(ctx context.Context, options Options, observe func(path string)) (*Result, error) {
	result := &Result{}
	p, err := readProject(options, observe)
	if err != nil {
		return result, err
	}
	result.Warnings = p.warnings()
	running := engineOptions(p, options, observe)
	metadata, warnings, err := loadMetadata(ctx, p, running)
	if result.Warnings = append(result.Warnings, warnings...); err != nil {
		return result, err
	}
	warnings, err = p.compileControlUI(options.SDK, observe)
	if result.Warnings = append(result.Warnings, warnings...); err != nil {
		return result, err
	}
	if identity := metadata.Get("other"); identity != nil {
		// The plugin is about to load many times over, and would print the same each time.
		running.Console = nil
		err = (&declarer{project: p, options: options, engine: running, Result: result}).build(ctx, identity)
	} else {
		err = result.generate(p, metadata)
	}
	if err != nil {
		return result, err
	}
	result.Warnings = append(result.Warnings, faultsOf(result.Manifest)...)
	if options.Check {
		return result, p.settleControlUI(true)
	}
	if err := p.requireUnchanged(result.Package, result.Manifest); err != nil {
		return result, err
	}
	if err := p.settleControlUI(false); err != nil {
		return result, err
	}
	return result, textfile.Replace(
		textfile.File{Path: result.Package.Path, Content: result.Package.content},
		textfile.File{Path: result.Manifest.Path, Content: result.Manifest.content},
	)
}

// generate gives a tool or feature plugin the files that the host's own build would.
func (r *Result) generate(p *project, metadata *jsonedit.Value) (err error) {
	if r.Manifest, err = nextFile(p.manifest, p.withControlUI(derive.Manifest(p.manifest.Root, p.pkg.Root, metadata))); err == nil {
		r.Package, err = nextFile(p.pkg, derive.Package(p.pkg.Root, p.recordedEntry))
	}
	return err
}

// patchedFile is nextFile for a file that the author maintains, whose layout stays.
func patchedFile(current *jsonedit.Document, next *jsonedit.Value) (File, error) {
	text, err := current.Patch(next)
	if err != nil {
		return File{}, err
	}
	file, err := textfile.Edited(current.File, text)
	return File{Path: current.File, Diff: textfile.Diff(filepath.Base(current.File), "generated", current.Text, text), content: file.Content}, err
}

func nextFile(current *jsonedit.Document, next *jsonedit.Value) (File, error) {
	content, err := current.Rewrite(next)
	return File{Path: current.File, Diff: jsonedit.Diff(filepath.Base(current.File), current.Root, next), content: content}, err
}

// faultsOf warns where the host's own build writes, in silence, a manifest that is refused or of no use.
func faultsOf(file File) []*Diagnostic {
	text, _ := textfile.Decode(file.content)
	document, err := jsonedit.Parse(file.Path, text, jsonedit.JSON5)
	if err == nil {
		err = (&manifest.Manifest{JSON: document}).Check()
	}
	if err == nil {
		if err := schema.Mistaken(document.Root.Get("configSchema")); err != nil {
			return []*Diagnostic{diag.Warningf("config-schema-checks-nothing", "configSchema checks nothing: %s", err).At(diag.Position{File: file.Path})}
		}
		return nil
	}
	problem := diag.From(err, "invalid-manifest")
	return []*Diagnostic{diag.Warningf(problem.Code, "OpenClaw will not load this plugin: %s", problem.Message).At(diag.Position{File: file.Path})}
}
