package network_test

import (
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"openclaw/internal/engine"
	"openclaw/internal/engine/network"
	"openclaw/internal/lab/enginetest"
)

const clients = `import http from "node:http";
	import https from "node:https";
	import { lookup } from "node:dns/promises";
	const { SERVER } = process.env;
	const viaFetch = (url, body) => fetch(url, { method: "POST", body, headers: { "X-Client": "a" } }).then(async (r) => r.status + " " + await r.text(), (e) => e.cause.code);
	const viaHTTP = (url, body) => new Promise((resolve) => {
		const request = (url.startsWith("https") ? https : http).request(url, { method: "POST", headers: { "X-Client": "b" } }, async (response) => {
			let text = "";
			for await (const chunk of response) text += chunk;
			resolve(response.statusCode + " " + text);
		}).on("error", (error) => resolve(error.code));
		request.write(body);
		request.end("!");
	});
`

// hooked runs steps beside a server of its own, and returns their results, what the hook was told and the server's hits.
// mocks is given the number of requests that have been reported.
func hooked(t *testing.T, steps string, mocks func(reported int) bool) (results, reports string, hits int) {
	var served atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		served.Add(1)
		body, _ := io.ReadAll(r.Body)
		if r.URL.Path != "/gzip" {
			fmt.Fprintf(w, "real %s", body)
			return
		}
		w.Header().Set("Content-Encoding", "gzip")
		packed := gzip.NewWriter(w)
		fmt.Fprint(packed, "packed")
		_ = packed.Close()
	}))
	defer server.Close()
	var mutex sync.Mutex
	var records []*network.Record
	hook := &network.Hook{KeepsBodies: true, Report: func(r *network.Record) { mutex.Lock(); defer mutex.Unlock(); records = append(records, r) }}
	hook.Mocks = func() network.Responder {
		mutex.Lock()
		defer mutex.Unlock()
		if !mocks(len(records)) {
			return nil
		}
		return func(r *network.Request) *network.Response {
			if strings.HasSuffix(r.URL, "/none") {
				return nil
			}
			return &network.Response{Status: http.StatusCreated, Body: append([]byte("mock "), r.Body...)}
		}
	}
	root := enginetest.Folder(t, map[string]string{"index.mjs": clients + "export default (async () => [" + steps + "])();"})
	got := enginetest.Run(t, engine.Options{Engine: enginetest.Engine(), Root: root, Live: &engine.LiveOptions{}, HTTP: hook, Env: map[string]string{"SERVER": server.URL}}, "index.mjs")
	if got.Failure != nil || hook.Pending() != 0 {
		t.Fatalf("%v, with %d pending: %s", got.Failure, hook.Pending(), got.Console)
	}
	for _, r := range records {
		body, _ := r.ResponseBody()
		reports += fmt.Sprintf("%s %s %s %s: %d %s %v\n", r.Method, strings.TrimPrefix(r.URL, server.URL), r.Header.Get("X-Client"), r.Body, r.Status, body, r.Mocked)
	}
	return strings.Join(got.Value.Strings(), ", "), reports, int(served.Load())
}

func TestMocksAnswerInPlaceOfTheNetwork(t *testing.T) {
	results, reports, hits := hooked(t, `await viaFetch("https://api.test/a?q=1", "é"), await viaHTTP("https://api.test:443/b", "2"), await viaHTTP(SERVER + "/c", "3"),
		await viaFetch(SERVER + "/none", "4"), await viaHTTP(SERVER + "/none", "5"), "IPv" + (await lookup("api.test")).family`, func(int) bool { return true })
	if results != "201 mock é, 201 mock 2!, 201 mock 3!, ENETUNREACH, ENETUNREACH, IPv4" || hits != 0 {
		t.Errorf("got %s, with %d hits", results, hits)
	}
	if want := "POST https://api.test/a?q=1 a é: 201 mock é true\nPOST https://api.test/b b 2!: 201 mock 2! true\nPOST /c b 3!: 201 mock 3! true\n" +
		"POST /none a 4: 0  true\nPOST /none b 5!: 0  true\n"; reports != want {
		t.Errorf("reported:\n%s", reports)
	}
}

func TestRealRequestsAreReportedAndLeaveNoWayPastTheMocks(t *testing.T) {
	results, reports, hits := hooked(t, `await viaFetch(SERVER + "/gzip", "1"), await viaHTTP(SERVER + "/b", "2"), await new Promise((r) => setTimeout(r, 20, "later")),
		await viaFetch(SERVER + "/c", "3"), await viaHTTP(SERVER + "/d", "4")`, func(reported int) bool { return reported >= 2 })
	if results != "200 packed, 200 real 2!, later, 201 mock 3, 201 mock 4!" || hits != 2 {
		t.Errorf("got %s, with %d hits", results, hits)
	}
	if want := "POST /gzip a 1: 200 packed false\nPOST /b b 2!: 200 real 2! false\nPOST /c a 3: 201 mock 3 true\nPOST /d b 4!: 201 mock 4! true\n"; reports != want {
		t.Errorf("reported:\n%s", reports)
	}
}
