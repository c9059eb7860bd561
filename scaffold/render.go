package scaffold

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"openclaw/internal/jsonedit"
	"openclaw/internal/program"
	"openclaw/internal/release"
	"openclaw/internal/ui/terminal"
	"openclaw/templates"
)

// render returns a type's files and the common ones, by path. With a version of the toolkit, it adds what uses that.
func render(kind, id, name, toolkit string) ([]File, error) {
	contents := map[string]string{}
	err := addTemplate(contents, "common", false)
	if toolkit != "" {
		err = cmp.Or(err, addTemplate(contents, "toolkit", false))
	}
	if err := cmp.Or(err, addTemplate(contents, kind, true)); err != nil {
		return nil, err
	}
	if toolkit != "" {
		// A type's own scripts name OpenClaw's command, which is all that they have without a release.
		contents["package.json"] = strings.ReplaceAll(contents["package.json"], "openclaw plugins ", program.Package+" plugins ")
	}
	// One pass, so that nothing in the author's words is taken for a placeholder.
	replacer := func(name string) *strings.Replacer {
		return strings.NewReplacer("plugin-id", id, "plugin_id", toolPrefix(id), "PLUGIN_ID", strings.ToUpper(toolPrefix(id)), "Plugin Name", name, "HOST_RELEASE", release.Latest().Version(), "TOOLKIT_RELEASE", toolkit)
	}
	code, prose := replacer(inString(name)), replacer(inMarkdown(name))
	var files []File
	for _, file := range slices.Sorted(maps.Keys(contents)) {
		fill, content := code, contents[file]
		if path.Ext(file) == ".md" {
			fill, content = prose, program.Hint(content)
		}
		files = append(files, File{Path: file, Content: fill.Replace(content)})
	}
	return files, nil
}

// addTemplate adds a folder's files to contents. JSON is merged, and other text goes before or after what is there.
func addTemplate(contents map[string]string, dir string, textFirst bool) error {
	return fs.WalkDir(templates.Files, dir, func(source string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := templates.Files.ReadFile(source)
		switch file := strings.TrimPrefix(source, dir+"/"); {
		case err != nil:
		case path.Ext(file) == ".json" && contents[file] != "":
			contents[file], err = mergeJSON(file, contents[file], string(content))
		case textFirst:
			contents[file] = string(content) + contents[file]
		default:
			contents[file] += string(content)
		}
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
