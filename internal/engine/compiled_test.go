package engine

import (
	"flag"
	"io/fs"
	"os"
	"testing"

	"openclaw/internal/engine/quickjs"
	"openclaw/internal/js/bundle"
)

var update = flag.Bool("update", false, "rewrite guest.compiled")

func TestCompiledGuestIsCurrent(t *testing.T) {
	vm, err := quickjs.New(quickjs.Config{MaxMemory: MaxMemory, MaxCallDepth: MaxCallDepth})
	if err != nil || vm.Reset(nil) != nil {
		t.Fatal(err)
	}
	defer vm.Close()
	guest, _ := fs.Sub(hostFiles, "guest")
	current, err := bundle.Precompile(guest, vm.Compile)
	if err == nil && *update {
		err = os.WriteFile("guest.compiled", []byte(current), 0o644)
	} else if err == nil && string(current) != compiledGuest {
		t.Error("guest.compiled is out of date: run `go generate ./internal/engine`")
	}
	if err != nil {
		t.Fatal(err)
	}
}
