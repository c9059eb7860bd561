package redact

import (
	"encoding/base64"
	"slices"
	"strings"
	"testing"

	"openclaw/internal/jsonedit"
)

const token = "sk-9f8e/7d6c+5b4a ~é?>"

func sample() *Set {
	var s Set
	s.Add(Secret{Text: "test", Key: "login"}, Secret{Text: "pass"}, Secret{Text: "disabled"}, Secret{Text: "latest_news", IsName: true},
		Secret{Text: "hunter2"}, Secret{Text: "swordfish"}, Secret{Text: "482193"}, Secret{Text: "42", Key: "pin"}, Secret{Text: token}, Secret{Text: " "})
	return &s
}

func TestWordsStayWhole(t *testing.T) {
	s := sample()
	for _, text := range []string{
		"latest contest results, attestation", "pass    tool latest_news: a test", "Status: disabled", "openclaw.test.json", "test_tool",
		`{"test": 1, "swordfish": 2, "status": "pass", "name": "test"}`, "the key test failed", "swordfishing swordfish_tool", "hunter22",
		"14821930 0.482193", "index.js:42:1", "Authorization: Bearer token is missing", "Authorization: `Bearer ${key}`", "key: test/a.json",
		base64.StdEncoding.EncodeToString([]byte("\x00\xff test \x01 hunter2 \x02")),
	} {
		if got := s.Text(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestSecretsAreHiddenInEveryForm(t *testing.T) {
	s := sample()
	// Each text has its secret between « and ».
	texts := []string{
		`{"apiKey":"«test»"}`, `{\"apiKey\":\"«test»\"}`, "login: '«test»'", "?api_key=«test»&a=1", "Bearer «test» was refused", "the key is «test»",
		"tokens: [ 'a', '«test»' ]", "pg://u:«test»@db/x", "pin: «42»", "pin: \x1b[33m«42»\x1b[39m", "code «482193».", `a\n«hunter2»`, "a%20«hunter2»",
		"it was «swordfish».", "bot«" + token + "»x", "«sk-9f8e%2F7d6c%2B5b4a+%7E%C3%A9%3F%3E»", "«sk-9f8e%2f7d6c%2b5b4a%20~%c3%a9%3f%3e»",
		`«sk-9f8e\/7d6c+5b4a ~\u00e9?\u003e»`, "Basic «dTp0ZXN0»", "«dGVzdA==»", "a=«dTpodW50ZXIyOg%3D%3D»&b", "authorization: 'Bearer «fetched.0123»'",
	}
	for _, before := range []string{"", "u", "u:", "me:"} {
		for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.RawURLEncoding} {
			texts = append(texts, "sent «"+encoding.EncodeToString([]byte(before+token+"!"))+"» twice")
		}
	}
	for _, marked := range texts {
		before, rest, _ := strings.Cut(marked, "«")
		secret, after, _ := strings.Cut(rest, "»")
		if got := s.Text(before + secret + after); got != before+Mark+after || s.Text(got) != got {
			t.Errorf("%q became %q", marked, got)
		}
	}
}

func TestValuesKeepTheirKeysAndStatuses(t *testing.T) {
	var value jsonedit.Value
	given := `{"test":1,"status":"pass","name":"latest_news","line":42,"pin":42,"n":[482193],"apiKey":"test","Authorization":"Bearer abc.123","` + token + `":null}`
	if err := value.UnmarshalJSON([]byte(given)); err != nil {
		t.Fatal(err)
	}
	want := `{"test":1,"status":"pass","name":"latest_news","line":42,"pin":"#","n":["#"],"apiKey":"#","Authorization":"Bearer #","#":null}`
	if got := strings.ReplaceAll(sample().Value(&value).String(), Mark, "#"); got != want {
		t.Errorf("got %s", got)
	}
}

func TestCredentialHeadersAreHiddenUnknown(t *testing.T) {
	for _, c := range [][3]string{
		{"Authorization", "Bearer x", "Bearer " + Mark}, {"x-api-key", "x", Mark}, {"Set-Cookie", "a=b", Mark},
		{"Idempotency-Key", "x", "x"}, {"Accept", "text/plain", "text/plain"},
	} {
		if got := new(Set).Header(c[0], c[1]); got != c[2] {
			t.Errorf("%s: got %q, want %q", c[0], got, c[2])
		}
	}
}

func TestSecretsAreFoundInHeadersURLsAndVariables(t *testing.T) {
	var got []string
	for _, secret := range slices.Concat(InHeader("Authorization", "Basic dTpw"), InHeader("Cookie", "a=1; b=2"), InHeader("Accept", "open"),
		InURL("pg://u:p%40@db/?token=t&sort=open"), InURL("open: text"), InEnvironment([]string{"MY_API_KEY=k", "SORT_KEY=open", "MAX_TOKENS=1"})) {
		got = append(got, secret.Text)
	}
	if want := []string{"dTpw", "p", "a=1; b=2", "1", "2", "p@", "t", "k"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
