package web

import (
	"strings"
	// Windows has no time zone database for Intl.DateTimeFormat to read.
	_ "time/tzdata"
	"unicode/utf16"

	"github.com/rivo/uniseg"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// systemLocale turns a name such as de_DE.UTF-8 into the tag that Node takes as its default.
func systemLocale(any) string {
	name, _, _ := strings.Cut(systemLocaleName(), ".")
	name, _, _ = strings.Cut(name, "@")
	switch name {
	case "C", "POSIX":
		return "en-US"
	case "":
		return "und"
	}
	return strings.ReplaceAll(name, "_", "-")
}

type caseRequest struct {
	Language, Text string
	Upper          bool
}

func changeCase(request caseRequest) string {
	if request.Upper {
		return cases.Upper(language.Make(request.Language)).String(request.Text)
	}
	return cases.Lower(language.Make(request.Language)).String(request.Text)
}

// graphemeLengths counts in UTF-16 units, as JavaScript does.
func graphemeLengths(text string) []int {
	lengths := []int{}
	for graphemes := uniseg.NewGraphemes(text); graphemes.Next(); {
		lengths = append(lengths, len(utf16.Encode(graphemes.Runes())))
	}
	return lengths
}
