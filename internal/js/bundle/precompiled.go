package bundle

import (
	"encoding/binary"
	"hash/crc32"
	"io/fs"
	"slices"
	"strconv"
	"strings"
)

// Precompiled holds the host script's modules as the cache would: a row of names and entries, each after its length.
type Precompiled string

// precompiledName includes the source's checksum, so that a module that has been edited since is compiled afresh.
func precompiledName(m *Module) string {
	return m.File + " " + strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(m.source))), 16)
}

func (p Precompiled) entryOf(m *Module) (entry []byte, found bool) {
	wanted := precompiledName(m)
	for rest := string(p); rest != ""; {
		var name, content string
		name, rest = cutPart(rest)
		if content, rest = cutPart(rest); name == wanted {
			return []byte(content), true
		}
	}
	return nil, false
}

func cutPart(text string) (part, rest string) {
	end := 4 + binary.BigEndian.Uint32([]byte(text[:4]))
	return text[4:end], text[end:]
}

// Precompile compiles every module of the host script.
func Precompile(host fs.FS, compile func(file, code string) ([]byte, error)) (Precompiled, error) {
	var all []byte
	l := newLoader(Options{Host: host, Observe: func(string) {}})
	err := fs.WalkDir(host, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".ts") || strings.HasSuffix(path, ".d.ts") {
			return err
		}
		m, err := l.Module(HostPrefix + path)
		if err == nil {
			_, err = l.Bytecode(m, compile)
		}
		if err != nil {
			return err
		}
		for _, part := range [][]byte{[]byte(precompiledName(m)), slices.Concat(m.entry()...)} {
			all = append(binary.BigEndian.AppendUint32(all, uint32(len(part))), part...)
		}
		return nil
	})
	return Precompiled(all), err
}
