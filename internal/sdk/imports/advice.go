package imports

import (
	"fmt"
	"slices"
	"strings"

	"openclaw/internal/sdk"
)

// replacements says what to import in place of a whole subpath, a line for each name.
func (c *checker) replacements(u use) (lines []string) {
	for _, name := range distinct(u.Names) {
		lines = append(lines, c.whereIs(name.Name, u.subpath))
	}
	if successors := sdk.GuidanceFor(u.subpath).Successors; c.guided && len(successors) > 0 {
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
	if homes := c.homes(name, except, sdk.Public); homes != nil {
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

func (c *checker) onlyHome(name, except string) string {
	subpaths := slices.DeleteFunc(c.surface.Homes(name, sdk.Public), func(home string) bool { return home == except })
	if len(subpaths) != 1 {
		return ""
	}
	if home := c.surface.Exported(subpaths[0]); !home.Export(name).TypeOnly && !home.Runs(name) {
		return ""
	}
	return sdk.Specifier(subpaths[0])
}
