package jsonedit

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

var (
	jsonNumber = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?`)
	})
	json5Number = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[+-]?(Infinity|NaN|0[xX][[:xdigit:]]+|((0|[1-9]\d*)(\.\d*)?|\.\d+)([eE][+-]?\d+)?)`)
	})
)

func (p *parser) number() float64 {
	grammar := jsonNumber
	if p.json5 {
		grammar = json5Number
	}
	literal := grammar().FindString(p.text[p.at:])
	if literal == "" {
		p.unexpected("a value")
	}
	p.at += len(literal)
	switch {
	case strings.HasSuffix(literal, "NaN"):
		return math.NaN()
	case strings.ContainsAny(literal, "xX"):
		literal += "p0"
	}
	// The only possible error is overflow, where the result is the infinity that JavaScript gives too.
	number, _ := strconv.ParseFloat(literal, 64)
	return number
}

func (p *parser) key() string {
	if p.atQuote() {
		return p.string()
	}
	if !p.json5 {
		p.unexpected("a key in double quotes")
	}
	var key []byte
	for p.at < len(p.text) {
		r := p.rune()
		if p.accept(`\u`) {
			key = appendUnit(key, p.hex(4))
			continue
		}
		starts := r == '$' || r == '_' || unicode.In(r, unicode.L, unicode.Nl)
		continues := r == '\u200c' || r == '\u200d' || unicode.In(r, unicode.Nd, unicode.Mn, unicode.Mc, unicode.Pc)
		if !starts && (key == nil || !continues) {
			break
		}
		key = utf8.AppendRune(key, r)
		p.at += p.runeSize()
	}
	if key == nil {
		p.unexpected("a key")
	}
	return string(key)
}

func (p *parser) atQuote() bool {
	return p.peek() == '"' || p.json5 && p.peek() == '\''
}

func (p *parser) string() string {
	quote := p.peek()
	p.at++
	var decoded []byte
	for plain := p.at; ; {
		switch c := p.peek(); {
		case c == quote:
			p.at++
			if decoded == nil {
				return p.text[plain : p.at-1]
			}
			return string(append(decoded, p.text[plain:p.at-1]...))
		case c == '\\':
			decoded = p.escape(append(decoded, p.text[plain:p.at]...))
			plain = p.at
		case p.at == len(p.text) || c == '\n' || c == '\r':
			p.fail("a string is missing its closing quote")
		case c < ' ' && !p.json5:
			p.fail("the control character %q must be escaped", c)
		default:
			p.at++
		}
	}
}

func (p *parser) escape(decoded []byte) []byte {
	p.at++
	if at := strings.IndexByte(`"\/bfnrt`, p.peek()); at >= 0 {
		p.at++
		return append(decoded, "\"\\/\b\f\n\r\t"[at])
	}
	switch {
	case p.accept("u"):
		return appendUnit(decoded, p.hex(4))
	case !p.json5 || p.at == len(p.text) || p.peek() >= '1' && p.peek() <= '9':
		p.unexpected("an escape such as \\n or \\\\")
	case p.accept("x"):
		return appendUnit(decoded, p.hex(2))
	case p.accept("v"):
		return append(decoded, '\v')
	case p.accept("0"):
		return append(decoded, 0)
	case p.accept("\r\n") || p.accept("\n") || p.accept("\r") || p.accept("\u2028") || p.accept("\u2029"):
		return decoded
	}
	itself := p.rune()
	p.at += p.runeSize()
	return utf8.AppendRune(decoded, itself)
}

func (p *parser) hex(digits int) rune {
	unit, err := strconv.ParseUint(p.text[p.at:min(p.at+digits, len(p.text))], 16, 16)
	if err != nil || p.at+digits > len(p.text) {
		p.fail("expected %d hexadecimal digits", digits)
	}
	p.at += digits
	return rune(unit)
}

// appendUnit appends a UTF-16 unit as WTF-8, joining it to the first half of a pair if one came just before.
func appendUnit(text []byte, unit rune) []byte {
	if !utf16.IsSurrogate(unit) {
		return utf8.AppendRune(text, unit)
	}
	if last := len(text) - 3; last >= 0 {
		if pair := utf16.DecodeRune(surrogateAt(string(text[last:])), unit); pair != utf8.RuneError {
			return utf8.AppendRune(text[:last], pair)
		}
	}
	return append(text, 0xed, 0x80|byte(unit>>6)&0x3f, 0x80|byte(unit)&0x3f)
}

// surrogateAt returns the lone surrogate that WTF-8 text starts with, or 0.
func surrogateAt(text string) rune {
	if len(text) < 3 || text[0] != 0xed || text[1] < 0xa0 {
		return 0
	}
	return 0xd000 | rune(text[1]&0x3f)<<6 | rune(text[2]&0x3f)
}
