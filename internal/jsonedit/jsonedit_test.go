package jsonedit

import (
	"fmt"
	"strings"
	"testing"

	"openclaw/internal/diag"
)

func parse(t *testing.T, text string, syntax Syntax) *Document {
	t.Helper()
	document, err := Parse("file.json", text, syntax)
	if err != nil {
		t.Fatalf("Parse(%q): %v", text, err)
	}
	return document
}

func TestValuesAreWrittenAsJavaScriptWritesThem(t *testing.T) {
	for _, c := range []struct {
		syntax     Syntax
		text, want string
	}{
		{JSON, `[1.0, 1E3, 1e21, 1e20, -0, 1e-7, 0.000001, 12345678901234567890, 1e999]`,
			`[1,1000,1e+21,100000000000000000000,0,1e-7,0.000001,12345678901234567000,null]`},
		{JSON, `"\u00eb \/ <&> \ud83e\udd80 \ud800 \udc00\ud800 \u0007\b\u007f\u2028"`,
			"\"ë / <&> 🦀 \\ud800 \\udc00\\ud800 \\u0007\\b\x7f\u2028\""},
		{JSON, `{"b":1,"4294967295":1,"4294967294":1,"01":1,"10":1,"9":1,"b":2,"__proto__":1}`,
			`{"9":1,"10":1,"4294967294":1,"b":2,"4294967295":1,"01":1,"__proto__":1}`},
		{JSON5, "{größe: 'it\\'s \\x41\\\r\n\\v\\q', $n: [+1, .5, 5., -0x1F, NaN, -Infinity,],\u00a0}",
			`{"größe":"it's A\u000bq","$n":[1,0.5,5,-31,null,null]}`},
	} {
		if got := parse(t, c.text, c.syntax).Root.String(); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestMalformedTextNamesTheCauseAndPlace(t *testing.T) {
	for text, want := range map[string]string{
		"":                        "1:1 expected a value but the file ends",
		"{\n  \"a\": 1,\n}":       "2:9 a comma before '}' is not allowed",
		"{\"a\": 1\r\n \"b\": 2}": "2:2 expected ',' or '}' but found '\"'",
		"{a: 1}":                  "1:2 expected a key in double quotes but found 'a'",
		"// note\n{}":             "1:1 comments are not allowed in this file",
		`["a]`:                    "1:5 a string is missing its closing quote",
		`"C:\dir"`:                `1:5 expected an escape such as \n or \\ but found 'd'`,
		"\"caf\xe9\"":             "1:5 the byte 0xE9 is not UTF-8; save the file as UTF-8",
		"{} {}":                   "1:4 expected the end of the file but found '{'",
		strings.Repeat("[", 2000): "1:1001 nested deeper than the limit of 1000 levels",
	} {
		_, err := Parse("file.json", text, JSON)
		if err == nil {
			t.Errorf("%q was accepted", text)
			continue
		}
		d := diag.From(err, "")
		if got := fmt.Sprintf("%d:%d %s", d.Line, d.Column, strings.TrimPrefix(d.Message, "malformed JSON: ")); got != want {
			t.Errorf("%.20q: got %s, want %s", text, got, want)
		}
	}
}

func TestPatchKeepsTheTextOfWhatStays(t *testing.T) {
	for _, c := range []struct{ before, next, want, removed string }{
		{`{"gone": 1, "big": 12345678901234567890, "n": 1.0}`, `{"big": 12345678901234567890, "n": 1}`, `{"big": 12345678901234567890, "n": 1.0}`, "gone"},
		{"{\n\t\"//\": 1,\n\t\"//\": 2,\n\t\"a\": 1,\n\t\"a\": 2\n}", `{"//": 2, "b": [1]}`, "{\n\t\"//\": 1,\n\t\"//\": 2,\n\t\"b\": [\n\t\t1\n\t]\n}", "a"},
		{`{"a": "\u00e9", "c": 1, "c": 2}`, `{"a": "é", "b": 0, "c": 3}`, `{"a": "\u00e9", "b":0, "c": 1, "c": 3}`, ""},
		{"{t: [\r\n  'x', // about x\r\n  'y',\r\n]}", `{"t": ["new", "x"]}`, "{t: [\r\n  \"new\",\r\n  'x', // about x\r\n]}", `t["y"]`},
		{"['x', // about x\n'y']", `["y", "x"]`, "['y', 'x' // about x\n]", ""},
		{`{"l": [{"id": 9007199254740993, "old": 1}]}`, `{"l": [{"id": 9007199254740993}]}`, `{"l": [{"id": 9007199254740993}]}`, "l[0].old"},
	} {
		document, next := parse(t, c.before, JSON5), parse(t, c.next, JSON).Root
		if got, err := document.Patch(next); err != nil || got != c.want {
			t.Errorf("got %q, %v\nwant %q", got, err, c.want)
		}
		if got := strings.Join(Removed(document.Root, next), " "); got != c.removed {
			t.Errorf("%s lost %q, want %q", c.before, got, c.removed)
		}
	}
}

func TestPatchRefusesToLoseAComment(t *testing.T) {
	for _, text := range []string{"['y',\n'x', // beside\n]", "['y',\n// above\n'x']", "['y', {\n/* inside */}]"} {
		_, err := parse(t, text, JSON5).Patch(NewStrings([]string{"y"}))
		if err == nil || diag.From(err, "").Code != "comment-would-be-lost" || diag.From(err, "").Line != 2 {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

func TestLargeObjectsKeepOrderThroughEdits(t *testing.T) {
	object := NewObject()
	for i := range 40 {
		object.Set(fmt.Sprint("k", i), NewNumber(float64(i)))
	}
	object.Set("k0", nil).Set("k39", NewNull()).Set("k0", NewBool(true))
	text := object.String()
	if object.Get("k20").Number() != 20 || !strings.HasPrefix(text, `{"k1":1,`) || !strings.HasSuffix(text, `"k39":null,"k0":true}`) {
		t.Errorf("got %s", text)
	}
}

func TestEqualIgnoresTheOrderOfKeysOnly(t *testing.T) {
	value := parse(t, `{"a":[1,2],"b":null}`, JSON).Root
	for text, want := range map[string]bool{
		`{"b":null,"a":[1.0,2]}`: true, `{"a":[2,1],"b":null}`: false, `{"a":[1,2]}`: false, `{"a":[1,2],"c":null}`: false,
	} {
		if Equal(value, parse(t, text, JSON).Root) != want {
			t.Errorf("Equal with %s is not %v", text, want)
		}
	}
}

func TestJSON5WhereOnlyJSONIsReadIsBlamedOnTheHost(t *testing.T) {
	for text, isJSON5 := range map[string]bool{"[1,]": true, "// note\n{}": true, "{a: 'b'}": true, "[1": false, "": false} {
		_, err := Parse("package.json", text, JSON)
		if fix := diag.From(err, "").Fix; strings.Contains(fix, "OpenClaw refuses") != isJSON5 {
			t.Errorf("%q has the remedy %q", text, fix)
		}
	}
}
