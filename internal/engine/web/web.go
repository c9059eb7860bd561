// Package web backs with Go libraries the builtins that only compute: bytes and text, URLs, hashes and locales.
package web

import (
	"bytes"
	"runtime"

	"openclaw/internal/engine/bridge"
	"openclaw/internal/weburl"
)

// Interrupted reports whether the script that asked for an operation has been told to stop.
type Interrupted func() bool

// errInterrupted is the engine's own error for that.
var errInterrupted = &bridge.Error{Name: "InternalError", Message: "interrupted"}

// Handlers returns the operations of one session. Those that can take long give up once it is interrupted.
func Handlers(interrupted Interrupted) bridge.Handlers {
	return bridge.Handlers{
		"bytes.index":   infallible(indexOf),
		"utf8.encode":   infallible(func(text string) []byte { return []byte(text) }),
		"utf8.decode":   bridge.Handle(decodeUTF8),
		"text.encoding": bridge.Handle(encodingName),
		"text.decode":   bridge.Handle(decodeText),

		"url.parse":         infallible(func(r parseRequest) *weburl.Parts { return weburl.Parse(r.Input, r.Base) }),
		"url.set":           infallible(func(r setRequest) *weburl.Parts { return weburl.Set(r.Href, r.Part, r.Value) }),
		"url.unicodeDomain": infallible(weburl.UnicodeDomain),
		"url.windows":       infallible(func(any) bool { return runtime.GOOS == "windows" }),

		"crypto.algorithm":   infallible(algorithmName),
		"crypto.algorithms":  infallible(algorithmNames),
		"crypto.certificate": infallible(parseCertificate),
		"crypto.digest":      infallible(digest),
		"crypto.pbkdf2":      bridge.Handle(interrupted.derivePBKDF2),
		"crypto.hkdf":        bridge.Handle(deriveHKDF),
		"crypto.equal":       infallible(equalInConstantTime),
		"crypto.random":      infallible(randomBytes),
		"crypto.randomBelow": bridge.Handle(randomBelow),

		"intl.locale":    infallible(systemLocale),
		"intl.sortKey":   infallible(sortKeys{}.of),
		"intl.case":      infallible(changeCase),
		"intl.graphemes": infallible(graphemeLengths),

		"zone.period": infallible(zones{}.period),

		"zlib.compress":   bridge.Handle(interrupted.compress),
		"zlib.decompress": bridge.Handle(decompress),
		"zlib.crc32":      infallible(checksum),
	}
}

type parseRequest struct {
	Input string
	Base  *string
}

type indexRequest struct {
	Bytes, Needle []byte
	Last          bool
}

func indexOf(r indexRequest) int {
	if r.Last {
		return bytes.LastIndex(r.Bytes, r.Needle)
	}
	return bytes.Index(r.Bytes, r.Needle)
}

type setRequest struct {
	Href, Part, Value string
}

func infallible[Request, Response any](compute func(Request) Response) bridge.Handler {
	return bridge.Handle(func(request Request) (Response, error) { return compute(request), nil })
}
