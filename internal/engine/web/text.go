package web

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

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
	if strings.HasPrefix(request.Encoding, "utf-16") {
		return decodeUTF16(request), nil
	}
	if request.Encoding == "utf-8" && request.More {
		request.Bytes, request.More = withoutUnfinished(request.Bytes), false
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

// withoutUnfinished drops an ending that more bytes could complete. The library also waits on endings that none could.
func withoutUnfinished(data []byte) []byte {
	for start := max(len(data)-utf8.UTFMax+1, 0); start < len(data); start++ {
		if !utf8.FullRune(data[start:]) {
			return data[:start]
		}
	}
	return data
}

// decodeUTF16 replaces each unpaired surrogate, where the library may replace two with one.
func decodeUTF16(request decodeRequest) *decoded {
	var order binary.ByteOrder = binary.LittleEndian
	if request.Encoding == "utf-16be" {
		order = binary.BigEndian
	}
	units := make([]uint16, len(request.Bytes)/2)
	for i := range units {
		units[i] = order.Uint16(request.Bytes[2*i:])
	}
	if last := len(units) - 1; last >= 0 && units[last]&0xfc00 == 0xd800 {
		units = units[:last]
	}
	runes := utf16.Decode(units)
	result := &decoded{Text: string(runes), Used: 2 * len(units), Invalid: !slices.Equal(utf16.Encode(runes), units)}
	if !request.More && result.Used < len(request.Bytes) {
		result.Text, result.Used, result.Invalid = result.Text+"\uFFFD", len(request.Bytes), true
	}
	return result
}
