package network

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"time"
)

// RoundTrip is for a request that the host makes on a plugin's behalf, such as to its model. h may be nil.
func (h *Hook) RoundTrip(sent *http.Request) (*http.Response, error) {
	if h == nil {
		return http.DefaultTransport.RoundTrip(sent)
	}
	if sent = sent.Clone(sent.Context()); sent.Body == nil {
		sent.Body = http.NoBody
	}
	client := &Client{hook: h, obstructed: func(string) {}}
	return hookedTransport{client: client, url: sent.URL.String(), respond: h.responder(), network: http.DefaultTransport}.RoundTrip(sent)
}

// A hookedTransport takes one request past the hook.
type hookedTransport struct {
	client  *Client
	url     string
	respond Responder
	network http.RoundTripper
}

func (t hookedTransport) RoundTrip(sent *http.Request) (*http.Response, error) {
	r := Request{Method: sent.Method, URL: t.url, Header: sent.Header.Clone()}
	if r.Header.Get("User-Agent") == "" {
		r.Header.Del("User-Agent")
	}
	if t.respond == nil {
		return t.observe(sent, &Record{Request: r})
	}
	var body keptBody
	if _, err := io.Copy(&body, sent.Body); err != nil {
		return nil, err
	}
	r.Body = body.bytes()
	answer, err := t.client.answer(t.respond, r)
	if err != nil {
		return nil, err
	}
	received := &http.Response{StatusCode: answer.Status, Status: fmt.Sprint(answer.Status, " ", http.StatusText(answer.Status)), Header: answer.Header, Body: http.NoBody}
	if len(answer.Body) > 0 {
		received.Body = io.NopCloser(bytes.NewReader(answer.Body))
	}
	return received, nil
}

func (t hookedTransport) observe(sent *http.Request, record *Record) (*http.Response, error) {
	hook, began := t.client.hook, time.Now()
	defer t.client.report(record)
	var body keptBody
	if hook.KeepsBodies {
		sent.Body = teed(sent.Body, &body)
	}
	received, err := t.network.RoundTrip(sent)
	if record.Took, record.Body = time.Since(began), body.bytes(); err != nil {
		record.Failure = nodeError(err).Error()
		return nil, err
	}
	record.Status, record.ResponseHeader, record.encoding = received.StatusCode, received.Header, received.Header.Get("Content-Encoding")
	if hook.KeepsBodies {
		received.Body = teed(received.Body, &record.received)
	}
	return received, nil
}

func teed(body io.ReadCloser, kept *keptBody) io.ReadCloser {
	if body == http.NoBody {
		return body
	}
	return struct {
		io.Reader
		io.Closer
	}{io.TeeReader(body, kept), body}
}
