//go:build !unix

package discover

import "io/fs"

// The host checks neither owners nor modes on Windows.
func ownerOf(fs.FileInfo) (uid int, known bool) { return 0, false }

func hardLinks(fs.FileInfo) int { return 1 }
