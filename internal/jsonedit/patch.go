package jsonedit

import (
	"cmp"
	"slices"
	"strings"

	"openclaw/internal/diag"
)

// Patch returns the document's text changed only where its values differ from next. New members go last in their
// object, laid out like the text around them. It fails rather than lose a comment inside a value that is replaced.
func (d *Document) Patch(next *Value) (string, error) {
	if d.Root == nil {
		return string(Format(next)), nil
	}
	p := patcher{Document: d, newline: "\n", unit: "  "}
	if strings.Contains(d.Text, "\r\n") {
		p.newline = "\r\n"
	}
	if elements := d.Root.elements(); len(elements) > 0 {
		p.unit = cmp.Or(p.indentAt(elements[0].offset), p.unit)
	}
	if err := p.patch(d.Root, next); err != nil {
		return "", err
	}
	return p.out.String() + d.Text[p.copied:], nil
}

type patcher struct {
	*Document
	newline, unit string
	out           strings.Builder
	copied        int
}

// elements returns the items of an array or the values of an object, in the order of the text.
func (v *Value) elements() []*Value {
	elements := slices.Clone(v.items)
	for _, m := range v.members {
		elements = append(elements, m.value)
	}
	slices.SortFunc(elements, func(a, b *Value) int { return a.offset - b.offset })
	return elements
}

func (p *patcher) patch(current, next *Value) error {
	if Equal(current, next) {
		return nil
	}
	twins, added := match(current, next)
	if added == nil || current.Len() == 0 && p.commentIn(current) == nil {
		return p.replace(current, next)
	}
	for _, element := range current.elements() {
		if err := p.patch(element, twins[element]); err != nil {
			return err
		}
	}
	if added.Len() > 0 {
		p.extend(current, added)
	}
	return nil
}

// match pairs the elements of two containers and collects those that next adds. added is nil if next drops any.
func match(current, next *Value) (twins map[*Value]*Value, added *Value) {
	twins = map[*Value]*Value{}
	if current.kind != next.kind || current.kind < Array || current.Len() > next.Len() {
		return nil, nil
	}
	if current.kind == Array {
		for i, item := range current.items {
			twins[item] = next.items[i]
		}
		return twins, NewArray(next.items[current.Len():]...)
	}
	added = next.CopyObject()
	for _, m := range current.members {
		if twins[m.value] = next.Get(m.key); twins[m.value] == nil {
			return nil, nil
		}
		added.Set(m.key, nil)
	}
	return twins, added
}

func (p *patcher) commentIn(v *Value) *comment {
	if at := slices.IndexFunc(p.comments, func(c comment) bool { return v.offset <= c.offset && c.offset < v.end }); at >= 0 {
		return &p.comments[at]
	}
	return nil
}

func (p *patcher) replace(current, next *Value) error {
	if c := p.commentIn(current); c != nil {
		return diag.Errorf("comment-would-be-lost", "changing the file would lose a comment, because the value around it is being replaced").
			At(diag.AtOffset(p.File, p.Text, c.offset)).WithFix("Move or remove the comment, then run the command again.")
	}
	p.splice(current.offset, current.end, p.layOut(next, p.indentAt(current.offset)))
	return nil
}

// extend puts the elements of added at the end of a container.
func (p *patcher) extend(container, added *Value) {
	body := strings.TrimRight(p.Text[:container.end-1], " \t\r\n")
	indent, trailing := p.indentAt(container.offset)+p.unit, ""
	if elements := container.elements(); len(elements) > 0 {
		last := elements[len(elements)-1]
		if !strings.Contains(p.Text[container.offset:elements[0].offset], "\n") {
			compact := added.String()
			p.splice(last.end, last.end, ", "+compact[1:len(compact)-1])
			return
		}
		indent = p.indentAt(last.offset)
		rest := parser{text: p.Text, at: last.end, json5: true}
		if rest.skipSpace(); rest.peek() == ',' {
			trailing = ","
		} else {
			p.splice(last.end, last.end, ",")
		}
	}
	lines := strings.Split(strings.TrimSpace(string(Format(added))), "\n")
	p.splice(len(body), len(body), p.indented(lines[1:len(lines)-1], indent, 1)+trailing)
}

func (p *patcher) layOut(v *Value, indent string) string {
	lines := strings.Split(strings.TrimSpace(string(Format(v))), "\n")
	return lines[0] + p.indented(lines[1:], indent, 0)
}

// indented starts each of Format's lines on a new line of this document, with depth levels fewer.
func (p *patcher) indented(lines []string, indent string, depth int) string {
	var text strings.Builder
	for _, line := range lines {
		content := strings.TrimLeft(line, " ")
		text.WriteString(p.newline + indent + strings.Repeat(p.unit, (len(line)-len(content))/2-depth) + content)
	}
	return text.String()
}

func (p *patcher) indentAt(offset int) string {
	line := p.Text[strings.LastIndexByte(p.Text[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func (p *patcher) splice(start, end int, text string) {
	p.out.WriteString(p.Text[p.copied:start] + text)
	p.copied = end
}
