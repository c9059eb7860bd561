package gateway

import (
	"errors"
	"io"
	"maps"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"openclaw/internal/engine"
	"openclaw/internal/jsonedit"
)

// pieceBytes is how much of a body goes to a plugin at a time. A body that is known to fit travels with the request.
const pieceBytes = 64 << 10

// requestData describes the request to the host script.
func (x *exchange) requestData() (object, error) {
	data := describe(x.request, x.request.Body)
	if length := x.request.ContentLength; length < 0 || length > pieceBytes {
		// A handler may answer while it is still reading.
		_ = http.NewResponseController(x.writer).EnableFullDuplex()
		return data, nil
	}
	body, err := io.ReadAll(x.request.Body)
	data["body"] = body
	return data, err
}

func describe(r *http.Request, body io.Reader) object {
	headers := []string{"Host", r.Host}
	for _, name := range slices.Sorted(maps.Keys(r.Header)) {
		for _, value := range r.Header[name] {
			headers = append(headers, name, value)
		}
	}
	for _, encoding := range r.TransferEncoding {
		headers = append(headers, "Transfer-Encoding", encoding)
	}
	address, port, _ := net.SplitHostPort(r.RemoteAddr)
	portNumber, _ := strconv.Atoi(port)
	return object{
		"method": r.Method, "url": r.RequestURI, "httpVersion": strings.TrimPrefix(r.Proto, "HTTP/"), "rawHeaders": headers,
		"socket": object{"remoteAddress": address, "remotePort": portNumber, "remoteFamily": "IPv4", "localAddress": address},
		"read":   engine.Callback{Async: true, Run: func([]*jsonedit.Value) (any, error) { return readPiece(body), nil }},
	}
}

// readPiece gives no bytes at the end, and undefined if the client has gone.
func readPiece(body io.Reader) any {
	piece := make([]byte, pieceBytes)
	count, err := io.ReadAtLeast(body, piece, 1)
	if err != nil && !errors.Is(err, io.EOF) {
		return engine.Undefined{}
	}
	return piece[:count]
}
