package web_test

import (
	"os"
	"testing"

	"openclaw/internal/lab/enginetest"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"TZ": "UTC", "LC_ALL": "C"} {
		_ = os.Setenv(name, value)
	}
	os.Exit(enginetest.Main(m))
}

func TestProbes(t *testing.T) {
	enginetest.Probes(t, "testdata/probes")
}
