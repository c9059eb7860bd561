package enginetest

import (
	"compress/gzip"
	"encoding/json"
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"testing"
)

// Servers starts what the probes of the network talk to, and returns the variables that tell them where it is.
func Servers(t *testing.T) map[string]string {
	t.Helper()
	plain, other, secure := httptest.NewServer(routes()), httptest.NewServer(routes()), httptest.NewUnstartedServer(routes())
	secure.Config.ErrorLog = log.New(io.Discard, "", 0)
	secure.StartTLS()
	for _, server := range []*httptest.Server{plain, other, secure} {
		t.Cleanup(server.Close)
	}
	closed := httptest.NewServer(nil)
	closed.Close()
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: secure.Certificate().Raw})
	return map[string]string{"SERVER": plain.URL, "OTHER": other.URL, "SECURE": secure.URL, "CERTIFICATE": string(certificate), "CLOSED": closed.URL}
}

func routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/echo", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		w.Header()["Set-Cookie"] = []string{"a=1", "b=2"}
		_ = json.NewEncoder(w).Encode(map[string]any{"method": r.Method, "target": r.RequestURI, "headers": r.Header, "body": string(body)})
	})
	mux.HandleFunc("/status/{code}", func(w http.ResponseWriter, r *http.Request) {
		code, _ := strconv.Atoi(r.PathValue("code"))
		w.Header().Set("Location", r.URL.Query().Get("to"))
		w.WriteHeader(code)
	})
	mux.HandleFunc("/gzip", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		packed := gzip.NewWriter(w)
		_, _ = io.WriteString(packed, "unpacked")
		_ = packed.Close()
	})
	mux.HandleFunc("/brotli", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Encoding", "br")
		_, _ = w.Write([]byte{6})
	})
	mux.HandleFunc("/large", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, 1<<20)) })
	mux.HandleFunc("/silent", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	// /endless sends one part and stays open, and /hung-up answers once its client has gone.
	var open sync.WaitGroup
	mux.HandleFunc("/endless", func(w http.ResponseWriter, r *http.Request) {
		open.Add(1)
		defer open.Done()
		_, _ = io.WriteString(w, "first")
		_ = http.NewResponseController(w).Flush()
		if !r.URL.Query().Has("cut") {
			<-r.Context().Done()
		}
		panic(http.ErrAbortHandler)
	})
	mux.HandleFunc("/hung-up", func(http.ResponseWriter, *http.Request) { open.Wait() })
	mux.HandleFunc("/drop", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	// The mux would redirect from a path that is not clean.
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Tell-Target") == "" {
			mux.ServeHTTP(w, r)
			return
		}
		_, _ = io.WriteString(w, r.RequestURI)
	})
}
