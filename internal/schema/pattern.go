package schema

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/dlclark/regexp2/v2"

	"openclaw/internal/jsonedit"
)

const matchTimeout = time.Second

// A pattern is a JavaScript regular expression.
type pattern struct {
	source string
	regexp *regexp2.Regexp
}

func (d *document) compilePatterns() error {
	d.patterns = map[string]pattern{}
	for _, schema := range d.reachable {
		var sources []string
		if held := schema.Get("pattern"); held.Kind() == jsonedit.String {
			sources = append(sources, held.Text())
		}
		for source := range schema.Get("patternProperties").Members() {
			sources = append(sources, source)
		}
		for _, source := range sources {
			if _, done := d.patterns[source]; done {
				continue
			}
			p, err := compileUnicodePattern(source)
			if err != nil {
				return errors.New(oneLine(fmt.Sprintf("Invalid regular expression: /%s/u: %v", source, err)))
			}
			d.patterns[source] = p
		}
	}
	return nil
}

// compileUnicodePattern compiles as with the u flag. Of the needless escapes that the flag refuses, OpenClaw forgives "\:".
func compileUnicodePattern(source string) (pattern, error) {
	p, err := compileStrictly(source)
	if err != nil {
		if repaired, err := compileStrictly(strings.NewReplacer(`\:`, ":", `\/`, "/").Replace(source)); err == nil {
			return repaired, nil
		}
	}
	return p, err
}

func compileStrictly(source string) (pattern, error) {
	if err := findForeignSyntax(source); err != nil {
		return pattern{}, err
	}
	return compilePattern(source, regexp2.ECMAScript|regexp2.Unicode)
}

// compilePlainPattern compiles as without flags.
func compilePlainPattern(source string) (pattern, error) {
	return compilePattern(source, regexp2.ECMAScript)
}

func compilePattern(source string, options regexp2.RegexOptions) (pattern, error) {
	compiled, err := regexp2.Compile(source, options)
	if err != nil {
		return pattern{}, err
	}
	compiled.MatchTimeout = matchTimeout
	return pattern{source, compiled}, nil
}

// matches is not ok when the match was given up. The library's error is dropped because it quotes the text.
func (p pattern) matches(text string) (matched, ok bool) {
	matched, err := p.regexp.MatchString(text)
	return matched, err == nil
}

func tooSlow(source string) string {
	return `could not be checked: pattern "` + source + `" takes too long`
}

var patternToken = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)\\[pPu]\{[^}]*\}|\\.|\{\d+(?:,\d*)?\}|\(\?(?:[=!<]|[ims]*-?[ims]*:)?|.`)
})

// findForeignSyntax refuses what regexp2 takes but JavaScript's unicode mode does not. Such a pattern keeps a plugin from loading.
func findForeignSyntax(source string) error {
	tokens := patternToken().FindAllString(source, -1)
	for at := 0; at < len(tokens); at++ {
		switch token := tokens[at]; token {
		case "[":
			start := at + 1
			for at < len(tokens) && tokens[at] != "]" {
				at++
			}
			if err := findOpenRange(tokens[start:at]); err != nil {
				return err
			}
		case "]", "{", "}":
			return fmt.Errorf("a literal %s needs a backslash", token)
		case `\A`, `\G`, `\Z`, `\z`:
			return fmt.Errorf("JavaScript has no %s", token)
		case "(?":
			return errors.New("JavaScript has no such group or inline flag")
		}
	}
	return nil
}

// findOpenRange refuses a range such as \w-. inside a character class.
func findOpenRange(class []string) error {
	isSet := func(token string) bool {
		return len(token) > 1 && token[0] == '\\' && strings.ContainsAny(token[1:2], "dDsSwWpP")
	}
	if len(class) > 0 && class[0] == "^" {
		class = class[1:]
	}
	for at := 0; at+2 < len(class); at++ {
		if class[at+1] != "-" {
			continue
		}
		if isSet(class[at]) || isSet(class[at+2]) {
			return fmt.Errorf("%s is no range; put the hyphen last or escape it", strings.Join(class[at:at+3], ""))
		}
		at += 2
	}
	return nil
}
