package version

import (
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
)

// A comparator is one term of an npm range. The library's own constraints are a different
// language: they take "!=" and commas, and bound prereleases differently.
type comparator struct {
	operator string
	target   *semver.Version
	// given counts the numbers before the first wildcard. The target has zeros for the rest.
	given int
}

func parseComparator(text string) (c comparator, ok bool) {
	target := strings.TrimLeft(text, "<>=^~")
	c.operator = strings.TrimSuffix(text, target)
	if !slices.Contains([]string{"", "=", "<", "<=", ">", ">=", "^", "~"}, c.operator) {
		return c, false
	}
	target, build, hasBuild := strings.Cut(strings.TrimPrefix(target, "v"), "+")
	if hasBuild && parse("0.0.0+"+build) == nil {
		return c, false
	}
	parts := strings.SplitN(target, ".", 3)
	if len(parts) == 2 && isDigits(parts[0]) && isDigits(parts[1]) && !hasBuild {
		// Unlike npm, OpenClaw reads 2026.5 as 2026.5.0, and as a floor if it stands alone.
		parts = append(parts, "0")
		if c.operator == "" {
			c.operator = ">="
		}
	}
	numbers := []string{"0", "0", "0"}
	for at, part := range parts {
		number, _, hasPrerelease := strings.Cut(part, "-")
		switch {
		case hasPrerelease && at < 2:
			return c, false
		case number == "x" || number == "X" || number == "*":
		case at == c.given:
			numbers[at] = part
			c.given++
		case !isDigits(number) || c.operator != "^" && c.operator != "~":
			return c, false
		}
	}
	c.target = parse(strings.Join(numbers, "."))
	return c, c.target != nil && !strings.HasPrefix(target, "v")
}

func (c comparator) admits(v *semver.Version) bool {
	order := v.Compare(c.target)
	if c.given < 3 {
		order = c.compareLeading(v, c.given)
	}
	switch c.operator {
	case "<":
		return order < 0
	case "<=":
		return order <= 0
	case ">":
		return order > 0
	case ">=":
		return order >= 0
	case "~":
		return order >= 0 && c.compareLeading(v, min(c.given, 2)) == 0
	case "^":
		return order >= 0 && c.compareLeading(v, min(c.given, c.significant())) == 0
	}
	return order == 0
}

// significant counts the target's numbers up to the first that is not zero.
func (c comparator) significant() int {
	switch {
	case c.target.Major() > 0:
		return 1
	case c.target.Minor() > 0:
		return 2
	}
	return 3
}

// compareLeading compares v with the target by their first numbers alone.
func (c comparator) compareLeading(v *semver.Version, count int) int {
	leading := func(v *semver.Version) []uint64 { return []uint64{v.Major(), v.Minor(), v.Patch()}[:count] }
	return slices.Compare(leading(v), leading(c.target))
}
