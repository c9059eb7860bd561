//go:build unix

package commands

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/hinshun/vt10x"
)

const (
	enter, escape, backspace, ctrlC, ctrlU = "\r", "\x1b", "\x7f", "\x03", "\x15"
	up, down, left, pageDown               = "\x1b[A", "\x1b[B", "\x1b[D", "\x1b[6~"
)

// A console is a command on a pseudo-terminal, with the screen that a person would see.
type console struct {
	t        *testing.T
	command  *exec.Cmd
	keyboard io.Writer
	screen   vt10x.Terminal
}

func openConsole(t *testing.T, dir string, columns int, args ...string) *console {
	const rows = 24
	c := &console{t: t, command: openclawIn(t, dir, args...), screen: vt10x.New(vt10x.WithSize(columns, rows))}
	// The emulator lacks some of xterm's ways of moving the cursor, and the insert mode that a VT100 would need.
	c.command.Env = append(c.command.Env, "TERM=linux")
	device, err := pty.StartWithSize(c.command, &pty.Winsize{Cols: uint16(columns), Rows: rows})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = device.Close() })
	go func() { _, _ = io.Copy(c.screen, device) }()
	c.keyboard = device
	return c
}

// press types keys, then waits until the screen shows all the texts.
func (c *console) press(keys string, texts ...string) {
	c.t.Helper()
	if _, err := io.WriteString(c.keyboard, keys); err != nil {
		c.t.Fatal(err)
	}
	deadline := time.Now().Add(30 * time.Second)
	for _, text := range texts {
		for !strings.Contains(c.screen.String(), text) {
			if time.Now().After(deadline) {
				c.t.Fatalf("the screen never showed %q:\n%s", text, c.screen)
			}
			time.Sleep(5 * time.Millisecond)
		}
	}
}

func (c *console) wantExit(code int) {
	c.t.Helper()
	if err := c.command.Wait(); c.command.ProcessState.ExitCode() != code {
		c.t.Errorf("ended with %v, want exit code %d:\n%s", err, code, c.screen)
	}
}

func TestWizardMakesAPlugin(t *testing.T) {
	for _, columns := range []int{80, 132} {
		t.Run(strconv.Itoa(columns)+" columns", func(t *testing.T) {
			dir := t.TempDir()
			if err := os.MkdirAll(filepath.Join(dir, "team-box", "occupied"), 0o750); err != nil {
				t.Fatal(err)
			}
			c := openConsole(t, dir, columns, "plugins", "init")
			c.press("", "› tool", "A page in the Control UI, with typed operations", "converts lengths")
			c.press(up+up+up, "› channel", "replies to a file")
			c.press(enter, "› Id")
			c.press(enter, "Plugin id is required.")
			c.press("team bo", `"team bo" must be words of a-z`)
			c.press("X", `"team boX" must be words of a-z`)
			c.press(backspace+"x"+left+left+left+backspace+"-"+enter, "› Name    Team Box")
			c.press("Oops"+enter, "› Folder", "The folder is not empty.")
			c.press(escape, "› Name    Oops")
			c.press(ctrlU+"\x1b[200~Équipe \"A\"\n\x1b[201~"+enter+enter, "› Folder", "The folder is not empty.")
			c.press("boxes/team"+enter, "files in boxes/team", "src/setup-entry.ts", "name: CI", "Ctrl-C quit")
			c.press(down+down, `# Équipe "A"`)
			c.press(pageDown, "## Develop")
			c.press(enter, "Created boxes/team", "cd boxes/team")
			c.wantExit(0)
			manifest, err := os.ReadFile(filepath.Join(dir, "boxes", "team", "openclaw.plugin.json"))
			for _, want := range []string{`"id": "team-box"`, `"name": "Équipe \"A\""`, `"channels"`} {
				if !strings.Contains(string(manifest), want) {
					t.Errorf("the manifest lacks %s (%v):\n%s", want, err, manifest)
				}
			}
		})
	}
}

func TestWizardSkipsFlagsAndLeavesNothingOnCtrlC(t *testing.T) {
	dir := t.TempDir()
	c := openConsole(t, dir, 80, "plugins", "init", "--type", "hook", "--name", "Guard", "--directory", "out")
	c.press("", "› Id")
	c.press("guard"+enter, "files in out", "src/tokens.ts")
	c.press(ctrlC, "interrupted")
	c.wantExit(1)
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("left %v", left)
	}
	if c.screen.Mode()&vt10x.ModeAltScreen != 0 || !c.screen.CursorVisible() {
		t.Error("the terminal was not restored")
	}
}

func TestWizardStaysAwayWhenFlagsDecide(t *testing.T) {
	c := openConsole(t, t.TempDir(), 80, "plugins", "init", "units")
	c.press("", "Created units")
	c.wantExit(0)

	c = openConsole(t, t.TempDir(), 80, "plugins", "init", "--type", "widget")
	c.press("", "Unsupported plugin scaffold type")
	c.wantExit(1)
}
