package network

import (
	"net/http"
	"time"

	"openclaw/internal/engine/bridge"
)

// A nodeRequest is one that Node's own clients make, as the host script's guards describe it.
type nodeRequest struct {
	ID                       int
	Method, URL              string
	Headers, ResponseHeaders [][2]string
	Body                     []byte
	Status                   int
	Failure                  string
	Milliseconds             float64
}

func (r nodeRequest) request() Request {
	return Request{Method: r.Method, URL: r.URL, Header: headerOf(r.Headers), Body: r.Body}
}

func headerOf(fields [][2]string) http.Header {
	header := http.Header{}
	for _, field := range fields {
		header.Add(field[0], field[1])
	}
	return header
}

// nodeHandlers serve guard/mocks.ts and guard/requests.ts.
func (c *Client) nodeHandlers() bridge.Handlers {
	return bridge.Handlers{
		"hook.isMocking": func([]byte) (any, error) { return c.hook.responder() != nil, nil },
		"hook.lookup":    bridge.Handle(func(hostname string) ([]string, error) { return mockLookup(hostname), nil }),
		"hook.answer":    bridge.Handle(func(r nodeRequest) (*Response, error) { return c.answer(c.hook.responder(), r.request()) }),
		"hook.pending":   bridge.Handle(func(change int64) (any, error) { c.hook.pending.Add(change); return nil, nil }),
		"hook.report":    bridge.Handle(c.reportFromNode),
		"hook.received": bridge.Handle(func(last chunk) (any, error) {
			if record, isKept := c.receiving.LoadAndDelete(last.ID); isKept {
				_, _ = record.(*Record).received.Write(last.Bytes)
			}
			return nil, nil
		}),
	}
}

func (c *Client) reportFromNode(r nodeRequest) (any, error) {
	record := &Record{
		Request: r.request(), Status: r.Status, Failure: r.Failure, ResponseHeader: headerOf(r.ResponseHeaders),
		Took: time.Duration(r.Milliseconds * float64(time.Millisecond)),
	}
	if c.hook.KeepsBodies && r.Status != 0 {
		c.receiving.Store(r.ID, record)
	}
	c.report(record)
	return nil, nil
}
