package keys

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"openclaw/internal/jsonedit"
)

// A Fault is a way in which a value departs from its shape.
type Fault int

// The faults. An unknown key is reported only if it resembles a known one, or if its object is for the host alone.
const (
	WrongType Fault = iota
	WrongWord
	MissingKey
	UnknownKey
)

// A Mismatch is one value that the host does not read as its author means it.
type Mismatch struct {
	Fault Fault
	// Path is as in "setup.providers[0].id". Section is its first key.
	Path, Section string
	// Value is the one at Path, or the object that lacks it.
	Value *jsonedit.Value
	// Want names the right shape and Got the present one. Meant is the word or path that was probably intended, or "".
	Want, Got, Meant string
}

// Compare returns every mismatch in a value.
func (s Shape) Compare(value *jsonedit.Value) []Mismatch { return s.compare(value, "") }

func mismatch(fault Fault, path string, value *jsonedit.Value, want Shape, meant string) []Mismatch {
	section := path[:strings.IndexAny(path+".", ".[")]
	return []Mismatch{{fault, path, section, value, want.String(), kindName(value.Kind()), meant}}
}

func (s Shape) compare(value *jsonedit.Value, path string) (found []Mismatch) {
	if at := slices.IndexFunc(s.either, func(other Shape) bool { return other.kind == value.Kind() }); at >= 0 {
		s = s.either[at]
	}
	switch word := strings.TrimSpace(value.Text()); {
	case s.either != nil || s.kind != jsonedit.Absent && s.kind != value.Kind():
		return mismatch(WrongType, path, value, s, "")
	case s.words != nil && !slices.Contains(s.words, word):
		return mismatch(WrongWord, path, value, s, Nearest(word, s.words))
	case s.each == nil:
		return s.compareFields(value, path)
	}
	for i, item := range value.Items() {
		found = append(found, s.each.compare(item, fmt.Sprintf("%s[%d]", path, i))...)
	}
	for name, member := range value.Members() {
		found = append(found, s.each.compare(member, below(path, name))...)
	}
	return found
}

func (s Shape) compareFields(value *jsonedit.Value, path string) (found []Mismatch) {
	var absent []string
	for _, f := range s.fields {
		if value.Get(f.name) != nil {
			continue
		}
		if absent = append(absent, f.name); f.required {
			found = append(found, mismatch(MissingKey, below(path, f.name), value, f.shape, "")...)
		}
	}
	for name, member := range value.Members() {
		if f := s.field(name); f != nil {
			found = append(found, f.shape.compare(member, below(path, name))...)
		} else if meant := s.meant(value, name, absent); meant != "" {
			found = append(found, mismatch(UnknownKey, below(path, name), member, anything, below(path, meant))...)
		} else if s.complete {
			found = append(found, mismatch(UnknownKey, below(path, name), member, anything, "")...)
		}
	}
	return found
}

// meant finds an absent key that a stray one resembles, or that has its name one level further down.
func (s Shape) meant(value *jsonedit.Value, stray string, absent []string) string {
	if name := Nearest(stray, absent); name != "" {
		return name
	}
	for _, f := range s.fields {
		if inner := f.shape.field(stray); inner != nil && inner.about != "" && value.Get(f.name, stray) == nil {
			return below(f.name, stray)
		}
	}
	return ""
}

func below(path, name string) string {
	if path == "" {
		return name
	}
	return path + "." + name
}

// Nearest returns the name that word is a slip of the keyboard for, or "". Case and separators do not count.
func Nearest(word string, names []string) (best string) {
	bare := func(text string) string {
		return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(text), "_", ""), "-", "")
	}
	const lettersPerSlip, mostSlips = 4, 2
	limit := min(len(word)/lettersPerSlip, mostSlips)
	for _, name := range names {
		distance := levenshtein.ComputeDistance(bare(word), bare(name))
		if distance == 2 && slices.Equal(slices.Sorted(slices.Values([]byte(bare(word)))), slices.Sorted(slices.Values([]byte(bare(name))))) {
			// Two letters have changed places.
			distance = 1
		}
		if distance <= limit && name != "$schema" {
			best, limit = name, distance-1
		}
	}
	return best
}
