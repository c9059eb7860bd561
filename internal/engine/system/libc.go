package system

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
)

// A libc is the C library that Node would be linked with, which packages look up to choose a prebuilt binary.
type libc struct {
	// Files is empty outside Linux.
	Files        []string `json:"files"`
	GlibcVersion string   `json:"glibcVersion,omitempty"`
}

func describeLibc() libc {
	if runtime.GOOS != "linux" {
		return libc{Files: []string{}}
	}
	for _, pattern := range []string{"/lib/*-linux-gnu*/libc.so.6", "/lib64/libc.so.6", "/lib/libc.so.6"} {
		files, _ := filepath.Glob(pattern)
		for _, file := range files {
			content, _ := os.ReadFile(file)
			if _, rest, found := bytes.Cut(content, []byte(" release version ")); found {
				version := rest[:len(rest)-len(bytes.TrimLeft(rest, "0123456789."))]
				return libc{Files: []string{file}, GlibcVersion: string(bytes.TrimRight(version, "."))}
			}
		}
	}
	musl, _ := filepath.Glob("/lib/ld-musl-*.so.1")
	return libc{Files: append([]string{}, musl...)}
}
