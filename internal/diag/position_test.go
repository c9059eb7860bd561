package diag

import "testing"

func TestPositionsCountUTF16UnitsAndDropLineEnds(t *testing.T) {
	text := "first\r\n🦀é x\r\nlast"
	want := Position{File: "a.ts", Line: 2, Column: 5, LineText: "🦀é x"}
	if got := AtOffset("a.ts", text, len("first\r\n🦀é ")); got != want {
		t.Errorf("AtOffset = %+v, want %+v", got, want)
	}
	if got := AtLine("a.ts", text, 2, 5); got != want {
		t.Errorf("AtLine = %+v, want %+v", got, want)
	}
	if got := AtOffset("a.ts", text, 999).Where(); got != "a.ts:3:5" {
		t.Errorf("an offset past the end is at %s", got)
	}
}
