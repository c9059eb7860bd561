package imports

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/js/scan"
	"openclaw/internal/release"
	"openclaw/internal/sdk"
)

// offerRewrite gives the findings about one import the same edit, for all of its names that have moved.
// An import whose failure is caught is left alone, since it is there for other releases.
func (c *checker) offerRewrite(u use) {
	if len(c.moved) == 0 || u.Guarded {
		return
	}
	replace := func(span scan.Span, text string) diag.Edit {
		return diag.Edit{File: u.file.Path, Start: span.Start, End: span.End, Text: text}
	}
	var edits []diag.Edit
	switch guidance := sdk.GuidanceFor(u.subpath); {
	case guidance.Package != "":
		edits = append(edits, replace(u.Span, guidance.Package))
	case len(c.moves) > 0:
		edits = moveNames(u.file, u.Import, c.moves)
	case c.guided && !u.Whole && len(u.Names) == 1 && u.Names[0].Item != scan.Span{} && guidance.Twins[u.Names[0].Name] != "":
		name, twin := u.Names[0], guidance.Twins[u.Names[0].Name]
		if c.moves[twin] = guidance.Successors[0]; name.Item.End == name.Span.End {
			twin += " as " + name.Name
		}
		edits = append(edits, replace(name.Span, twin), replace(u.Span, guidance.Successors[0]))
	}
	needs := ""
	if edits != nil {
		needs = release.Oldest(c.hasMoves)
	}
	for _, d := range c.moved {
		d.Edits, d.Needs = edits, needs
	}
}

// hasMoves reports whether a release has every name in its new home.
func (c *checker) hasMoves(r release.Release) bool {
	for name, specifier := range c.moves {
		subpath, _ := Subpath(scan.Import{Specifier: specifier})
		if entry := r.Entry(subpath); entry == nil || entry.Export(name) == nil && !entry.Runs(name) && !entry.Incomplete {
			return false
		}
	}
	return true
}

// moveNames changes the specifier if every name goes to the same place, and else splits a statement. It may return nil.
func moveNames(file *File, imported scan.Import, homes map[string]string) []diag.Edit {
	text := file.Text
	if imported.Whole {
		return nil
	}
	// The statement stays with the names that have no new home, or else with the first name.
	kept := homes[imported.Names[0].Name]
	if slices.ContainsFunc(imported.Names, func(name scan.ImportedName) bool { return homes[name.Name] == "" }) {
		kept = ""
	}
	leaving := slices.DeleteFunc(slices.Clone(imported.Names), func(name scan.ImportedName) bool { return homes[name.Name] == kept })
	if len(leaving) == 0 {
		return []diag.Edit{{File: file.Path, Start: imported.Span.Start, End: imported.Span.End, Text: kept}}
	}
	if slices.ContainsFunc(leaving, func(name scan.ImportedName) bool { return name.Item == scan.Span{} }) {
		return nil
	}
	start := imported.Start
	head := text[start:imported.Span.Start]
	for _, name := range slices.Backward(leaving) {
		head = withoutItem(head[:name.Item.Start-start], head[name.Item.End-start:])
	}
	if kept == "" {
		kept = text[imported.Span.Start:imported.Span.End]
	}
	return []diag.Edit{{File: file.Path, Start: start, End: imported.Span.End, Text: statementsFor(text, imported, leaving, homes) + head + kept}}
}

// statementsFor writes one statement for each new home, in the style of the one that they go before.
func statementsFor(text string, imported scan.Import, names []scan.ImportedName, homes map[string]string) string {
	items := map[string][]string{}
	for _, name := range names {
		items[homes[name.Name]] = append(items[homes[name.Name]], text[name.Item.Start:name.Item.End])
	}
	keyword, quote, end := text[imported.Start:imported.Start+len("import")], text[imported.Span.End:imported.Span.End+1], "\n"
	if imported.TypeOnly {
		keyword += " type"
	}
	if strings.Contains(text, "\r\n") {
		end = "\r\n"
	}
	if strings.HasPrefix(text[imported.Span.End+1:], ";") {
		end = ";" + end
	}
	if indent := text[strings.LastIndexByte(text[:imported.Start], '\n')+1 : imported.Start]; strings.TrimSpace(indent) == "" {
		end += indent
	}
	var statements strings.Builder
	for _, home := range slices.Sorted(maps.Keys(items)) {
		statements.WriteString(keyword + " { " + strings.Join(items[home], ", ") + " } from " + quote + home + quote + end)
	}
	return statements.String()
}

var commaAfterItem = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)^((?:\s|/\*.*?\*/|//[^\n]*\n)*),[ \t]*`) })

// withoutItem joins the text on both sides of an item of a list, less its comma and its line. Comments stay.
func withoutItem(before, after string) string {
	rest := commaAfterItem().ReplaceAllString(after, "$1")
	trimmed := strings.TrimRight(before, " \t")
	if strings.HasSuffix(trimmed, "\n") && strings.IndexAny(rest, "\r\n") == 0 {
		_, rest, _ = strings.Cut(rest, "\n")
		return trimmed + rest
	}
	if rest == after {
		return strings.TrimSuffix(trimmed, ",") + rest
	}
	return before + rest
}
