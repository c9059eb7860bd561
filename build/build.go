// Package build derives a plugin's manifest from its code.
package build

import (
	"context"
	"path/filepath"
	"strings"

	"openclaw/internal/declare"
	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/files/textfile"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project"
	"openclaw/internal/schema"
	"openclaw/manifest"
)

// Options say what to build, and how.
type Options struct {
	// Entry defaults to the first of openclaw.extensions, or else src/index.ts. Tool and feature plugins need no Config.
	project.Options
	// Check compares the files with what a build would write, and writes nothing.
	Check bool
	// History is shared by the builds that run on every save. With it, a build removes only what an earlier one saw the code define.
	History *History
}

// A Diagnostic is a problem with a stable code, and a position if one is known.
type Diagnostic = diag.Diagnostic

// Result is what a build found. After a failure it holds only the warnings up to then.
type Result struct {
	Manifest, Package File
	Warnings          []*Diagnostic
	// defined is the manifest that a tool or feature plugin's code alone would give.
	defined *jsonedit.Value
}

// File is one of the two generated files.
type File struct {
	Path string
	// Diff shows the change to the file. It is empty if no value changes, and the file is then not written.
	Diff string
	// Removed names the keys and list items that the change takes out.
	Removed []string
	content []byte
}

// Run builds a plugin. If it fails, neither file has changed.
func Run(ctx context.Context, options Options) (*Result, error) {
	return run(ctx, options, func(string) {})
}

func run(ctx context.Context, options Options, observe func(path string)) (*Result, error) {
	result := &Result{}
	options.Engine.Observe = observe
	p, err := readSource(options.Options)
	if err != nil {
		return result, err
	}
	result.Warnings = p.warnings()
	loaded, err := p.LoadMetadata(ctx, p.entry)
	if err == nil && loaded.Evidence.Grade == engine.Approximate {
		err = approximate(loaded.Evidence)
	}
	if result.Warnings = append(result.Warnings, loaded.Warnings...); err != nil {
		return result, err
	}
	metadata := loaded.Value
	warnings, err := p.compileControlUI(options.Engine.SDK, observe)
	if result.Warnings = append(result.Warnings, warnings...); err != nil {
		return result, err
	}
	if identity := metadata.Get("other"); identity != nil {
		// The plugin is about to load many times over, and would print the same each time.
		p.Engine.Console = nil
		err = (&declarer{source: p, Result: result}).build(ctx, identity)
	} else {
		err = result.generate(p, metadata, options.History)
	}
	if err == nil {
		err = refuseMasks(result.Manifest, p.manifest.Text)
	}
	if err != nil {
		return result, err
	}
	result.Warnings = append(result.Warnings, faultsOf(result.Manifest)...)
	if options.Check {
		if result.Manifest.Diff == "" {
			options.History.record(p.Root, result.defined)
		}
		return result, p.settleControlUI(true)
	}
	if err := p.requireUnchanged(result.Package, result.Manifest); err != nil {
		return result, err
	}
	if err := p.settleControlUI(false); err != nil {
		return result, err
	}
	err = textfile.Replace(
		textfile.File{Path: result.Package.Path, Content: result.Package.content},
		textfile.File{Path: result.Manifest.Path, Content: result.Manifest.content},
	)
	if err == nil {
		options.History.record(p.Root, result.defined)
	}
	return result, err
}

// generate gives a tool or feature plugin the values that the host's own build would.
func (r *Result) generate(p *source, metadata *jsonedit.Value, history *History) (err error) {
	r.defined = p.withControlUI(declare.Manifest(nil, p.pkg.Root, metadata))
	next := p.withControlUI(declare.Manifest(p.manifest.Root, p.pkg.Root, metadata))
	if history != nil {
		generated := next
		next = declare.KeepUnseen(p.manifest.Root, generated, history.defined[p.Root])
		if kept := jsonedit.Removed(next, generated); len(kept) > 0 {
			r.Warnings = append(r.Warnings, diag.Warningf("only-in-manifest", "kept what the code does not define: %s", strings.Join(kept, ", ")).
				At(diag.Position{File: p.manifest.File}).WithFix("Move it into the entry, or run `openclaw plugins build` to remove it."))
		}
	}
	if r.Manifest, err = patchedFile(p.manifest, next); err == nil {
		r.Package, err = patchedFile(p.pkg, declare.Package(p.pkg.Root, p.recordedEntry))
	}
	return err
}

// patchedFile gives a file the next values, and keeps the text of those that stay.
func patchedFile(current *jsonedit.Document, next *jsonedit.Value) (File, error) {
	text, err := current.Patch(next)
	if err != nil {
		return File{}, err
	}
	file, err := textfile.Edited(current.File, text)
	return File{
		Path: current.File, Diff: textfile.Diff(filepath.Base(current.File), "generated", current.Text, text),
		Removed: jsonedit.Removed(current.Root, next), content: file.Content,
	}, err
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
