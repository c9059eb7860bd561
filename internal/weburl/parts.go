package weburl

import (
	"strings"

	"github.com/nlnwa/whatwg-url/url"
	"golang.org/x/net/idna"
)

// Parts are the properties of JavaScript's URL class.
type Parts struct {
	Href     string `json:"href"`
	Origin   string `json:"origin"`
	Protocol string `json:"protocol"`
	Username string `json:"username"`
	Password string `json:"password"`
	Host     string `json:"host"`
	Hostname string `json:"hostname"`
	Port     string `json:"port"`
	Pathname string `json:"pathname"`
	Search   string `json:"search"`
	Hash     string `json:"hash"`
}

// Parse returns what new URL(input, base) holds, or nil if that throws.
func Parse(input string, base *string) *Parts {
	if base == nil {
		return partsOf(parser().Parse(input))
	}
	parsedBase, err := parser().Parse(*base)
	if err != nil {
		return nil
	}
	return partsOf(parsedBase.Parse(input))
}

// Set returns the URL href after an assignment to one of its properties, which ignores a value that does not fit.
func Set(href, part, value string) *Parts {
	u, err := parser().Parse(href)
	if err != nil {
		return nil
	}
	setters := map[string]func(string){
		"protocol": u.SetProtocol, "username": u.SetUsername, "password": u.SetPassword, "host": u.SetHost, "hostname": u.SetHostname,
		"port": u.SetPort, "pathname": u.SetPathname, "search": u.SetSearch, "hash": u.SetHash,
	}
	setters[part](value)
	return partsOf(u, nil)
}

// UnicodeDomain decodes the Punycode labels of a URL's host name.
func UnicodeDomain(hostname string) string {
	// A label that cannot be decoded is returned as it was.
	domain, _ := idna.ToUnicode(hostname)
	return domain
}

// parser also escapes ^ in a path, which the standard added after the library was written.
func parser() url.Parser {
	return url.NewParser(url.WithPathPercentEncodeSet(url.PathPercentEncodeSet.Set('^')))
}

func partsOf(u *url.Url, err error) *Parts {
	if err != nil {
		return nil
	}
	// The standard now escapes a space that ends an opaque path, so that dropping what follows cannot drop it too.
	if path := u.Pathname(); u.OpaquePath() && strings.HasSuffix(path, " ") {
		return Parse(strings.Replace(u.Href(false), u.Protocol()+path, u.Protocol()+path[:len(path)-1]+"%20", 1), nil)
	}
	return &Parts{
		Href: u.Href(false), Origin: originOf(u), Protocol: u.Protocol(), Username: u.Username(), Password: u.Password(),
		Host: u.Host(), Hostname: u.Hostname(), Port: u.Port(), Pathname: u.Pathname(), Search: u.Search(), Hash: u.Hash(),
	}
}

func originOf(u *url.Url) string {
	if u.Scheme() == "blob" {
		if inner := Parse(u.Pathname(), nil); inner != nil && strings.HasPrefix(inner.Protocol, "http") {
			return inner.Origin
		}
	}
	if !u.IsSpecialScheme() || u.Scheme() == "file" {
		return "null"
	}
	return u.Protocol() + "//" + u.Host()
}
