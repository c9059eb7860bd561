package uses

import (
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/js/scan"
	"openclaw/internal/release"
)

// Check returns a finding for each use of a member or a hook that a release lacks, unless a feature test keeps that release from it.
func Check(all []Use, target release.Release) (found []*diag.Diagnostic) {
	for _, u := range all {
		switch {
		case u.Path == "on" && u.Argument != "":
			if problem := u.checkHook(target, all); problem != nil {
				found = append(found, problem)
			}
		case !u.Fails(target):
		case u.IsRivalled():
			found = append(found, u.Doubt(target.Version()))
		default:
			found = append(found, u.describe(target))
		}
	}
	return diag.Unique(found)
}

// Fails reports whether the use throws on a release.
func (u Use) Fails(target release.Release) bool {
	return target.MissingMember(u.Path) == u.Path && !u.IsOfAnotherObject() && !u.IsGuarded(target)
}

// IsOfAnotherObject reports whether the object may not be the API, and no release has had the member.
func (u Use) IsOfAnotherObject() bool {
	return u.Mixed && !isKnown(u.Path)
}

// IsGuarded reports whether a feature test keeps a release from reaching the use. A test of the host's version counts for all.
func (u Use) IsGuarded(target release.Release) bool {
	return slices.ContainsFunc(u.Tests, func(test scan.Test) bool {
		if strings.HasPrefix(test.Path, "runtime.version") {
			return true
		}
		if test.Exists {
			return !target.HasMember(test.Path)
		}
		// Below a member that every release has, the test is of a value and not of a feature.
		return target.HasMember(test.Path) && varies(test.Path)
	})
}

func varies(path string) bool {
	return isKnown(path) && len(release.WithMember(path)) < len(release.All())
}

func isKnown(path string) bool {
	_, replaced := release.Functions.Successor(path)
	return replaced || len(release.WithMember(path)) > 0
}

// Doubt is the finding for a use that may be of the plugin's own object, where names the releases that lack the member.
func (u Use) Doubt(where string) *diag.Diagnostic {
	return diag.Warningf("api-use-unchecked", "api.%s is missing in %s, and it is not known whether this is the API or the plugin's own object", u.Path, where).
		Over(u.In.Path, u.In.Text, u.Span.Start, u.Span.End).About(u.Path).WithFix("Test for the member where it is used, or use its successor.")
}

func (u Use) describe(target release.Release) *diag.Diagnostic {
	path, span := u.Path, u.Span
	successor, _ := release.Functions.Successor(path)
	if successor.Name == "" && u.Next != "" && isKnown(path+"."+u.Next) {
		path, span.End = path+"."+u.Next, max(span.End, u.NextSpan.End)
		successor, _ = release.Functions.Successor(path)
	}
	problem := diag.Errorf("api-member-missing", "OpenClaw %s has no api.%s, so this throws when it runs", target, path).Over(u.In.Path, u.In.Text, span.Start, span.End).About(path)
	if problem.Cause = path; u.Caught {
		problem.Severity = diag.Warning
	}
	switch releases := release.WithMember(path); {
	case successor.Name != "" && target.HasMember(successor.Name), successor.Name == "" && successor.Note != "":
		problem.Fix = successor.Advice("api.")
	case len(releases) > 0:
		return problem.WithFix("It is in %s. Test for it first, or require such a release.", release.Describe(releases))
	default:
		return problem.WithFix("No release has it. Check its spelling.")
	}
	if text, ok := u.renamed(path, successor.Name); ok && successor.Same {
		problem.Edits = []diag.Edit{{File: u.In.Path, Start: span.Start, End: span.End, Text: text}}
		problem.Needs = release.Oldest(func(r release.Release) bool { return r.HasMember(successor.Name) })
	}
	return problem
}

// renamed returns the text that makes the use, up to path, name the successor. It is not ok if more would have to change.
func (u Use) renamed(path, successor string) (text string, ok bool) {
	parent := u.Path[:strings.LastIndexByte(u.Path, '.')+1]
	text, ok = strings.CutPrefix(successor, parent)
	isDotted := u.In.Text[u.Span.Start-1] != '"' && u.In.Text[u.Span.Start-1] != '\'' && !u.InPattern
	ok = ok && (path == u.Path || u.NextSpan != scan.Span{}) && (isDotted || !strings.Contains(text, "."))
	if u.Shorthand {
		text += ": " + u.Path[len(parent):]
	}
	return text, ok
}

// checkHook leaves a name that no release had to loading, which suggests the nearest.
func (u Use) checkHook(target release.Release, all []Use) *diag.Diagnostic {
	successor, replaced := release.Hooks.Successor(u.Argument)
	if !replaced || target.Has(release.Hooks, u.Argument) || u.IsGuarded(target) {
		return nil
	}
	problem := diag.Errorf("removed-hook", "OpenClaw %s has no hook %q, so this handler is never called", target, u.Argument).
		Over(u.In.Path, u.In.Text, u.ArgumentSpan.Start, u.ArgumentSpan.End).About(u.Argument).WithFix("%s", successor.Advice(""))
	problem.Cause = u.Argument
	// A plugin that handles both names would run its handler twice.
	handlesBoth := slices.ContainsFunc(all, func(other Use) bool { return other.Path == "on" && other.Argument == successor.Name })
	if successor.Same && target.Has(release.Hooks, successor.Name) && !handlesBoth {
		problem.Edits = []diag.Edit{{File: u.In.Path, Start: u.ArgumentSpan.Start, End: u.ArgumentSpan.End, Text: successor.Name}}
		problem.Needs = release.Oldest(func(r release.Release) bool { return r.Has(release.Hooks, successor.Name) })
	}
	return problem
}
