package terminal

import (
	"io"
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes asks the console to obey colour sequences, which it shows literally by default.
func enableEscapes(out io.Writer) bool {
	console := windows.Handle(out.(*os.File).Fd())
	var mode uint32
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
