package bundle

import (
	"os"
	"strings"
	"testing"
)

func TestEsbuildVersionIsThePinnedOne(t *testing.T) {
	for file, pin := range map[string]string{
		"../../../go.mod":                         "github.com/evanw/esbuild v" + EsbuildVersion + "\n",
		"../../../templates/feature/package.json": `"esbuild": "` + EsbuildVersion + `"`,
	} {
		if text, err := os.ReadFile(file); !strings.Contains(string(text), pin) {
			t.Errorf("%s lacks %s (%v)", file, pin, err)
		}
	}
}
