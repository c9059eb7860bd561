// Package textfile reads and replaces the text files that authors edit.
package textfile

import (
	"fmt"
	"os"
	"unsafe"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize bounds what is read into memory from one file.
const MaxSize = 64 << 20

// Read returns a regular file's text, without a byte-order mark.
func Read(path string) (string, error) {
	raw, err := ReadRaw(path)
	if err != nil {
		return "", err
	}
	return DecodeString(raw)
}

// ReadRaw returns a regular file's bytes as they are.
func ReadRaw(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", fmt.Errorf("%s is not a regular file", path)
	case info.Size() > MaxSize:
		return "", fmt.Errorf("%s is larger than the limit of %d MiB for one file", path, MaxSize>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	// Nothing else holds these bytes, so the text may share them. The scanners read many megabytes.
	return unsafe.String(unsafe.SliceData(data), len(data)), nil
}

// Decode returns data as text. Bytes that are not UTF-8 stay as they are, so that a parser can point at them.
func Decode(data []byte) (string, error) {
	return DecodeString(string(data))
}

// DecodeString is Decode for bytes that a string holds.
func DecodeString(raw string) (string, error) {
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), raw)
	return text, err
}
