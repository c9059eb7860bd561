package network

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/encoding/charmap"
)

const (
	chunkSize = 32 << 10
	// unreadTime is how long a response keeps its connection while the plugin reads none of it.
	unreadTime = 5 * time.Minute
)

type request struct {
	// ID is chosen by the host script.
	ID          int
	Method, URL string
	// Target is the path and query of the request line, which the URL leaves out.
	Target  string
	Headers [][2]string
	Body    []byte
	// Streams says that the body follows in chunks.
	Streams bool
	// Decodes undoes the response's content encoding.
	Decodes bool
	Route   route
}

type response struct {
	Status     int         `json:"status"`
	StatusText string      `json:"statusText"`
	Headers    [][2]string `json:"headers"`
	Empty      bool        `json:"empty"`
}

type exchange struct {
	request   *http.Request
	transport http.RoundTripper
	decodes   bool
	upload    *io.PipeWriter
	body      func() (io.Reader, error)
	unread    *time.Timer
	end       context.CancelFunc
	isMocked  bool
	// reported takes the request out of those that the hook waits for.
	reported func()
}

func (c *Client) open(r request) (any, error) {
	transport, err := c.pools.transport(r.Route)
	if err != nil {
		return nil, err
	}
	ctx, end := context.WithCancel(c.lifetime)
	e := &exchange{transport: transport, decodes: r.Decodes, end: end, reported: func() {}}
	if e.request, err = r.build(ctx, transport); err != nil {
		end()
		return nil, err
	}
	if r.Streams {
		e.request.Body, e.upload = io.Pipe()
		e.request.GetBody = nil
		e.request.ContentLength, _ = strconv.ParseInt(e.request.Header.Get("Content-Length"), 10, 64)
		context.AfterFunc(ctx, func() { _ = e.upload.CloseWithError(ctx.Err()) })
	}
	if c.hook != nil {
		hooked := hookedTransport{client: c, url: r.address(), respond: c.hook.responder(), network: transport}
		c.hook.pending.Add(1)
		e.transport, e.isMocked, e.reported = hooked, hooked.respond != nil, sync.OnceFunc(func() { c.hook.pending.Add(-1) })
		context.AfterFunc(ctx, e.reported)
	}
	c.exchanges.Store(r.ID, e)
	context.AfterFunc(ctx, func() { c.exchanges.Delete(r.ID) })
	return nil, nil
}

// address is the whole URL. A proxy is given that as the target.
func (r request) address() string {
	if strings.HasPrefix(r.Target, "http://") || strings.HasPrefix(r.Target, "https://") {
		return r.Target
	}
	return r.URL + r.Target
}

func (r request) build(ctx context.Context, transport *http.Transport) (*http.Request, error) {
	built, err := http.NewRequestWithContext(ctx, r.Method, r.URL, bytes.NewReader(r.Body))
	if err != nil {
		return nil, err
	}
	for _, field := range r.Headers {
		value, err := charmap.ISO8859_1.NewEncoder().String(field[1])
		if err != nil {
			return nil, err
		}
		built.Header.Add(field[0], value)
	}
	// An empty value keeps net/http from adding its own.
	built.Header.Set("User-Agent", built.Header.Get("User-Agent"))
	built.Host = built.Header.Get("Host")
	return built, setTarget(built, r.Target, transport)
}

// setTarget keeps net/http from escaping or unescaping any of the request line.
func setTarget(built *http.Request, target string, transport *http.Transport) error {
	if transport.Proxy != nil && built.URL.Scheme == "http" && strings.HasPrefix(target, "/") {
		if proxy, _ := transport.Proxy(built); proxy != nil && strings.HasPrefix(proxy.Scheme, "http") {
			built.URL.Opaque = "//" + built.URL.Host + target
			return nil
		}
	}
	if !strings.HasPrefix(target, "//") {
		built.URL.Opaque = target
		return nil
	}
	// An opaque target of this form would be taken for a host.
	parsed, err := url.ParseRequestURI(target)
	if err != nil || parsed.RequestURI() != target {
		return errors.New("a path that starts with // and has unescaped characters needs --engine node")
	}
	built.URL.Path, built.URL.RawPath, built.URL.RawQuery, built.URL.ForceQuery = parsed.Path, parsed.RawPath, parsed.RawQuery, parsed.ForceQuery
	return nil
}

func (e *exchange) write(c chunk) (any, error) {
	if c.Last {
		return nil, e.upload.Close()
	}
	return e.upload.Write(c.Bytes)
}

func (e *exchange) send() (response, error) {
	received, err := e.transport.RoundTrip(e.request)
	if err != nil {
		e.end()
		return response{}, err
	}
	e.unread = time.AfterFunc(unreadTime, e.end)
	context.AfterFunc(e.request.Context(), func() {
		e.unread.Stop()
		_ = received.Body.Close()
	})
	// A decoder reads as it is made, and the head must not wait for the body.
	e.body = sync.OnceValues(func() (io.Reader, error) { return e.decoded(received) })
	_, text, _ := strings.Cut(received.Status, " ")
	head := response{Status: received.StatusCode, StatusText: text, Headers: fieldsOf(received), Empty: received.Body == http.NoBody}
	if head.Empty {
		e.end()
	}
	return head, nil
}

func fieldsOf(received *http.Response) [][2]string {
	fields := [][2]string{}
	for _, name := range slices.Sorted(maps.Keys(received.Header)) {
		for _, value := range received.Header[name] {
			value, _ = charmap.ISO8859_1.NewDecoder().String(value)
			fields = append(fields, [2]string{name, value})
		}
	}
	for _, coding := range received.TransferEncoding {
		fields = append(fields, [2]string{"Transfer-Encoding", coding})
	}
	return fields
}

func (e *exchange) decoded(received *http.Response) (io.Reader, error) {
	if e.decodes {
		return decoder(received.Header.Get("Content-Encoding"), received.Body)
	}
	return received.Body, nil
}

func decoder(encoding string, body io.Reader) (io.Reader, error) {
	switch strings.ToLower(encoding) {
	case "gzip", "x-gzip":
		return gzip.NewReader(body)
	case "deflate":
		return zlib.NewReader(body)
	case "br", "zstd":
		return nil, fmt.Errorf("the response is compressed with %s, which needs --engine node", encoding)
	}
	return body, nil
}

func (e *exchange) read(chunk) (any, error) {
	e.unread.Stop()
	data, count := make([]byte, chunkSize), 0
	body, err := e.body()
	for count == 0 && err == nil {
		count, err = body.Read(data)
	}
	isLast := errors.Is(err, io.EOF)
	if isLast || count == 0 {
		e.end()
	} else {
		e.unread.Reset(unreadTime)
	}
	if !isLast && count == 0 {
		return nil, err
	}
	return chunk{Bytes: data[:count], Last: isLast}, nil
}
