package scan

import (
	"slices"
	"strings"
)

// base returns the class that the class with these braces extends.
func (m *Source) base(braces, hops int) Definition {
	keyword, isClass := m.classes[braces]
	for at := keyword; isClass && at < braces; at = m.step(at) {
		if m.text(at) == "extends" {
			return m.define(at+1, braces, hops)
		}
	}
	return Definition{}
}

// heirs returns the classes that extend the one with these braces, here and in the modules that import this one.
func (m *Source) heirs(braces int) (found []Definition) {
	for _, in := range append([]*Source{m}, m.importers...) {
		if in.subclasses == nil && strings.Contains(in.Text, "extends") {
			in.subclasses = map[Definition][]int{}
			for body := range in.read().classes {
				base := in.base(body, maxHops)
				in.subclasses[base] = append(in.subclasses[base], body)
			}
		}
		for _, body := range slices.Sorted(slices.Values(in.subclasses[Definition{m, braces}])) {
			found = append(found, Definition{in, body})
		}
	}
	return found
}

// hold gives a value to the object, or the instances of the class, with these braces.
func (f *Flow) hold(m *Source, braces int, v value) {
	if braces == none {
		return
	}
	if !(Definition{m, braces}).isClass() {
		f.giveThis(m, braces, v)
		f.give(m, braces, m.after(braces), v)
		return
	}
	v.call = nil
	// The methods that a class inherits run on its instances too.
	for base, hops := m.base(braces, maxHops), maxHops; base.isClass() && hops > 0; base, hops = base.in.base(base.at, maxHops), hops-1 {
		f.giveThis(base.in, base.at, v.mix())
	}
	family := []Definition{{m, braces}}
	for i := 0; i < len(family); i++ {
		in, body := family[i].in, family[i].at
		f.giveThis(in, body, v)
		if keyword := in.classes[body]; in.startsStatement(keyword) || in.text(keyword-1) == "abstract" {
			f.bind(in, keyword+1, v.wrapped(called))
		} else {
			f.give(in, keyword, in.after(body), v.wrapped(called))
		}
		family = append(family, slices.DeleteFunc(in.heirs(body), func(heir Definition) bool { return slices.Contains(family, heir) })...)
	}
}

func (d Definition) isClass() bool {
	if d.in == nil {
		return false
	}
	_, isClass := d.in.classes[d.at]
	return isClass
}

func (f *Flow) giveThis(m *Source, braces int, v value) {
	first, _ := slices.BinarySearch(m.words["this"], braces)
	last, _ := slices.BinarySearch(m.words["this"], m.after(braces))
	for _, at := range m.words["this"][first:last] {
		if m.holder(at) == braces {
			f.give(m, at, at+1, v)
		}
	}
}
