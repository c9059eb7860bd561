package hooks

import "testing"

func TestTheDataFileMatchesTheTable(t *testing.T) {
	if listed := data().Get("hooks").Len(); listed != len(Table) {
		t.Errorf("hooks.json5 has %d hooks, and the table %d", listed, len(Table))
	}
	for name, hook := range Table {
		if event, context, _ := Sample(name); event == nil || context == nil || hook.UsesAnswers() != (data().Get("hooks", name, "answer") != nil) {
			t.Errorf("%s lacks its sample or the form of its answer", name)
		}
	}
}
