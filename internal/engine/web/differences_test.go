package web_test

import (
	"runtime"
	"strings"
	"testing"

	"openclaw/internal/engine"
	"openclaw/internal/lab/enginetest"
)

func evaluate(t *testing.T, expression string) enginetest.Outcome {
	t.Helper()
	source := `import crypto from "node:crypto"; import zlib from "node:zlib"; export default ` + expression
	return enginetest.Run(t, engine.Options{Root: enginetest.Folder(t, map[string]string{"entry.mjs": source})}, "entry.mjs")
}

func TestRefusesWhatMightDifferFromNode(t *testing.T) {
	for expression, named := range map[string]string{
		`crypto.createHash("ripemd160")`:                                               "ripemd160",
		`((constructor) => constructor.$1)(RegExp)`:                                    "RegExp.$1",
		`new Date(0).toLocaleDateString("en-US", { year: "numeric", day: "numeric" })`: "skips a field",
		`crypto.subtle.sign()`:                                                         "subtle.sign",
		`"最".localeCompare("义")`:                                                       "最",
		`"😀".localeCompare("a")`:                                                       "😀",
		`"aa".localeCompare("z", "da")`:                                                "locale da",
		`"a".localeCompare("b", "de-u-co-phonebk")`:                                    "phonebk",
		`"é".localeCompare("É", "en", { caseFirst: "upper" })`:                         "options",
		`(1).toLocaleString("ar-EG")`:                                                  "ar-EG",
		`(1).toLocaleString("de", { style: "currency", currency: "USD" })`:             "locale de",
		`(1).toLocaleString("en", { roundingPriority: "lessPrecision" })`:              "roundingPriority",
		`new Date(0).toLocaleDateString("de-DE", { month: "long" })`:                   "de-DE",
		`new Date(0).toLocaleString("en", { timeZone: "CET", timeStyle: "full" })`:     "time zone",
		`new Intl.DateTimeFormat("de").resolvedOptions().month`:                        "locale de",
		`new Intl.PluralRules("pl").select(2)`:                                         "locale pl",
		`new Intl.Segmenter("en", { granularity: "word" }).segment("a b")`:             "word",
	} {
		t.Run(expression, func(t *testing.T) {
			failure := evaluate(t, expression).Failure
			if failure == nil || failure.Code != "unsupported-builtin" || !strings.Contains(failure.Message, named) {
				t.Errorf("got %v, want a refusal that names %s", failure, named)
			}
		})
	}
}

func TestConstructingAServiceIsNotUsingIt(t *testing.T) {
	got := evaluate(t, `["Collator", "DateTimeFormat", "DisplayNames", "ListFormat", "NumberFormat", "PluralRules", "RelativeTimeFormat", "Segmenter"]
		.map((name) => new Intl[name]("th-TH", { granularity: "word" })).length`)
	if got.Failure != nil || len(got.Warnings) > 0 || got.Value.Number() != 8 {
		t.Errorf("got %v, %v, %v", got.Value, got.Failure, got.Warnings)
	}
}

func TestDefaultLocaleComesFromTheEnvironment(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows keeps the locale in the user's settings")
	}
	for name, want := range map[string]string{"C.UTF-8": "1,234.5 äz", "POSIX": "1,234.5 äz", "de_DE@euro": "1.234,5 äz", "sv_SE.UTF-8": "1\u00a0234,5 zä"} {
		t.Setenv("LC_ALL", name)
		got := evaluate(t, `(1234.5).toLocaleString() + " " + ["z", "ä"].sort((a, b) => a.localeCompare(b)).join("")`)
		if got.Value.Text() != want {
			t.Errorf("%s: got %v (%v), want %q", name, got.Value, got.Failure, want)
		}
	}
}

func TestCompressingWarnsThatTheBytesDiffer(t *testing.T) {
	got := evaluate(t, `zlib.gzipSync("text").length`)
	if len(got.Warnings) != 1 || got.Warnings[0].Code != "compressed-differently" {
		t.Errorf("got %v", got.Warnings)
	}
}

func TestDecompressingIsBounded(t *testing.T) {
	got := evaluate(t, `zlib.gunzipSync(Buffer.concat(Array(65).fill(zlib.gzipSync(Buffer.alloc(1 << 20)))))`)
	if got.Failure == nil || !strings.Contains(got.Failure.Message, "larger than 67108864 bytes") {
		t.Errorf("got %v", got.Failure)
	}
}
