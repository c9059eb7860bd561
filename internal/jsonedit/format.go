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
	f.value(v)
	f.write("\n")
	return f.out
}

// String returns what JSON.stringify(v) does.
func (v *Value) String() string {
	var f formatter
	f.value(v)
	return string(f.out)
}

type formatter struct {
	out      []byte
	indented bool
	depth    int
}

func (f *formatter) value(v *Value) {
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
			f.startElement(index == 0)
			f.value(item)
		}
		f.close("]", v)
	case Object:
		f.open("{")
		isFirst := true
		for key, value := range v.Members() {
			f.startElement(isFirst)
			isFirst = false
			f.string(key)
			if f.write(":"); f.indented {
				f.write(" ")
			}
			f.value(value)
		}
		f.close("}", v)
	}
}

func (f *formatter) open(bracket string) {
	f.write(bracket)
	f.depth++
}

func (f *formatter) close(bracket string, container *Value) {
	if f.depth--; container.Len() > 0 {
		f.newline()
	}
	f.write(bracket)
}

func (f *formatter) startElement(isFirst bool) {
	if !isFirst {
		f.write(",")
	}
	f.newline()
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
