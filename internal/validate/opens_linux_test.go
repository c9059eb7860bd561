package validate

import (
	"bytes"
	"encoding/binary"
	"os"
	"syscall"
	"testing"

	"openclaw/internal/project"
)

func TestOneValidationOpensTheManifestOnce(t *testing.T) {
	root := t.TempDir()
	if err := os.CopyFS(root, os.DirFS("../../testdata/faults/tools-not-in-contracts")); err != nil {
		t.Fatal(err)
	}
	watcher, err := syscall.InotifyInit1(syscall.IN_NONBLOCK)
	if err != nil {
		t.Skip(err)
	}
	defer func() { _ = syscall.Close(watcher) }()
	// The kernel merges equal events in a row, so the closes are asked for too.
	if _, err := syscall.InotifyAddWatch(watcher, root, syscall.IN_OPEN|syscall.IN_CLOSE); err != nil {
		t.Skip(err)
	}
	if _, err := Run(t.Context(), project.Options{Root: root}, false); err != nil {
		t.Fatal(err)
	}
	events := make([]byte, 1<<20)
	size, err := syscall.Read(watcher, events)
	if err != nil {
		t.Fatal(err)
	}
	opens := map[string]int{}
	for events = events[:size]; len(events) > 0; {
		end := syscall.SizeofInotifyEvent + binary.NativeEndian.Uint32(events[12:])
		if binary.NativeEndian.Uint32(events[4:])&syscall.IN_OPEN != 0 {
			opens[string(bytes.TrimRight(events[syscall.SizeofInotifyEvent:end], "\x00"))]++
		}
		events = events[end:]
	}
	// Besides the project, the scan of imports and the loader of each of the four modes resolve through package.json.
	if opens["openclaw.plugin.json"] != 1 || opens["package.json"] > 4 {
		t.Errorf("opened %v", opens)
	}
}
