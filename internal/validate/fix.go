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
	"openclaw/internal/project"
	"openclaw/internal/project/pluginpath"
	"openclaw/internal/release"
	"openclaw/internal/release/version"
	"openclaw/internal/validate/rules"
)

// maxFixRounds limits how often Fix validates again, since one fix can uncover the next fault.
const maxFixRounds = 6

// Fix applies the remedies that are certain, and returns what a validation finds afterwards.
// The diff covers all that was written, also when there is an error.
func Fix(ctx context.Context, options project.Options, strict bool) (result *Result, diff string, err error) {
	before, after, root, oldest := map[string]string{}, map[string]string{}, "", ""
	for round := 0; ; round++ {
		started := time.Now()
		if result, err = Run(ctx, options, strict); err != nil || round == maxFixRounds {
			break
		}
		var changes []change
		edits, needs := certainEdits(result)
		if changes, err = mend(edits, started); err != nil || len(changes) == 0 {
			break
		}
		root, oldest = result.Root, later(oldest, needs)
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
	if result != nil && oldest != "" && slices.ContainsFunc(result.Passes, func(p *rules.Pass) bool { return admitsEarlier(p, oldest) }) {
		result.OldestRelease = oldest
	}
	return result, diff, err
}

// later returns the later of two versions. Either may be empty.
func later(a, b string) string {
	if a == "" || b != "" && version.AtLeast(b, a) {
		return b
	}
	return a
}

// admitsEarlier reports whether a package's compat.pluginApi admits a release before a version.
func admitsEarlier(p *rules.Pass, oldest string) bool {
	declared := p.Packaged("openclaw", "compat", "pluginApi").Text()
	return slices.ContainsFunc(release.All(), func(r release.Release) bool {
		return !version.AtLeast(r.Version(), oldest) && (declared == "" || version.SatisfiesPluginAPI(r.Version(), declared))
	})
}

type change struct{ file, before, after string }

// mend writes all files or none.
func mend(edits map[string][]diag.Edit, started time.Time) (changes []change, err error) {
	var files []textfile.File
	for _, file := range slices.Sorted(maps.Keys(edits)) {
		c := change{file: file}
		if c.before, err = textfile.Read(file); err != nil {
			return nil, err
		}
		if info, err := os.Stat(file); err == nil && info.ModTime().After(started) && info.ModTime().Before(time.Now()) {
			return nil, diag.Errorf("edited-during-fix", "%s changed while the plugin was being checked, so it was not fixed", file).WithFix("Run the command again.")
		}
		c.after = c.before
		for _, edit := range slices.SortedFunc(slices.Values(edits[file]), func(a, b diag.Edit) int { return b.Start - a.Start }) {
			c.after = c.after[:edit.Start] + edit.Text + c.after[edit.End:]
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

// certainEdits groups the edits by file, and gives the oldest release that they work on. A remedy that overlaps another waits for the next round.
func certainEdits(result *Result) (edits map[string][]diag.Edit, needs string) {
	edits = map[string][]diag.Edit{}
	isBarred := func(edit diag.Edit) bool {
		return !pluginpath.Inside(result.Root, edit.File) || slices.ContainsFunc(edits[edit.File], func(other diag.Edit) bool {
			return edit != other && edit.Start <= other.End && other.Start <= edit.End
		})
	}
	for _, finding := range result.Findings {
		if !slices.ContainsFunc(finding.Edits, isBarred) {
			needs = later(needs, finding.Needs)
			for _, edit := range finding.Edits {
				if !slices.Contains(edits[edit.File], edit) {
					edits[edit.File] = append(edits[edit.File], edit)
				}
			}
		}
	}
	return edits, needs
}
