package jsonedit

import (
	"encoding/json"
	"reflect"
	"testing"
	"unicode/utf8"

	"openclaw/internal/lab/fuzztest"
)

var samples = []string{
	`{"a": [1e3, -0.5, "\ud800\u00e9\n", null, true], "7": {}, "b": {"c": []}}`,
	"{\r\n\t\"a\": [\r\n\t\t1\r\n\t],\r\n\t\"b\": {\"c\": \"d\", \"c\": 2}\r\n}\r\n",
	"/* k */ {b: {c: ['c', // k \n], }, a: [+1, .5, 0xF], /* k */ } // k ",
	"{\n  // k \n  a: 'x\\\ny' /* k */, b: { // k \n  }\n  // k \n}",
	`{"a": [1, 2, {"z": []}], "b": {"c": ["c", "d"], "e": {}}, "f": "g"}`,
}

func FuzzParse(f *testing.F) {
	fuzztest.Seed(f, 1, samples...)
	f.Fuzz(func(t *testing.T, text string) {
		strict, err := Parse("", text, JSON)
		if valid := json.Valid([]byte(text)) && utf8.ValidString(text); valid != (err == nil) && len(text) < MaxDepth {
			t.Fatalf("encoding/json says valid=%v, but Parse says %v", valid, err)
		}
		var want, got any
		if err == nil && json.Unmarshal([]byte(text), &want) == nil {
			if err := json.Unmarshal(Format(strict.Root), &got); err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("got %#v, %v, but encoding/json reads %#v", got, err, want)
			}
			if lenient := parse(t, text, JSON5); !Equal(lenient.Root, strict.Root) {
				t.Fatalf("as JSON5 it is %s", lenient.Root)
			}
		}
	})
}

func FuzzEdit(f *testing.F) {
	fuzztest.Seed(f, 2, samples...)
	f.Fuzz(func(t *testing.T, before, after string) {
		document, err := Parse("", before, JSON5)
		other, otherErr := Parse("", after, JSON5)
		if err != nil || otherErr != nil {
			return
		}
		next := parse(t, other.Root.String(), JSON).Root
		text, err := document.Patch(next)
		if err != nil {
			if len(document.comments) == 0 {
				t.Fatalf("refused, with no comment to lose: %v", err)
			}
			return
		}
		edited := parse(t, text, JSON5)
		if !Equal(parse(t, edited.Root.String(), JSON).Root, next) || len(edited.comments) != len(document.comments) {
			t.Fatalf("the value or a comment is lost in %q", text)
		}
		if _, err := Parse("", text, JSON); err != nil && json.Valid([]byte(before)) {
			t.Fatalf("JSON became %q", text)
		}
	})
}
