// Package dev keeps a server on the latest save that loads. Each save is served first, and built and validated
// afterwards, so that neither holds it up.
package dev

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"openclaw/build"
	"openclaw/internal/diag"
	"openclaw/internal/files/watch"
	"openclaw/internal/gateway"
	"openclaw/internal/host/registry"
	"openclaw/internal/project"
	"openclaw/internal/project/pluginpath"
	"openclaw/manifest"
)

// Options configure a loop.
type Options struct {
	// Root is a plugin's folder or a folder of plugins, and Files are others on which Read depends.
	Root  string
	Files []string
	// Read gives the options afresh, since a file may hold the config.
	Read     func() (project.Options, error)
	Observer Observer
	// Console gets what the running plugins print.
	Console io.Writer
}

// An Observer hears of each save. Its functions are called one at a time.
type Observer interface {
	// Serving says that a save has taken over, and Broken that one has not.
	Serving(running *registry.Running, took time.Duration)
	Broken(problems []*diag.Diagnostic)
	// Wrote names a file that the build has changed, which counts as the next save.
	Wrote(file build.File)
	// Checked gives what building and validating found in the save that is serving.
	Checked(findings []*diag.Diagnostic)
}

// A Loop watches the files of a project, and loads each save.
type Loop struct {
	Options
	inputs  atomic.Pointer[watch.Inputs]
	loading atomic.Bool
	// output holds the paths that a plugin has changed itself, and their folders.
	output sync.Map
	// roots and entries are those last seen, which stay watched while a save hides them.
	roots, entries []string
	// rewrites counts the checks in a row whose build changed a file.
	rewrites int
	history  build.History
}

// Observe watches a path. Once loading is over only code counts, as a plugin's own data changes all the time.
func (l *Loop) Observe(path string) {
	_, isOutput := l.output.Load(path)
	if inputs := l.inputs.Load(); inputs != nil && !isOutput && (l.loading.Load() || pluginpath.IsCode(path)) {
		inputs.Add(path)
	}
}

// UsesFile stops watching what a plugin writes, which would reload it without end.
func (l *Loop) UsesFile(path string, changes bool) {
	if inputs := l.inputs.Load(); inputs != nil && changes {
		for _, changed := range []string{path, filepath.Dir(path)} {
			l.output.Store(changed, true)
			inputs.Remove(changed)
		}
	}
}

// Run returns when ctx ends.
func (l *Loop) Run(ctx context.Context, server *gateway.Server) error {
	var checking sync.WaitGroup
	stopChecking := func() {}
	defer func() { stopChecking(); checking.Wait() }()
	return watch.Run(ctx, func(inputs *watch.Inputs) {
		stopChecking()
		l.inputs.Store(inputs)
		began := time.Now()
		options, running, err := l.reload(ctx, server)
		took := time.Since(began)
		if checking.Wait(); ctx.Err() != nil {
			return
		}
		if err == nil {
			l.Observer.Serving(running, took)
		} else {
			l.Observer.Broken(problemsOf(running, err))
		}
		check, stop := context.WithCancel(ctx)
		stopChecking = stop
		roots := slices.Clone(l.roots)
		checking.Go(func() { l.check(check, options, roots, err == nil) })
	})
}

func (l *Loop) reload(ctx context.Context, server *gateway.Server) (project.Options, *registry.Running, error) {
	l.loading.Store(true)
	defer l.loading.Store(false)
	l.observeProject()
	options, err := l.Read()
	var saved *project.Project
	if err == nil {
		saved, err = project.OpenLoadable(options)
	}
	if err != nil {
		// The entry that is missing will most likely appear in one of these.
		l.Observe(l.Root)
		l.Observe(filepath.Join(l.Root, "src"))
		return options, nil, err
	}
	for _, plugin := range saved.Plugins {
		if !slices.Contains(l.entries, plugin.Source) {
			l.entries = append(l.entries, plugin.Source)
		}
		if !slices.Contains(l.roots, plugin.Root) {
			l.roots = append(l.roots, plugin.Root)
		}
	}
	l.observeProject()
	saved.Engine.Console, saved.Engine.Observe, saved.Engine.UsesFile = l.Console, l.Observe, l.UsesFile
	running, err := server.Load(ctx, saved)
	return options, running, err
}

func (l *Loop) observeProject() {
	for _, root := range append([]string{l.Root}, l.roots...) {
		l.Observe(filepath.Join(root, manifest.FileName))
		l.Observe(filepath.Join(root, manifest.PackageFileName))
	}
	for _, file := range slices.Concat(l.Files, l.entries) {
		l.Observe(file)
	}
}

func problemsOf(running *registry.Running, err error) (problems []*diag.Diagnostic) {
	if !errors.Is(err, gateway.ErrNotLoaded) {
		return []*diag.Diagnostic{diag.From(err, "failed")}
	}
	for _, plugin := range running.Plugins {
		problems = append(problems, plugin.Diagnostics...)
	}
	return slices.DeleteFunc(problems, func(problem *diag.Diagnostic) bool { return problem.Severity != diag.Error })
}
