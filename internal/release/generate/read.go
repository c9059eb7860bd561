package main

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"openclaw/internal/js/scan"
	"openclaw/internal/npm/tarball"
	"openclaw/internal/release"
	"openclaw/internal/sdk"
	"openclaw/internal/sdk/exports"
)

//go:embed evaluate.mjs
var evaluate string

var (
	wordPattern = regexp.MustCompile(`[\w$/-]+(\.[\w$]+)*`)
	hump        = regexp.MustCompile(`[a-z][A-Z]|[A-Z]_[A-Z]|^api\.`)
	unneeded    = regexp.MustCompile(`^dist/(extensions|control-ui)/|/node_modules/`)
)

// read returns the tables of one release. It installs nothing.
func read(ctx context.Context, name, keep string) (tables, error) {
	scratch, err := os.MkdirTemp(keep, "release-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	dir := filepath.Join(scratch, name)
	if keep != "" {
		dir = filepath.Join(keep, name)
	}
	if _, err := os.Stat(dir); err != nil {
		if err := unpack(ctx, name, scratch, dir); err != nil {
			return nil, err
		}
	}
	found := tables{}
	if err := runJSON(exec.CommandContext(ctx, "node", "--input-type=module", "--eval", evaluate, dir), &found); err != nil {
		return nil, err
	}
	for _, table := range []release.Table{release.Functions, release.Hooks, release.ManifestKeys, release.PackageKeys, release.Tools, release.Commands,
		release.GatewayMethods, release.CLICommands, release.ChatCommands} {
		if len(found[table]) == 0 {
			return nil, fmt.Errorf("evaluate.mjs found no %s", table)
		}
	}
	if found[release.BundledNames], err = bundledNames(dir); err != nil {
		return nil, err
	}
	scanned, err := exports.Read(ctx, dir, exports.Options{})
	if err != nil {
		return nil, err
	}
	for _, entry := range scanned.Entries {
		found[release.Subpaths] = append(found[release.Subpaths], entry.Name)
		if table := release.RuntimeOf(entry.Name); found[table] == nil {
			found[table] = entry.Runtime
		}
		if entry.Visibility == sdk.Public {
			found[release.TypedSubpaths], found[release.TypesOf(entry.Name)] = append(found[release.TypedSubpaths], entry.Name), typedWords(&scanned.Surface, entry)
		}
		if entry.Incomplete {
			found[release.IncompleteSubpaths] = append(found[release.IncompleteSubpaths], entry.Name)
		}
	}
	return found, nil
}

func unpack(ctx context.Context, name, scratch, dir string) error {
	archive, err := exports.Fetch(ctx, "openclaw@"+name, scratch)
	if err != nil {
		return err
	}
	partial, err := os.MkdirTemp(scratch, "")
	if err != nil {
		return err
	}
	if err := tarball.Extract(ctx, archive, partial, exports.ArchiveLimits, func(file string) bool {
		isManifest, _ := path.Match(bundledManifests, file)
		return isManifest || file == "package.json" || strings.HasPrefix(file, "dist/") && scan.IsSource(file) && !unneeded.MatchString(file)
	}); err != nil {
		return err
	}
	return os.Rename(partial, dir)
}

func typedWords(surface *sdk.Surface, entry *sdk.Entry) (words []string) {
	for _, export := range entry.Exports {
		word := export.Name + "/"
		// An archive lacks its dependencies, so there the JavaScript says whether their names are values.
		if export.TypeOnly || export.Problem != nil && !entry.Runs(export.Name) {
			word += "t"
		}
		if export.Deprecated {
			word += "d=" + strings.Join(mentions(surface, export), ",")
		}
		words = append(words, strings.TrimRight(word, "/="))
	}
	return words
}

// mentions returns the subpaths and identifiers in a deprecation note. The sentences are OpenClaw's and stay there.
func mentions(surface *sdk.Surface, export sdk.Export) (found []string) {
	for _, word := range wordPattern.FindAllString(export.Advice, -1) {
		subpath := strings.TrimPrefix(strings.TrimPrefix(word, "openclaw/"), "plugin-sdk/")
		switch {
		case strings.ContainsAny(word, "/-") && surface.Exported(subpath) != nil:
			word = sdk.Specifier(subpath)
		case strings.ContainsAny(word, "/-") || !hump.MatchString(word) || word == export.Name:
			continue
		case !strings.Contains(word, ".") && surface.Homes(word, sdk.Public) == nil:
			continue
		}
		if !slices.Contains(found, word) {
			found = append(found, word)
		}
	}
	return found
}
