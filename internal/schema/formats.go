package schema

import (
	"net/mail"
	"net/netip"
	"regexp"
	"strings"
	"sync"
	"time"

	"openclaw/internal/weburl"
)

var formatPatterns = sync.OnceValue(func() map[string]*regexp.Regexp {
	const label = `[a-z\d]([a-z\d-]{0,61}[a-z\d])?`
	return map[string]*regexp.Regexp{
		"uuid":         regexp.MustCompile(`(?i)^[\da-f]{8}(-[\da-f]{4}){4}[\da-f]{8}$`),
		"time":         regexp.MustCompile(`(?i)^([01]\d|2[0-3]):[0-5]\d:([0-5]\d|60)(\.\d+)?(z|[+-]([01]\d|2[0-3]):[0-5]\d)$`),
		"hostname":     regexp.MustCompile(`(?i)^` + label + `(\.` + label + `)*$`),
		"json-pointer": regexp.MustCompile(`^(/([^~/]|~[01])*)*$`),
	}
})

// hasFormat is true for a format that it does not know.
func hasFormat(text, format string) bool {
	switch format {
	case "date":
		_, err := time.Parse(time.DateOnly, text)
		return err == nil
	case "date-time":
		day, clock, _ := strings.Cut(strings.ToUpper(text), "T")
		return hasFormat(day, "date") && hasFormat(clock, "time")
	case "email":
		address, err := mail.ParseAddress(text)
		return err == nil && address.Address == text && hasFormat(text[strings.LastIndex(text, "@")+1:], "hostname")
	case "ipv4", "ipv6":
		address, err := netip.ParseAddr(text)
		return err == nil && address.Zone() == "" && address.Is4() == (format == "ipv4")
	case "url":
		return weburl.Valid(text)
	}
	pattern := formatPatterns()[format]
	return pattern == nil || pattern.MatchString(text)
}
