package network

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"openclaw/internal/engine/bridge"
)

// MaxKeptBody bounds each body that a Hook keeps.
const MaxKeptBody = 16 << 20

// mockAddress is what a name resolves to while requests are mocked. Guards against request forgery refuse the
// addresses that are reserved for examples.
const mockAddress = "93.184.216.34"

// A Hook sees the HTTP requests of running plugins on either engine, and may answer them. Its functions may be nil.
// They are called from any goroutine, and must not call a session.
type Hook struct {
	// Mocks returns what answers requests at this moment, or nil to let them reach the network.
	Mocks func() Responder
	// Report gets each request once its response has begun, or it has failed.
	Report func(*Record)
	// KeepsBodies gives a Record its bodies. A Responder always gets the request's.
	KeepsBodies bool

	pending atomic.Int64
}

// A Responder answers in place of the network. If it returns nil, the request fails.
type Responder func(*Request) *Response

// A Request is one hop: each redirect makes another. Any part of it may hold a secret.
type Request struct {
	Method, URL string
	Header      http.Header
	Body        []byte
}

// A Response is a mock's answer.
type Response struct {
	Status int         `json:"status"`
	Header http.Header `json:"header"`
	Body   []byte      `json:"body"`
}

// A Record is a request and what became of it.
type Record struct {
	Request
	// Status is 0 if there was no response. Failure then says why.
	Status         int
	Failure        string
	ResponseHeader http.Header
	// Took is the time until the response began.
	Took   time.Duration
	Mocked bool

	received keptBody
	// encoding is that of received.
	encoding string
}

// ResponseBody returns what the plugin has received so far, decompressed.
func (r *Record) ResponseBody() ([]byte, error) {
	data := r.received.bytes()
	if len(data) > 0 {
		reader, err := decoder(r.encoding, bytes.NewReader(data))
		if err != nil {
			return nil, err
		}
		// A stream that was left early has no proper end.
		data, _ = io.ReadAll(io.LimitReader(reader, MaxKeptBody+1))
	}
	if len(data) > MaxKeptBody {
		return nil, fmt.Errorf("the response is larger than %d MiB", MaxKeptBody>>20)
	}
	return data, nil
}

// A keptBody holds up to one byte more than MaxKeptBody.
type keptBody struct {
	mutex sync.Mutex
	data  []byte
}

func (k *keptBody) Write(data []byte) (int, error) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	k.data = append(k.data, data[:min(len(data), MaxKeptBody+1-len(k.data))]...)
	return len(data), nil
}

func (k *keptBody) bytes() []byte {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	return k.data
}

// Pending counts the requests that have begun and are not yet reported.
func (h *Hook) Pending() int { return int(h.pending.Load()) }

func (h *Hook) responder() Responder {
	if h == nil || h.Mocks == nil {
		return nil
	}
	return h.Mocks()
}

func (c *Client) report(record *Record) {
	record.URL = withoutDefaultPort(record.URL)
	if c.Log != nil {
		_, _ = io.WriteString(c.Log, record.logText())
	}
	if c.hook.Report != nil {
		c.hook.Report(record)
	}
}

// answer asks the mocks, and reports the request.
func (c *Client) answer(respond Responder, r Request) (*Response, error) {
	began := time.Now()
	r.URL = withoutDefaultPort(r.URL)
	record := &Record{Request: r, Mocked: true}
	defer c.report(record)
	var mocked *Response
	if respond != nil {
		mocked = respond(&r)
	}
	if record.Took = time.Since(began); mocked == nil {
		// The rest of the URL may hold a secret.
		record.Failure = "no mock answers a request to " + hostOf(r.URL)
		c.obstructed(record.Failure)
		return nil, &bridge.Error{Code: "ENETUNREACH", Message: "ENETUNREACH: " + record.Failure}
	}
	answer := &Response{Status: mocked.Status, Header: http.Header{}}
	maps.Copy(answer.Header, mocked.Header)
	if answer.Status != http.StatusNoContent && answer.Status != http.StatusNotModified && r.Method != http.MethodHead {
		answer.Body = mocked.Body
		answer.Header.Set("Content-Length", strconv.Itoa(len(answer.Body)))
	}
	record.Status, record.ResponseHeader, record.received.data = answer.Status, answer.Header, answer.Body
	return answer, nil
}

func hostOf(address string) string {
	if parsed, err := url.Parse(address); err == nil {
		return parsed.Host
	}
	return "a malformed URL"
}

func withoutDefaultPort(address string) string {
	scheme, rest, _ := strings.Cut(address, "://")
	host, path, hasPath := strings.Cut(rest, "/")
	if port := map[string]string{"http": ":80", "https": ":443"}[scheme]; hasPath && port != "" {
		return scheme + "://" + strings.TrimSuffix(host, port) + "/" + path
	}
	return address
}

// mockLookup resolves a name without the network.
func mockLookup(hostname string) []string {
	if _, err := netip.ParseAddr(hostname); err == nil {
		return []string{hostname}
	}
	if hostname == "" || strings.EqualFold(hostname, "localhost") {
		return []string{"127.0.0.1"}
	}
	return []string{mockAddress}
}
