package network

import (
	"net/http"
	"testing"
	"time"
)

func TestLogHidesCredentials(t *testing.T) {
	record := &Record{Status: http.StatusOK, Took: 12 * time.Millisecond, Request: Request{
		Method: http.MethodPost, URL: "https://me:hunter2@api.example/t0k3n-in-path-1/v1?q=Oslo&key=abc&api_key=def&X-Amz-Signature=123", Body: []byte("private"),
		Header: http.Header{"Authorization": {"Bearer t0k3n-in-path-1"}, "Accept": {"text/plain"}, "X-Shop-Key": {"k"}, "Cookie": {"a=b"}},
	}}
	const want = `[http] POST https://[redacted]@api.example/[redacted]/v1?q=Oslo&key=[redacted]&api_key=[redacted]&X-Amz-Signature=[redacted] → 200 (12ms)
  accept: text/plain
  authorization: Bearer [redacted]
  cookie: [redacted]
  x-shop-key: [redacted]
`
	if got := record.logText(); got != want {
		t.Errorf("got\n%s", got)
	}
}
