package declare

import (
	"testing"

	"openclaw/internal/jsonedit"
)

func TestACredentialJoinsItsRow(t *testing.T) {
	parse := func(text string) *jsonedit.Value {
		v := new(jsonedit.Value)
		if err := v.UnmarshalJSON([]byte(text)); err != nil {
			t.Fatal(err)
		}
		return v
	}
	d := Declaration{Topic: Credential, Name: "a", Path: []string{"setup", "providers"}, Listed: true, Value: parse(`{"id": "a", "envVars": ["KEY"]}`)}
	for before, want := range map[string]string{
		`{}`: `{"setup": {"providers": [{"id": "a", "envVars": ["KEY"]}]}}`,
		`{"setup": {"providers": [{"id": "a", "authMethods": ["key"]}, {"id": "b"}]}}`: `{"setup": {"providers": [{"id": "a", "authMethods": ["key"], "envVars": ["KEY"]}, {"id": "b"}]}}`,
	} {
		if got, err := Apply(parse(before), d); err != nil || !jsonedit.Equal(got, parse(want)) {
			t.Errorf("%s became %s, %v", before, got, err)
		}
	}
}
