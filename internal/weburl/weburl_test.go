package weburl

import "testing"

func TestValidAgreesWithNode(t *testing.T) {
	for text, want := range map[string]bool{
		"https://example.com/a?b#c": true,
		"mailto:a@example.com":      true,
		"x:":                        true,
		"localhost:8080":            true,
		"http:example.com":          true,
		" http://example.com ":      true,
		"http://example.com/a b":    true,
		"http://[::1]:80":           true,
		"http://münchen.example":    true,
		"http://a_b.example":        true,
		"file:///a":                 true,
		"example.com":               false,
		"/a":                        false,
		"":                          false,
		"http://":                   false,
		"http://a b":                false,
		"http://a:65536":            false,
		"http://256.1.1.1":          false,
		"http://[::1":               false,
		"1a://b":                    false,
		"http://a%b":                false,
	} {
		if got := Valid(text); got != want {
			t.Errorf("Valid(%q) = %v", text, got)
		}
	}
}
