// Generate writes the embedded catalog: generate FOLDER RELEASE PREVIOUS, where a release is anything that --root takes.
package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"openclaw/internal/files/textfile"
	"openclaw/internal/sdk"
	"openclaw/internal/sdk/exports"
)

func main() {
	if len(os.Args) != 4 {
		fmt.Fprintln(os.Stderr, "usage: generate FOLDER RELEASE PREVIOUS")
		os.Exit(1)
	}
	if err := generate(os.Args[1], os.Args[2], os.Args[3]); err != nil {
		fmt.Fprintln(os.Stderr, "generate:", err)
		os.Exit(1)
	}
}

func generate(dir, release, previous string) error {
	now, err := read(release, sdk.Release)
	if err != nil {
		return err
	}
	before, err := read(previous, sdk.PreviousRelease)
	if err != nil {
		return err
	}
	runtime, types := map[string][]string{}, map[string][]string{}
	for _, entry := range now.Entries {
		runtime[entry.Name] = entry.Runtime
		if entry.Visibility == sdk.Public {
			types[entry.Name] = typedWords(now, entry)
		}
	}
	return textfile.Replace(file(dir, "runtime.txt", runtime), file(dir, "types.txt", types), file(dir, "moved.txt", movedWords(before, now)))
}

func read(source, version string) (*sdk.Surface, error) {
	scan, err := exports.Read(context.Background(), source, exports.Options{})
	switch {
	case err != nil:
		return nil, err
	case len(scan.Gaps) > 0:
		return nil, scan.Gaps[0]
	case scan.Version != version:
		return nil, fmt.Errorf("%s is version %s, but internal/sdk/catalog.go names %s", source, scan.Version, version)
	}
	return &scan.Surface, nil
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
	hump := regexp.MustCompile(`[a-z][A-Z]|[A-Z]_[A-Z]|^api\.`)
	for _, word := range regexp.MustCompile(`[\w$/-]+(\.[\w$]+)*`).FindAllString(export.Advice, -1) {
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

func movedWords(before, now *sdk.Surface) map[string][]string {
	diff := sdk.Compare(before, now, func(string, string) bool { return true })
	words := map[string][]string{}
	for _, subpath := range diff.RemovedSubpaths {
		words[subpath] = nil
	}
	for subpath, homes := range diff.Moved {
		for _, name := range slices.Sorted(maps.Keys(homes)) {
			words[subpath] = append(words[subpath], name+"="+strings.Join(homes[name], ","))
		}
	}
	return words
}

func file(dir, name string, words map[string][]string) textfile.File {
	var content []byte
	for _, subpath := range slices.Sorted(maps.Keys(words)) {
		content = fmt.Appendln(content, strings.TrimSpace(subpath+": "+strings.Join(words[subpath], " ")))
	}
	return textfile.File{Path: filepath.Join(dir, name), Content: content}
}
