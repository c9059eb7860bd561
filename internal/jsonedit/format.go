package jsonedit

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
)

// Format returns what JSON.stringify(v, null, 2) does, with a final newline.
func Format(v *Value) []byte {
	f := formatter{indented: true}
	f.document(v)
	return f.out
}

// String returns what JSON.stringify(v) does.
func (v *Value) String() string {
	var f formatter
	f.value(v, "")
	return string(f.out)
}

type formatter struct {
	out      []byte
	indented bool
	depth    int
	// comments holds those not yet written. Paths are only built when it is set.
	comments map[anchor][]string
}

func (f *formatter) document(root *Value) {
	for _, text := range f.take("", above) {
		f.write(text, "\n")
	}
	f.value(root, "")
	f.write("\n")
	for _, text := range f.take("", below) {
		f.write(text, "\n")
	}
}

func (f *formatter) value(v *Value, path string) {
	switch v.Kind() {
	case Absent, Null:
		f.write("null")
	case Bool:
		f.out = fmt.Append(f.out, v.truth)
	case Number:
		f.number(v.number)
	case String:
		f.string(v.text)
	case Array:
		f.open("[")
		for index, item := range v.items {
			child := path
			if f.comments != nil {
				child = itemPath(path, index, item)
			}
			f.startElement(child)
			f.finishElement(item, child, index < v.Len()-1)
		}
		f.close("]", path, v)
	case Object:
		f.open("{")
		remaining := v.Len()
		for key, value := range v.Members() {
			child := path
			if f.comments != nil {
				child = memberPath(path, key)
			}
			f.startElement(child)
			f.string(key)
			if f.write(":"); f.indented {
				f.write(" ")
			}
			remaining--
			f.finishElement(value, child, remaining > 0)
		}
		f.close("}", path, v)
	}
}

func (f *formatter) open(bracket string) {
	f.write(bracket)
	f.depth++
}

func (f *formatter) close(bracket, path string, container *Value) {
	commented := f.commentLines(path, inside)
	if f.depth--; commented || container.Len() > 0 {
		f.newline()
	}
	f.write(bracket)
}

func (f *formatter) startElement(path string) {
	f.commentLines(path, above)
	f.newline()
}

func (f *formatter) finishElement(v *Value, path string, more bool) {
	if f.value(v, path); more {
		f.write(",")
	}
	for index, text := range f.take(path, beside) {
		if index == 0 {
			f.write(" ")
		} else {
			f.newline()
		}
		f.write(text)
	}
}

func (f *formatter) commentLines(path string, place place) (wrote bool) {
	for _, text := range f.take(path, place) {
		f.newline()
		f.write(text)
		wrote = true
	}
	return wrote
}

func (f *formatter) take(path string, place place) []string {
	texts := f.comments[anchor{path, place}]
	delete(f.comments, anchor{path, place})
	return texts
}

func (f *formatter) newline() {
	if f.indented {
		f.write("\n", strings.Repeat("  ", f.depth))
	}
}

func (f *formatter) write(texts ...string) {
	for _, text := range texts {
		f.out = append(f.out, text...)
	}
}

func (f *formatter) number(number float64) {
	if number == 0 {
		number = math.Abs(number)
	}
	// encoding/json prints a double as JavaScript does, and refuses just those that become null.
	text, err := json.Marshal(number)
	if err != nil {
		text = []byte("null")
	}
	f.out = append(f.out, text...)
}

func (f *formatter) string(text string) {
	f.write(`"`)
	for at := 0; at < len(text); at++ {
		c := text[at]
		if short := strings.IndexByte("\"\\\b\f\n\r\t", c); short >= 0 {
			f.out = append(f.out, '\\', `"\bfnrt`[short])
		} else if unit := surrogateAt(text[at:]); unit != 0 {
			f.out = fmt.Appendf(f.out, `\u%04x`, unit)
			at += 2
		} else if c < ' ' {
			f.out = fmt.Appendf(f.out, `\u%04x`, c)
		} else {
			f.out = append(f.out, c)
		}
	}
	f.write(`"`)
}
