package web

import (
	"bytes"
	"errors"
	"fmt"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"openclaw/internal/engine/bridge"
)

func decodeUTF8(data []byte) (string, error) {
	return unicode.UTF8.NewDecoder().String(string(data))
}

// encodingName returns the name of the encoding that a WHATWG label stands for.
func encodingName(label string) (string, error) {
	if encoding, err := htmlindex.Get(label); err == nil {
		if name, _ := htmlindex.Name(encoding); name != "replacement" {
			return name, nil
		}
	}
	return "", &bridge.Error{Name: "RangeError", Code: "ERR_ENCODING_NOT_SUPPORTED", Message: fmt.Sprintf("The %q encoding is not supported", label)}
}

type decodeRequest struct {
	Encoding string
	Bytes    []byte
	// More says that a character may be continued by the next request.
	More bool
}

type decoded struct {
	Text    string `json:"text"`
	Used    int    `json:"used"`
	Invalid bool   `json:"invalid"`
}

func decodeText(request decodeRequest) (*decoded, error) {
	encoding, err := htmlindex.Get(request.Encoding)
	if err != nil {
		return nil, err
	}
	// No byte becomes more than one character of three bytes.
	text := make([]byte, 3*len(request.Bytes)+1)
	written, used, err := encoding.NewDecoder().Transform(text, request.Bytes, !request.More)
	if err != nil && !errors.Is(err, transform.ErrShortSrc) {
		return nil, err
	}
	result := &decoded{Text: string(text[:written]), Used: used}
	// A decoder marks bad input only with U+FFFD, which good input may hold too. Only good input survives the way back.
	if bytes.ContainsRune(text[:written], '\uFFFD') {
		again, err := encoding.NewEncoder().Bytes(text[:written])
		result.Invalid = err != nil || !bytes.Equal(again, request.Bytes[:used])
	}
	return result, nil
}
