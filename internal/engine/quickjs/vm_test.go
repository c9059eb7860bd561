package quickjs

import (
	"bytes"
	"errors"
	"strings"
	"testing"
)

func start(t *testing.T, source string) (vm *VM, calls *[]string) {
	t.Helper()
	calls = new([]string)
	vm, err := New(Config{
		Call: func(operation string, request []byte) []byte {
			*calls = append(*calls, operation+" "+string(request))
			return nil
		},
		Bytecode:  func(file string) ([]byte, error) { return vm.Compile(file, source) },
		MaxMemory: 64 << 20, MaxCallDepth: 1000,
	})
	if err != nil || vm.Reset(nil) != nil {
		t.Fatal(err)
	}
	t.Cleanup(vm.Close)
	return vm, calls
}

func TestCompiledCodeKeepsItsFileName(t *testing.T) {
	vm, _ := start(t, "(function () {\n  throw new Error('no');\n})")
	thrown, ok := errors.AsType[*Exception](vm.Run(`__openclawModule("/a/b.ts")()`))
	if !ok || thrown.Message != "Error: no" || !strings.Contains(thrown.Stack, "/a/b.ts:2:") {
		t.Errorf("got %+v", thrown)
	}
}

func TestCompileReportsSyntaxErrorsWithTheirPlace(t *testing.T) {
	vm, _ := start(t, "")
	_, err := vm.Compile("/a/b.js", "1;\n/(/;")
	if thrown, ok := errors.AsType[*Exception](err); !ok || !strings.Contains(thrown.Stack, "/a/b.js:2:") {
		t.Errorf("got %+v", err)
	}
	if err := vm.Run("1"); err != nil {
		t.Errorf("the exception stayed pending: %v", err)
	}
}

func TestRunningOutOfMemoryIsNoticedAndLeavesRoomForAStack(t *testing.T) {
	for _, allocation := range []string{"({})", "new ArrayBuffer(1 << 22)", "'x'.repeat(70000)"} {
		vm, _ := start(t, "(function () { const kept = [];\n for (;;) kept.push("+allocation+") })")
		if vm.RanOutOfMemory() {
			t.Fatal("a new runtime is out of memory")
		}
		thrown, ok := errors.AsType[*Exception](vm.Run(`__openclawModule("a.js")()`))
		if !ok || !vm.RanOutOfMemory() || !strings.Contains(thrown.Stack, "a.js:2:") {
			t.Errorf("%s: got %+v", allocation, thrown)
		}
	}
}

func TestRejectionsReachTheListener(t *testing.T) {
	vm, calls := start(t, "")
	err := vm.Run(`globalThis.__openclawRejection = (_, reason, handled) => __openclawCall(reason, String(handled));
		Promise.reject("late").catch(() => {})`)
	if got := strings.Join(*calls, ", "); err != nil || got != "late 0, late 1" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAnImageStartsEachRuntimeFromTheSameState(t *testing.T) {
	vm, calls := start(t, "")
	if err := vm.Run(`globalThis.seen = new WeakMap([[Math, 0]])`); err != nil {
		t.Fatal(err)
	}
	image := vm.Image()
	for range 2 {
		err := errors.Join(vm.Reset(image), vm.Run(`seen.set(Math, seen.get(Math) + 1); (async () => __openclawCall(String(await seen.get(Math)), String(Math.random())))()`))
		if err != nil {
			t.Fatal(err)
		}
	}
	if first, second := (*calls)[0], (*calls)[1]; !strings.HasPrefix(first, "1 ") || !strings.HasPrefix(second, "1 ") || first == second {
		t.Errorf("got %q, want the same count and other random numbers", *calls)
	}
}

func TestANewRuntimeHoldsNothingOfTheLast(t *testing.T) {
	vm, _ := start(t, "")
	if err := errors.Join(vm.Run(`globalThis.kept = Array.from({ length: 5000 }, (_, i) => "top" + "secret" + i)`), vm.Reset(nil)); err != nil {
		t.Fatal(err)
	}
	if image := vm.Image(); len(image) == 0 || bytes.Contains(image, []byte("topsecret")) {
		t.Errorf("the image of %d bytes holds what an earlier runtime made", len(image))
	}
}

func TestEverySizeFitsItsClass(t *testing.T) {
	sizes := map[int]uintptr{}
	for size := uintptr(1); size <= maxBlock; size++ {
		class, rounded := sizeClass(size)
		if known := sizes[class]; rounded < size || rounded%blockHeader != 0 || class >= len(heap{}.freed) || known != 0 && known != rounded {
			t.Fatalf("%d bytes get %d in class %d, which has blocks of %d", size, rounded, class, known)
		}
		sizes[class] = rounded
	}
}
