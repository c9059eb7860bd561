// Package weburl parses URLs by the WHATWG rules, as JavaScript's URL class does.
package weburl

import "github.com/nlnwa/whatwg-url/url"

// Valid reports what URL.canParse(text) does.
func Valid(text string) bool {
	_, err := url.Parse(text)
	return err == nil
}
