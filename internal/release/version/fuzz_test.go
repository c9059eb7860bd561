package version

import (
	"strings"
	"testing"

	"openclaw/internal/lab/fuzztest"
)

var samples = []string{"2026.9.6", "2026.7.1-2", "2026.7.1-beta.3", "2026.7.1", "v2026.1.2.beta.3", ">=2026.5 <2027.x", "^2026.3.22+b", "~0.0.1", "=*"}

func FuzzRanges(f *testing.F) {
	fuzztest.Seed(f, 3, samples...)
	f.Fuzz(func(t *testing.T, host, a, b string) {
		meets := func(text string) bool { return SatisfiesPluginAPI(host, text) }
		if strings.TrimSpace(a) != "" && strings.TrimSpace(b) != "" && meets(a+" "+b) != (meets(a) && meets(b)) {
			t.Error("a range is not the conjunction of its terms")
		}
		if UnreadableTerm(a) != "" && meets(a) {
			t.Error("an unreadable range is met")
		}
		if len(strings.Fields(">"+a+"<")) == 1 && UnreadableTerm(">="+a+" <"+a) == "" && parse(host) != nil && meets(">="+a) == meets("<"+a) {
			t.Error("a version is on both sides of a bound, or on neither")
		}
		if minimum, err := ParseMinHost(a); err == nil && !AtLeast(minimum, minimum) {
			t.Error("a floor does not admit itself")
		}
		if AtLeast(host, a) && AtLeast(a, b) && !AtLeast(host, b) {
			t.Error("the order is not transitive")
		}
		if AtLeast(a, a) && AtLeast(b, b) && !AtLeast(a, b) && !AtLeast(b, a) {
			t.Error("two versions have no order")
		}
	})
}
