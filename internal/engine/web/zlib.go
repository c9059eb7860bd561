package web

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"

	"openclaw/internal/engine/bridge"
)

// maxOutput bounds what a small request can make Go allocate, which the engine's memory limit does not count.
const maxOutput = 64 << 20

func outputTooLarge(limit int) error {
	return &bridge.Error{Name: "RangeError", Code: "ERR_BUFFER_TOO_LARGE", Message: fmt.Sprintf("Cannot create a Buffer larger than %d bytes", limit)}
}

type zlibRequest struct {
	// Format is gzip, zlib or raw.
	Format string
	Data   []byte
	Level  int
	Limit  int
}

// compressStep is how much is compressed between two looks at the interrupt.
const compressStep = 64 << 10

func (interrupted Interrupted) compress(request zlibRequest) (_ []byte, err error) {
	var output bytes.Buffer
	var writer io.WriteCloser
	switch request.Format {
	case "gzip":
		writer, err = gzip.NewWriterLevel(&output, request.Level)
	case "zlib":
		writer, err = zlib.NewWriterLevel(&output, request.Level)
	default:
		writer, err = flate.NewWriter(&output, request.Level)
	}
	if err != nil {
		return nil, err
	}
	for chunk := range slices.Chunk(request.Data, compressStep) {
		if interrupted() {
			return nil, errInterrupted
		}
		if _, err := writer.Write(chunk); err != nil {
			return nil, err
		}
	}
	err = writer.Close()
	return output.Bytes(), err
}

func decompress(request zlibRequest) ([]byte, error) {
	var reader io.Reader
	var err error
	switch input := bytes.NewReader(request.Data); request.Format {
	case "gzip":
		reader, err = gzip.NewReader(input)
	case "zlib":
		reader, err = zlib.NewReader(input)
	default:
		reader = flate.NewReader(input)
	}
	if err != nil {
		return nil, zlibError(err)
	}
	limit := min(request.Limit, maxOutput)
	output, err := io.ReadAll(io.LimitReader(reader, int64(limit)+1))
	if len(output) > limit {
		return nil, outputTooLarge(limit)
	}
	// Node ignores what follows a gzip file, unless it is another.
	if err != nil && !errors.Is(err, gzip.ErrHeader) {
		return nil, zlibError(err)
	}
	return output, nil
}

func zlibError(err error) error {
	code, errno, message := "Z_DATA_ERROR", -3, err.Error()
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		code, errno, message = "Z_BUF_ERROR", -5, "unexpected end of file"
	case errors.Is(err, gzip.ErrHeader), errors.Is(err, zlib.ErrHeader):
		message = "incorrect header check"
	case errors.Is(err, gzip.ErrChecksum), errors.Is(err, zlib.ErrChecksum):
		message = "incorrect data check"
	}
	return &bridge.Error{Code: code, Message: message, Fields: map[string]any{"errno": errno}}
}

type checksumRequest struct {
	Data  []byte
	Start uint32
}

func checksum(request checksumRequest) uint32 {
	return crc32.Update(request.Start, crc32.IEEETable, request.Data)
}
