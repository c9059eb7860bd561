package scaffold

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"openclaw/internal/jsonedit"
	"openclaw/internal/release"
	"openclaw/internal/ui/terminal"
	"openclaw/templates"
)

// render returns a type's files and the common ones, by path.
func render(kind, id, name string) ([]File, error) {
	own, ownErr := readTemplate(kind)
	contents, commonErr := readTemplate("common")
	if err := cmp.Or(ownErr, commonErr); err != nil {
		return nil, err
	}
	for file, content := range own {
		if path.Ext(file) == ".json" && contents[file] != "" {
			merged, err := mergeJSON(file, contents[file], content)
			if err != nil {
				return nil, err
			}
			contents[file] = merged
		} else {
			contents[file] = content + contents[file]
		}
	}
	// One pass, so that nothing in the author's words is taken for a placeholder.
	replacer := func(name string) *strings.Replacer {
		return strings.NewReplacer("plugin-id", id, "plugin_id", toolPrefix(id), "Plugin Name", name, "HOST_RELEASE", release.Latest().Version())
	}
	code, prose := replacer(inString(name)), replacer(inMarkdown(name))
	var files []File
	for _, file := range slices.Sorted(maps.Keys(contents)) {
		fill := code
		if path.Ext(file) == ".md" {
			fill = prose
		}
		files = append(files, File{Path: file, Content: fill.Replace(contents[file])})
	}
	return files, nil
}

func readTemplate(dir string) (map[string]string, error) {
	contents := map[string]string{}
	return contents, fs.WalkDir(templates.Files, dir, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := templates.Files.ReadFile(file)
		contents[strings.TrimPrefix(file, dir+"/")] = string(content)
		return err
	})
}

func mergeJSON(file, common, own string) (string, error) {
	base, baseErr := jsonedit.Parse(file, common, jsonedit.JSON)
	extra, extraErr := jsonedit.Parse(file, own, jsonedit.JSON)
	if err := cmp.Or(baseErr, extraErr); err != nil {
		return "", err
	}
	return string(jsonedit.Format(overlay(base.Root, extra.Root))), nil
}

func overlay(base, extra *jsonedit.Value) *jsonedit.Value {
	if base.Kind() != jsonedit.Object {
		return extra
	}
	for key, value := range extra.Members() {
		base.Set(key, overlay(base.Get(key), value))
	}
	return base
}

// inString escapes text for the inside of a double-quoted string, in JSON and TypeScript alike.
func inString(text string) string {
	quoted := jsonedit.NewString(text).String()
	return quoted[1 : len(quoted)-1]
}

// inMarkdown makes text one line in which nothing is markup.
func inMarkdown(text string) string {
	var escaped strings.Builder
	for _, r := range terminal.Plain(strings.Join(strings.Fields(text), " ")) {
		switch {
		case r == '<':
			escaped.WriteString("&lt;")
		case strings.ContainsRune("\\`*_[]>#&|~$", r):
			escaped.WriteString(`\` + string(r))
		default:
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
