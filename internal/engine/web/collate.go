package web

import (
	"encoding/hex"
	"strings"
	"unicode"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

type sortKeyRequest struct {
	Locale, Sensitivity, Text string
}

// sortKeys keeps a session's collators, by language and sensitivity.
type sortKeys map[[2]string]*collate.Collator

// of returns a key that sorts as the text does in Node, or nil if we cannot be sure of that.
func (collators sortKeys) of(request sortKeyRequest) *string {
	name, _, _ := strings.Cut(request.Locale, "-")
	agrees := agreesWithICU(name)
	// Canadian French compares accents from the end.
	if agrees == nil || request.Locale == "fr-CA" || strings.ContainsFunc(request.Text, func(r rune) bool { return !agrees(r) }) {
		return nil
	}
	kind := [2]string{name, request.Sensitivity}
	if collators[kind] == nil {
		options := map[string][]collate.Option{"base": {collate.Loose}, "accent": {collate.IgnoreCase, collate.IgnoreWidth}}
		collators[kind] = collate.New(language.Make(name), options[request.Sensitivity]...)
	}
	return new(hex.EncodeToString(collators[kind].KeyFromString(&collate.Buffer{}, request.Text)))
}

// agreesWithICU returns a test for the characters that x/text, whose tables are from Unicode 6, still orders as ICU does.
// Chinese characters and emoji are among those that it does not.
func agreesWithICU(name string) func(rune) bool {
	switch name {
	case "und", "en", "de", "fr", "it", "pt", "nl", "ca", "id", "ms":
		return func(r rune) bool { return isLatin(r) || isRussian(r) || isOtherScript(r) }
	case "es", "sv", "pl", "cs", "sk", "ro", "tr", "hr", "sl":
		return isLatin
	case "ru":
		// Russian puts its own letters before Latin ones, and x/text cannot.
		return func(r rune) bool { return isRussian(r) || r < unicode.MaxASCII && !unicode.IsLetter(r) }
	}
	return nil
}

func isLatin(r rune) bool {
	return r <= 0x17F || within(r, 0x218, 0x21B) || within(r, 0x2010, 0x2027) || r == '€'
}

func isRussian(r rune) bool {
	return within(r, 'А', 'я') || r == 'Ё' || r == 'ё'
}

func isOtherScript(r rune) bool {
	vietnamese, greek, hebrew := within(r, 0x1EA0, 0x1EF9), within(r, 0x386, 0x3CE) && unicode.IsLetter(r), within(r, 0x5D0, 0x5EA)
	arrows, hangul := within(r, 0x2190, 0x2199), within(r, 0xAC00, 0xD7A3)
	return vietnamese || greek || hebrew || arrows || hangul
}

func within(r, first, last rune) bool {
	return first <= r && r <= last
}
