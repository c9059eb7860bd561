package jsonedit

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxDepth bounds how deeply objects and arrays nest.
const MaxDepth = 1000

type syntaxError struct {
	reason string
	offset int
}

type parser struct {
	text  string
	at    int
	json5 bool
	depth int
	// comments holds the offset of each.
	comments []int
}

// document parses the whole text. Failures unwind by panic, which keeps the grammar free of error plumbing.
func (p *parser) document() (root *Value, failure *syntaxError) {
	defer func() {
		if r := recover(); r != nil {
			var ours bool
			if failure, ours = r.(*syntaxError); !ours {
				panic(r)
			}
		}
	}()
	p.requireUTF8()
	p.skipSpace()
	root = p.value()
	p.skipSpace()
	if p.at < len(p.text) {
		p.unexpected("the end of the file")
	}
	return root, nil
}

func (p *parser) requireUTF8() {
	if utf8.ValidString(p.text) {
		return
	}
	for ; ; p.at += p.runeSize() {
		if r, size := utf8.DecodeRuneInString(p.text[p.at:]); r == utf8.RuneError && size == 1 {
			p.fail("the byte 0x%02X is not UTF-8; save the file as UTF-8", p.text[p.at])
		}
	}
}

func (p *parser) value() *Value {
	start := p.at
	var v *Value
	switch c := p.peek(); {
	case c == '{':
		v = NewObject()
		p.list('}', func() { v.Set(p.keyAndColon(), p.value()) })
	case c == '[':
		v = NewArray()
		p.list(']', func() { v.items = append(v.items, p.value()) })
	case p.atQuote():
		v = NewString(p.string())
	case p.accept("true"):
		v = NewBool(true)
	case p.accept("false"):
		v = NewBool(false)
	case p.accept("null"):
		v = NewNull()
	default:
		v = NewNumber(p.number())
	}
	v.offset, v.end = start, p.at
	return v
}

// list parses the members or items up to end. element parses one.
func (p *parser) list(end byte, element func()) {
	if p.depth++; p.depth > MaxDepth {
		p.fail("nested deeper than the limit of %d levels", MaxDepth)
	}
	p.at++
	p.skipSpace()
	for more := p.peek() != end; more; {
		element()
		p.skipSpace()
		comma := p.at
		if more = p.accept(","); more {
			p.skipSpace()
		}
		if more && p.peek() == end {
			if more = false; !p.json5 {
				p.at = comma
				p.fail("a comma before %q is not allowed", end)
			}
		}
	}
	if p.peek() != end {
		p.unexpected(fmt.Sprintf("',' or %q", end))
	}
	p.at++
	p.depth--
}

func (p *parser) keyAndColon() string {
	key := p.key()
	p.skipSpace()
	if !p.accept(":") {
		p.unexpected("':'")
	}
	p.skipSpace()
	return key
}

func (p *parser) skipSpace() {
	for {
		switch c := p.peek(); {
		case c == ' ' || c == '\n' || c == '\t' || c == '\r':
			p.at++
		case c == '/' && (p.hasPrefix("//") || p.hasPrefix("/*")):
			p.comment()
		case p.json5 && (c == '\v' || c == '\f' || c >= utf8.RuneSelf && isWideSpace(p.rune())):
			p.at += p.runeSize()
		default:
			return
		}
	}
}

func isWideSpace(r rune) bool {
	return r == '\ufeff' || unicode.Is(unicode.Z, r)
}

func (p *parser) comment() {
	if !p.json5 {
		p.fail("comments are not allowed in this file")
	}
	rest := p.text[p.at:]
	length := strings.IndexAny(rest, "\r\n\u2028\u2029")
	if p.hasPrefix("/*") {
		if length = strings.Index(rest[2:], "*/") + 4; length < 4 {
			p.fail("this comment never ends")
		}
	} else if length < 0 {
		length = len(rest)
	}
	p.comments = append(p.comments, p.at)
	p.at += length
}

func (p *parser) peek() byte {
	if p.at == len(p.text) {
		return 0
	}
	return p.text[p.at]
}

func (p *parser) rune() rune {
	r, _ := utf8.DecodeRuneInString(p.text[p.at:])
	return r
}

func (p *parser) runeSize() int {
	_, size := utf8.DecodeRuneInString(p.text[p.at:])
	return size
}

func (p *parser) hasPrefix(prefix string) bool {
	return strings.HasPrefix(p.text[p.at:], prefix)
}

func (p *parser) accept(prefix string) bool {
	found := p.hasPrefix(prefix)
	if found {
		p.at += len(prefix)
	}
	return found
}

func (p *parser) unexpected(wanted string) {
	if p.at == len(p.text) {
		p.fail("expected %s but the file ends", wanted)
	}
	p.fail("expected %s but found %q", wanted, p.rune())
}

func (p *parser) fail(format string, args ...any) {
	panic(&syntaxError{fmt.Sprintf(format, args...), p.at})
}
