package jsonedit

import (
	"cmp"
	"slices"
	"strings"

	"openclaw/internal/diag"
)

// Patch returns the document's text changed only where its values differ from next. New members are laid out like the
// text around them. It fails rather than lose a comment on a value that is removed or replaced.
func (d *Document) Patch(next *Value) (string, error) {
	if d.Root == nil {
		return string(Format(next)), nil
	}
	p := patcher{Document: d, newline: "\n", unit: "  "}
	if strings.Contains(d.Text, "\r\n") {
		p.newline = "\r\n"
	}
	if d.Root.Len() > 0 {
		elements, _ := d.split(d.Root)
		p.unit = cmp.Or(p.indentAt(elements[0].start), p.unit)
	}
	text := d.Text[:d.Root.offset] + p.patch(d.Root, next) + d.Text[d.Root.end:]
	if p.err != nil {
		return "", p.err
	}
	return text, nil
}

type patcher struct {
	*Document
	newline, unit string
	err           error
}

// patch returns the text that takes the place of current.
func (p *patcher) patch(current, next *Value) string {
	if Equal(current, next) {
		return p.Text[current.offset:current.end]
	}
	if current.kind == next.kind && current.kind >= Array && (current.Len() > 0 && next.Len() > 0 || p.commentIn(current.offset, current.end) >= 0) {
		return p.patchContainer(current, next)
	}
	p.discard(current.offset, current.end)
	return p.layOut(next, p.indentAt(current.offset))
}

func (p *patcher) patchContainer(current, next *Value) string {
	elements, tailStart := p.split(current)
	slots := memberSlots
	if current.kind == Array {
		slots = itemSlots
	}
	planned := slots(elements, current, next)
	for _, slot := range planned {
		if slot.element != nil {
			slot.element.isKept = true
		}
	}
	for _, e := range elements {
		if !e.isKept {
			p.discard(e.leadStart, e.end)
		}
	}

	var out lineCommentWriter
	out.WriteByte(p.Text[current.offset])
	tail, indent := p.Text[tailStart:current.end], p.indentAt(current.offset)+p.unit
	firstLead, isOneLine, hasTrailingComma := p.newline+indent, false, false
	if len(elements) == 0 {
		comments := strings.TrimRight(tail[:len(tail)-1], " \t\r\n")
		out.WriteString(comments)
		tail = tail[len(comments):]
	} else {
		first, last := elements[0], elements[len(elements)-1]
		isOneLine, hasTrailingComma = !strings.Contains(first.lead, "\n"), last.hasComma
		indent = p.indentAt(last.start)
		if firstLead = p.newline + indent; isOneLine {
			firstLead = first.lead[:len(first.lead)-len(strings.TrimLeft(first.lead, " \t"))]
		}
	}
	separator := p.newline + indent
	if isOneLine {
		separator = " "
	}
	for i, slot := range planned {
		lead, comma := separator, ","
		if i == 0 {
			lead = firstLead
		}
		if i == len(planned)-1 && !hasTrailingComma {
			comma = ""
		}
		e := slot.element
		if e == nil {
			out.add(lead+p.newElement(slot, current.kind, indent, isOneLine)+comma, p.newline+indent)
			continue
		}
		if strings.TrimSpace(e.lead) != "" || (i == 0) == (e == elements[0]) {
			lead = e.lead
		}
		out.add(lead+p.Text[e.start:e.value.offset]+p.patch(e.value, slot.value)+e.beforeComma+comma+e.afterComma, p.newline+indent)
		out.inComment = e.endsInLineComment
	}
	out.add(tail, p.newline+p.indentAt(current.offset))
	return out.String()
}

// A lineCommentWriter starts a new line where text would otherwise run into a // comment.
type lineCommentWriter struct {
	strings.Builder
	inComment bool
}

func (w *lineCommentWriter) add(text, lineBreak string) {
	if w.inComment && text[0] != '\r' && text[0] != '\n' {
		text = lineBreak + strings.TrimLeft(text, " ")
	}
	w.WriteString(text)
	w.inComment = false
}

// A slot is one member or item of the patched container. element is the text that it reuses, or nil.
type slot struct {
	key     string
	value   *Value
	element *element
}

// memberSlots keeps the order of the text, repeated keys included. A new member goes before the one that follows it in next.
func memberSlots(elements []*element, current, next *Value) (slots []slot) {
	before := map[string][]slot{}
	var added []slot
	for key, value := range next.Members() {
		if current.Get(key) == nil {
			added = append(added, slot{key: key, value: value})
		} else {
			before[key], added = added, nil
		}
	}
	for _, e := range elements {
		value := next.Get(e.key)
		if value == nil {
			continue
		}
		if isOverridden := current.Get(e.key).offset != e.value.offset; isOverridden {
			value = e.value
		}
		slots = append(append(slots, before[e.key]...), slot{e.key, value, e})
		delete(before, e.key)
	}
	return append(slots, added...)
}

// itemSlots gives each item of next the text of an equal item, or else of the object or array that stood in its place.
func itemSlots(elements []*element, _, next *Value) []slot {
	slots, unused := make([]slot, next.Len()), slices.Clone(elements)
	for i, item := range next.items {
		slots[i].value = item
		if at := slices.IndexFunc(unused, func(e *element) bool { return e != nil && Equal(e.value, item) }); at >= 0 {
			slots[i].element, unused[at] = unused[at], nil
		}
	}
	for i, e := range unused[:min(len(unused), len(slots))] {
		if e != nil && slots[i].element == nil && e.value.kind >= Array && e.value.kind == slots[i].value.kind {
			slots[i].element = e
		}
	}
	return slots
}

func (p *patcher) newElement(s slot, container Kind, indent string, isOneLine bool) string {
	key, value := NewString(s.key).String()+":", s.value.String()
	if !isOneLine {
		key, value = key+" ", p.layOut(s.value, indent)
	}
	if container == Array {
		return value
	}
	return key + value
}

// commentIn returns the offset of the first comment in a stretch of the text, or -1.
func (p *patcher) commentIn(start, end int) int {
	if at, _ := slices.BinarySearch(p.comments, start); at < len(p.comments) && p.comments[at] < end {
		return p.comments[at]
	}
	return -1
}

// discard fails the patch if a stretch of text that is going away has a comment.
func (p *patcher) discard(start, end int) {
	if offset := p.commentIn(start, end); offset >= 0 && p.err == nil {
		p.err = diag.Errorf("comment-would-be-lost", "changing the file would lose a comment, because the value that it describes is going away").
			At(diag.AtOffset(p.File, p.Text, offset)).WithFix("Move or remove the comment, then run the command again.")
	}
}

// layOut formats a value with this document's indentation and line endings.
func (p *patcher) layOut(v *Value, indent string) string {
	lines := strings.Split(strings.TrimSpace(string(Format(v))), "\n")
	for i, line := range lines[1:] {
		content := strings.TrimLeft(line, " ")
		lines[i+1] = indent + strings.Repeat(p.unit, (len(line)-len(content))/2) + content
	}
	return strings.Join(lines, p.newline)
}

func (p *patcher) indentAt(offset int) string {
	line := p.Text[strings.LastIndexByte(p.Text[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}
