package version

import "testing"

// The expected values in this file are OpenClaw 2026.9.6's answers.

func TestSatisfiesPluginAPI(t *testing.T) {
	for _, c := range []struct {
		host, rangeText string
		want            bool
	}{
		{"2026.9.6", "", true},
		{"2026.9.6", " ", false},
		{"2026.9.6", ">=2026.9.6", true},
		{"2026.9.6", ">2026.9.6", false},
		{"2026.9.6", "<=2026.9.6", true},
		{"2026.9.6", "<2026.9.6", false},
		{"2026.9.6", "=2026.9.6", true},
		{"2026.9.6", "2026.9.6", true},
		{"2026.9.6", "2026.5.1", false},
		{"2026.9.6", "2026.5", true},
		{"2026.9.6", "2026.10", false},
		{"2026.9.6", "=2026.9", false},
		{"2026.9.6", "<=2026.9", false},
		{"2026.9.6", ">2026.9", true},
		{"2026.9.6", "^2026.5", true},
		{"2026.9.6", "^2025.1.1", false},
		{"2026.9.6", "~2026.9.1", true},
		{"2026.9.6", "~2026.8.1", false},
		{"2026.9.6", ">=2026.1.1 <2027.0.0", true},
		{"2026.9.6", ">=2026.1.1 <2026.9.0", false},
		{"2026.9.6", ">= 2026.1.1", false},
		{"2026.9.6", ">=2026.1.1 || >=2025.1.1", false},
		{"2026.9.6", ">=2026.1.1,<2027.0.0", false},
		{"2026.9.6", "2026.1.1 - 2027.1.1", false},
		{"2026.9.6", "!=2026.1.1", false},
		{"2026.9.6", "~>2026.9.1", false},
		{"2026.9.6", "=>2026.1.1", false},
		{"2026.9.6", "*", true},
		{"2026.9.6", ">*", false},
		{"2026.9.6", "2026", true},
		{"2026.9.6", "2025", false},
		{"2026.9.6", "2026.x", true},
		{"2026.9.6", "2026.9.x", true},
		{"2026.9.6", "<=2026.9.x", true},
		{"2026.9.6", ">2026.9.x", false},
		{"2026.9.6", ">=v2026.1.1", true},
		{"2026.9.6", ">=2026.01.1", false},
		{"2026.9.6", ">=2026.9.6-1", true},
		{"2026.9.6", ">=2026.9.6+build", true},
		{"2026.9.6", "latest", false},
		{"2026.9.6", ">=2026.9.6+", false},
		{"2026.9.6", "2026.9.x-a", true},
		{"2026.9.6-1", "2026.9.6", true},
		{"2026.9.6-1", ">=2026.9.6-2", true},
		{"2026.9.6-beta.2", ">=2026.9.6", true},
		{"2026.9.6-RC.1", ">=2026.9.6", true},
		{"2026.9.6-beta.2", ">=2026.9.6-beta.3", false},
		{"2026.9.6-beta.10", ">=2026.9.6-beta.3", true},
		{"2026.9.6-dev.1", ">=2026.9.6", false},
		{"2027.0.0-dev", "^2026.1.1", false},
		{"0.2.0", "^0.1.0", false},
		{"0.0.2", "^0.0.1", false},
		{"dev", "*", false},
	} {
		if got := SatisfiesPluginAPI(c.host, c.rangeText); got != c.want {
			t.Errorf("SatisfiesPluginAPI(%q, %q) = %v", c.host, c.rangeText, got)
		}
	}
}

func TestParseMinHost(t *testing.T) {
	const message = `openclaw.install.minHostVersion must use a semver floor in the form ">=x.y.z[-prerelease][+build]"`
	for text, want := range map[string]string{
		">=2026.9.6":             "2026.9.6",
		" >=2026.9.6-beta.1+b ":  "2026.9.6-beta.1+b",
		">=2026.9.6-1":           "2026.9.6-1",
		"2026.9.6":               "",
		">= 2026.9.6":            "",
		">=v2026.9.6":            "",
		">=2026.9":               "",
		">2026.9.6":              "",
		"^2026.9.6":              "",
		">=2026.09.6":            "",
		">=2026.9.6-01":          "",
		">=2026.9.6-":            "",
		">=2026.9.6+":            "",
		">=2026.9.6-a..b":        "",
		">=2026.9.6 <2027.0.0":   "",
		">=9007199254740992.0.0": "",
		">=":                     "",
		"":                       "",
	} {
		got, err := ParseMinHost(text)
		if got != want || (err != nil) != (want == "") || err != nil && err.Error() != message {
			t.Errorf("ParseMinHost(%q) = %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestAtLeast(t *testing.T) {
	for _, c := range []struct {
		host, minimum string
		want          bool
	}{
		{"2026.9.6", "2026.9.6", true},
		{"2026.9.6", "2026.10.1", false},
		{"2026.10.1", "2026.9.6", true},
		{"2026.9.6", "2026.9.6-1", false},
		{"2026.9.6", "2026.9.6-0", false},
		{"2026.9.6-1", "2026.9.6", true},
		{"2026.9.6-1", "2026.9.6-2", false},
		{"2026.9.6-10", "2026.9.6-2", true},
		{"2026.9.6-1", "2026.9.7", false},
		{"2026.9.6-1", "2026.9.6-beta.2", true},
		{"2026.9.6-beta.2", "2026.9.6-1", false},
		{"2026.9.6-beta.2", "2026.9.6", false},
		{"2026.9.6.beta.2", "2026.9.6-beta.2", true},
		{"2026.9.6.beta.2", "2026.9.6-beta.3", false},
		{"v2026.9.6", "2026.9.6+build", true},
		{"2026.9", "2026.1.1", false},
		{"dev", "2026.9.6", false},
	} {
		if got := AtLeast(c.host, c.minimum); got != c.want {
			t.Errorf("AtLeast(%q, %q) = %v", c.host, c.minimum, got)
		}
	}
}
