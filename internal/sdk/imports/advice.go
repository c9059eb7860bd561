package imports

import (
	"fmt"
	"slices"
	"strings"

	"openclaw/internal/sdk"
)

// replacements says what to import in place of a whole subpath, a line for each name.
func (c *checker) replacements(u use) (lines []string) {
	guidance := sdk.GuidanceFor(u.subpath)
	if guidance.Package != "" {
		return []string{fmt.Sprintf("Import from %s, and list that package under dependencies.", guidance.Package)}
	}
	for _, name := range distinct(u.Names) {
		lines = append(lines, c.whereIs(name.Name, u.subpath))
	}
	if successors := guidance.Successors; c.guided && len(successors) > 0 {
		lines = append(lines, "The subpath gives way to "+strings.Join(successors, ", ")+".")
	}
	return lines
}

func (c *checker) publicHomes(u use) (lines []string) {
	for _, name := range distinct(u.Names) {
		if c.homes(name.Name, u.subpath, sdk.Public) != nil {
			lines = append(lines, c.whereIs(name.Name, u.subpath))
		}
	}
	return lines
}

func (c *checker) whereIs(name, except string) string {
	if guidance := sdk.GuidanceFor(except); guidance.Twins[name] != "" && c.guided {
		return fmt.Sprintf("Import %s from %s.", guidance.Twins[name], guidance.Successors[0])
	}
	if home := c.bestHome(name, except); home != "" && !c.isDeprecated(c.surface.Exported(home)) {
		return fmt.Sprintf("Import %s from %s.", name, sdk.Specifier(home))
	}
	if homes := c.homes(name, except, sdk.Public); homes != nil && sdk.IsAmbiguous(name) {
		return fmt.Sprintf("Subpaths export different things as %s; compare those in %s.", name, strings.Join(homes, ", "))
	} else if homes != nil {
		return fmt.Sprintf("Import %s from %s.", name, homes[0])
	}
	if homes := c.homes(name, except, sdk.RuntimeOnly); homes != nil {
		return fmt.Sprintf("No other public subpath exports %s; the untyped %s does.", name, homes[0])
	}
	return fmt.Sprintf("No other subpath exports %s.", name)
}

// homes returns the specifiers that offer a name, best first, leaving out deprecated ones unless there are no others.
func (c *checker) homes(name, except string, visibility sdk.Visibility) []string {
	var current, deprecated []string
	subpaths := slices.DeleteFunc(c.surface.Homes(name, visibility), func(home string) bool { return home == except })
	slices.SortStableFunc(subpaths, func(a, b string) int { return c.breadth(a) - c.breadth(b) })
	for _, subpath := range subpaths {
		if c.isDeprecated(c.surface.Exported(subpath)) {
			deprecated = append(deprecated, sdk.Specifier(subpath)+" (deprecated)")
		} else {
			current = append(current, sdk.Specifier(subpath))
		}
	}
	if current == nil {
		return deprecated
	}
	return current
}

// breadth ranks a subpath by its exports. The one that every entry imports anyway comes first.
func (c *checker) breadth(subpath string) int {
	if subpath == "plugin-entry" {
		return 0
	}
	return len(c.surface.Exported(subpath).Exports)
}

// bestHome returns the narrowest public subpath that surely has the same thing as an import's name, or "".
// A name that still works moves only to a place that is not deprecated.
func (c *checker) bestHome(name, except string) (best string) {
	old := c.surface.Exported(except)
	stillWorks := old != nil && (old.Export(name) != nil || old.Runs(name))
	bestCost := 0
	for _, subpath := range c.surface.Homes(name, sdk.Public) {
		home := c.surface.Exported(subpath)
		export, cost := home.Export(name), c.breadth(subpath)
		isFading := c.isDeprecated(home) || export.Deprecated
		if subpath == except || sdk.IsAmbiguous(name) || stillWorks && isFading || !export.TypeOnly && !home.Runs(name) {
			continue
		}
		if isFading {
			cost += 1 << 20
		}
		if !home.Runs(name) {
			cost += 1 << 21
		}
		if best == "" || cost < bestCost {
			best, bestCost = subpath, cost
		}
	}
	return best
}
