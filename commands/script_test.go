package commands

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"openclaw/internal/jsonedit"
)

func TestMain(m *testing.M) {
	run := func() {
		os.Exit(Run(Options{Program: os.Args[0], Args: os.Args[1:], Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}))
	}
	testscript.Main(m, map[string]func(){"openclaw": run, "openclaw-toolkit": run})
}

// TestScripts runs each file in testdata/script as an author would type it. PATH holds only our binary unless a
// script adds $USER_PATH, and $TESTDATA is the project's testdata folder.
func TestScripts(t *testing.T) {
	testdata, err := filepath.Abs("../testdata")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			home := filepath.Join(env.WorkDir, ".home")
			ours, rest, _ := strings.Cut(env.Getenv("PATH"), string(os.PathListSeparator))
			for name, value := range map[string]string{
				"PATH": ours, "USER_PATH": rest, "TESTDATA": testdata,
				"HOME": home, "USERPROFILE": home, "XDG_CACHE_HOME": filepath.Join(home, "cache"), "LocalAppData": filepath.Join(home, "cache"),
			} {
				env.Setenv(name, value)
			}
			return os.MkdirAll(home, 0o750)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"json": jsonCommand, "await": awaitCommand, "resave": resaveCommand, "exits": exitsCommand},
	})
}

// json FILE PATH WANT compares the value at a dotted path, as compact JSON. FILE may be stdout, and WANT undefined.
func jsonCommand(ts *testscript.TestScript, negated bool, args []string) {
	document, err := jsonedit.Parse(args[0], ts.ReadFile(args[0]), jsonedit.JSON)
	ts.Check(err)
	if got := valueAt(document.Root, strings.Split(args[1], ".")); (got == args[2]) == negated {
		ts.Fatalf("%s is %s", args[1], got)
	}
}

// valueAt takes * for every item of an array.
func valueAt(v *jsonedit.Value, path []string) string {
	if len(path) == 0 || v == nil {
		return map[bool]string{true: "undefined", false: v.String()}[v == nil]
	}
	if path[0] == "*" {
		var each []string
		for _, item := range v.Items() {
			each = append(each, valueAt(item, path[1:]))
		}
		return "[" + strings.Join(each, ",") + "]"
	}
	if index, err := strconv.Atoi(path[0]); err == nil && index < len(v.Items()) {
		return valueAt(v.Items()[index], path[1:])
	}
	return valueAt(v.Get(path[0]), path[1:])
}

// await FILE TEXT waits until a file holds the text.
func awaitCommand(ts *testscript.TestScript, _ bool, args []string) {
	for range 3000 {
		if data, _ := os.ReadFile(ts.MkAbs(args[0])); strings.Contains(string(data), args[1]) {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	ts.Fatalf("%s never held %q", args[0], args[1])
}

// resave FILE... writes files again as Windows editors do, with a byte-order mark and CRLF.
func resaveCommand(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		ts.Check(os.WriteFile(ts.MkAbs(file), []byte("\ufeff"+strings.ReplaceAll(ts.ReadFile(file), "\n", "\r\n")), 0o600))
	}
}

// exitsCommand runs a program and requires its exit code: exits CODE PROGRAM ARGS...
func exitsCommand(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if exit, failed := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...)); failed {
		code = exit.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}
