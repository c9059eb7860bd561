//go:build !windows

package terminal

import "io"

func enableEscapes(io.Writer) bool { return true }
