package jsonedit

import "strings"

// An element is the text of one member or item, with the comments above it and those on the rest of its line.
type element struct {
	key   string
	value *Value
	// start is the offset of the key or the item. The element's whole text runs from leadStart to end.
	leadStart, start, end         int
	lead, beforeComma, afterComma string
	hasComma, endsInLineComment   bool
	isKept                        bool
}

// split cuts the text of an object or array into its elements, and returns the offset at which the last one ends.
func (d *Document) split(container *Value) (elements []*element, end int) {
	p := parser{text: d.Text, at: container.offset + 1, json5: true}
	for {
		e := &element{leadStart: p.at}
		if p.skipSpace(); p.at == container.end-1 {
			return elements, e.leadStart
		}
		e.start, e.lead = p.at, d.Text[e.leadStart:p.at]
		if container.kind == Object {
			e.key = p.keyAndColon()
		}
		e.value = p.value()
		p.skipSpace()
		afterComma := e.value.end
		if e.hasComma = p.accept(","); e.hasComma {
			e.beforeComma, afterComma = d.Text[e.value.end:p.at-1], p.at
		}
		for e.end = afterComma; !e.endsInLineComment; e.end = p.at {
			p.at = len(d.Text) - len(strings.TrimLeft(d.Text[e.end:], " \t"))
			if p.peek() != '/' {
				break
			}
			e.endsInLineComment = p.hasPrefix("//")
			p.comment()
		}
		e.afterComma, p.at = d.Text[afterComma:e.end], e.end
		elements = append(elements, e)
	}
}
