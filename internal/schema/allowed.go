package schema

import (
	"fmt"
	"strings"
	"unicode/utf16"

	"openclaw/internal/jsonedit"
)

const (
	maxOptionsShown = 12
	maxOptionLength = 160
)

func (c *check) allowedValues() {
	if only := c.schema.Get("const"); only != nil && !holds("const", only, c.value) {
		c.fail("must be equal to constant (allowed: %s)", label(only))
	}
	if enum := c.schema.Get("enum"); enum.Items() != nil && !holds("enum", enum, c.value) {
		c.fail("must be equal to one of the allowed values (allowed: %s)", listOptions(enum.Items()))
	}
}

func listOptions(options []*jsonedit.Value) string {
	var labels []string
	for _, option := range options[:min(len(options), maxOptionsShown)] {
		labels = append(labels, label(option))
	}
	if hidden := len(options) - len(labels); hidden > 0 {
		labels = append(labels, fmt.Sprintf("... (+%d more)", hidden))
	}
	return strings.Join(labels, ", ")
}

func label(option *jsonedit.Value) string {
	if option.Kind() == jsonedit.String {
		return jsonedit.NewString(shorten(option.Text())).String()
	}
	return shorten(option.String())
}

// shorten counts in UTF-16 units, as JavaScript does.
func shorten(text string) string {
	kept := 0
	for at, r := range text {
		if kept += utf16.RuneLen(r); kept > maxOptionLength {
			return fmt.Sprintf("%s... (+%d chars)", text[:at], len(utf16.Encode([]rune(text[at:]))))
		}
	}
	return text
}
