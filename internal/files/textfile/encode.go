package textfile

import (
	"bytes"
	"os"

	"golang.org/x/text/encoding/unicode"
)

// Edited returns the File that gives path a new text, under the byte-order mark that it has now.
func Edited(path, text string) (File, error) {
	current, err := os.ReadFile(path)
	if err != nil && !os.IsNotExist(err) {
		return File{}, err
	}
	encoding := unicode.UTF8BOM
	switch {
	case bytes.HasPrefix(current, []byte("\xff\xfe")):
		encoding = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(current, []byte("\xfe\xff")):
		encoding = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case !bytes.HasPrefix(current, []byte("\xef\xbb\xbf")):
		return File{path, []byte(text)}, nil
	}
	content, err := encoding.NewEncoder().Bytes([]byte(text))
	return File{path, content}, err
}
