package validate

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"openclaw/internal/diag"
	"openclaw/internal/files/textfile"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project"
	"openclaw/internal/project/pluginpath"
	"openclaw/internal/validate/rules"
	"openclaw/manifest"
)

// maxFixRounds bounds the mending of a plugin in which each remedy lets the code get as far as the next fault.
const maxFixRounds = 6

// Fix applies the remedies that are certain, and returns what a validation finds afterwards.
// The diff covers all that was written, also when there is an error.
func Fix(ctx context.Context, options project.Options, strict bool) (result *Result, diff string, err error) {
	before, after, root := map[string]string{}, map[string]string{}, ""
	for round := 0; ; round++ {
		started := time.Now()
		if result, err = Run(ctx, options, strict); err != nil || round == maxFixRounds {
			break
		}
		var changes []change
		if changes, err = mend(result, started); err != nil || len(changes) == 0 {
			break
		}
		root = result.Root
		for _, c := range changes {
			before[c.file], after[c.file] = cmp.Or(before[c.file], c.before), c.after
		}
	}
	for _, file := range slices.Sorted(maps.Keys(after)) {
		name, _ := filepath.Rel(root, file)
		diff += textfile.Diff(filepath.ToSlash(name), "fixed", before[file], after[file])
		if result != nil {
			result.Fixed = append(result.Fixed, file)
		}
	}
	return result, diff, err
}

type change struct{ file, before, after string }

// mend writes all files or none.
func mend(result *Result, started time.Time) (changes []change, err error) {
	edits := certainEdits(result)
	var files []textfile.File
	for _, file := range slices.Sorted(maps.Keys(edits)) {
		c := change{file: file}
		if c.before, err = textfile.Read(file); err != nil {
			return nil, err
		}
		if info, err := os.Stat(file); err == nil && info.ModTime().After(started) && info.ModTime().Before(time.Now()) {
			return nil, diag.Errorf("edited-during-fix", "%s changed while the plugin was being checked, so it was not fixed", file).WithFix("Run the command again.")
		}
		if c.after, err = edited(file, c.before, edits[file]); err != nil {
			return nil, err
		}
		if c.after == c.before {
			continue
		}
		next, err := textfile.Edited(file, c.after)
		if err != nil {
			return nil, err
		}
		changes, files = append(changes, c), append(files, next)
	}
	return changes, textfile.Replace(files...)
}

// certainEdits groups the edits by file. A remedy that overlaps another waits for the next round.
func certainEdits(result *Result) map[string][]rules.Edit {
	edits := map[string][]rules.Edit{}
	isBarred := func(edit rules.Edit) bool {
		return !pluginpath.Inside(result.Root, edit.File) || slices.ContainsFunc(edits[edit.File], func(other rules.Edit) bool {
			return (edit.Change == nil) != (other.Change == nil) || edit.Change == nil && edit.Start <= other.End && other.Start <= edit.End
		})
	}
	for _, finding := range result.Findings {
		if !slices.ContainsFunc(finding.Edits, isBarred) {
			for _, edit := range finding.Edits {
				edits[edit.File] = append(edits[edit.File], edit)
			}
		}
	}
	return edits
}

func edited(file, text string, edits []rules.Edit) (string, error) {
	if edits[0].Change == nil {
		slices.SortFunc(edits, func(a, b rules.Edit) int { return b.Start - a.Start })
		for _, edit := range edits {
			text = text[:edit.Start] + edit.Text + text[edit.End:]
		}
		return text, nil
	}
	syntax := jsonedit.Syntax(filepath.Base(file) == manifest.FileName)
	document, err := jsonedit.Parse(file, text, syntax)
	if err != nil {
		return "", err
	}
	// A change works in place, and the patch needs the values as they were.
	next, _ := jsonedit.Parse(file, text, syntax)
	for _, edit := range edits {
		edit.Change(next.Root)
	}
	return document.Patch(next.Root)
}
