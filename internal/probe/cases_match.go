package probe

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"openclaw/internal/files/textfile"
	"openclaw/internal/jsonedit"
)

const maxDiffLines = 60

// isCondition reports whether an expected value holds only operators. A result with the same keys is compared as it is.
func isCondition(wanted, got value) bool {
	for key := range wanted.Members() {
		if !slices.Contains([]string{"$contains", "$not", "$all"}, key) || got.Get(key) != nil {
			return false
		}
	}
	return wanted.Kind() == jsonedit.Object && wanted.Len() > 0
}

// difference names the first place where got falls short. An object may have more keys, and null also matches nothing.
func difference(path string, wanted, got value) string {
	switch kind := wanted.Kind(); {
	case isCondition(wanted, got):
		return unmet(path, wanted, got)
	case kind == jsonedit.Object && got.Kind() == kind:
		for key, member := range wanted.Members() {
			if fault := difference(strings.TrimPrefix(path+".", "the result.")+key, member, got.Get(key)); fault != "" {
				return fault
			}
		}
	case kind == jsonedit.Array && got.Kind() == kind && got.Len() == wanted.Len():
		for i, item := range wanted.Items() {
			if fault := difference(fmt.Sprintf("%s[%d]", path, i), item, got.Items()[i]); fault != "" {
				return fault
			}
		}
	case !jsonedit.Equal(wanted, cmp.Or(got, jsonedit.NewNull())):
		return fmt.Sprintf("%s is %s, and was expected to be %s", path, abridged(shown(got)), abridged(shown(wanted)))
	}
	return ""
}

func matches(wanted, got value) bool { return difference("", wanted, got) == "" }

func unmet(path string, condition, got value) string {
	if part := condition.Get("$contains"); part != nil && !contains(got, part) {
		return fmt.Sprintf("%s was expected to contain %s, and is %s", path, abridged(shown(part)), abridged(shown(got)))
	}
	if unwanted := condition.Get("$not"); unwanted != nil && matches(unwanted, got) {
		return fmt.Sprintf("%s was expected not to match %s, and is %s", path, abridged(shown(unwanted)), abridged(shown(got)))
	}
	all := condition.Get("$all")
	if all != nil && all.Kind() != jsonedit.Array {
		return "$all of " + path + " must be an array"
	}
	for _, each := range all.Items() {
		if fault := difference(path, each, got); fault != "" {
			return fault
		}
	}
	return ""
}

// contains looks for a text in every string of a value, and for anything else among an array's items.
func contains(got, part value) bool {
	if part.Kind() != jsonedit.String {
		return slices.ContainsFunc(got.Items(), func(item value) bool { return matches(part, item) })
	}
	for _, member := range got.Members() {
		if contains(member, part) {
			return true
		}
	}
	return got.Kind() == jsonedit.String && strings.Contains(got.Text(), part.Text()) ||
		slices.ContainsFunc(got.Items(), func(item value) bool { return contains(item, part) })
}

// diffOf returns a unified diff, without the members that nothing was expected of.
func diffOf(wanted, got value) string {
	text := func(v value) string {
		if v == nil {
			return "undefined\n"
		}
		return string(jsonedit.Format(v))
	}
	lines := []string{"--- expected", "+++ actual"}
	for i, line := range slices.Collect(strings.Lines(textfile.Diff("", "", text(wanted), text(asExpected(wanted, got))))) {
		if i > maxDiffLines {
			lines = append(lines, " …")
			break
		} else if i >= 2 {
			lines = append(lines, abridged(strings.TrimSuffix(line, "\n")))
		}
	}
	return strings.Join(lines, "\n")
}

// asExpected returns got in the form of wanted, so that the two differ only where they do not match.
func asExpected(wanted, got value) value {
	switch {
	case matches(wanted, got):
		return wanted
	case isCondition(wanted, got) || wanted.Kind() != got.Kind():
		return got
	case got.Kind() == jsonedit.Object:
		kept := jsonedit.NewObject()
		for key, member := range wanted.Members() {
			if member = asExpected(member, got.Get(key)); member != nil {
				kept.Set(key, member)
			}
		}
		return kept
	case got.Kind() == jsonedit.Array:
		items := slices.Clone(got.Items())
		for i := range min(len(items), wanted.Len()) {
			items[i] = asExpected(wanted.Items()[i], items[i])
		}
		return jsonedit.NewArray(items...)
	}
	return got
}
