package gateway

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

const busy = `export default (api) => {
	api.registerTool({ name: "a", parameters: { type: "object" }, execute: async (id, { n }) => { await new Promise(setImmediate); return n; } });
	api.on("before_tool_call", () => {});
	api.registerHttpRoute({ path: "/n", auth: "gateway", handler: (req, res) => void req.pipe(res) });
	api.registerGatewayMethod("p.n", ({ params, respond }) => void setImmediate(respond, true, params.n));
	api.registerService({ id: "s", start: () => void setInterval(() => {}, 1000) });
}`

func TestReloadsLoseNoRequest(t *testing.T) {
	const clients, callsEach, callsPerReload = 50, 200, 500
	s := serve(t, Options{}, busy)
	var calls atomic.Int64
	var working sync.WaitGroup
	for range clients {
		socket := s.connect()
		working.Go(func() {
			for range callsEach {
				switch n := calls.Add(1); n % 3 {
				case 0:
					expect(t, s.call(fmt.Sprintf(`{"tool": "a", "args": {"n": %d}}`, n)), fmt.Sprintf(`200 {"ok":true,"result":%d}`, n))
				case 1:
					expect(t, s.ask("POST", "/n", fmt.Sprint(n)), fmt.Sprint("200 ", n))
				default:
					expect(t, fmt.Sprint(socket.Call(t.Context(), "p.n", object{"n": n})["payload"]), fmt.Sprint(n))
				}
				if calls.Load()%callsPerReload == 0 {
					working.Go(func() { expect(t, fmt.Sprint(s.reload()), "<nil>") })
				}
			}
		})
	}
	working.Wait()
	expect(t, s.log.String(), "")
}

// residentMiB counts the engine's memory too, which is outside Go's heap.
func residentMiB(t *testing.T) int {
	debug.FreeOSMemory()
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		t.Skip("this needs Linux")
	}
	_, rest, _ := strings.Cut(string(status), "RssAnon:")
	var kib int
	_, err = fmt.Sscan(rest, &kib)
	must(t, err)
	return kib >> 10
}

func TestMemoryIsFlatOverReloads(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow on Node, and the race detector's own memory grows")
	}
	s := serve(t, Options{}, busy)
	reload := func(times int) (memory, goroutines int) {
		for n := range times {
			s.save(fmt.Sprint(busy, "//", times, n))
			must(t, s.reload())
			expect(t, s.ask("POST", "/n", "1")+s.call(`{"tool": "a", "args": {"n": 1}}`), `200 1200 {"ok":true,"result":1}`)
		}
		s.retiring.Wait()
		return residentMiB(t), runtime.NumGoroutine()
	}
	memory, goroutines := reload(50)
	laterMemory, laterGoroutines := reload(500)
	t.Logf("%d MiB and %d goroutines, and 500 reloads later %d and %d", memory, goroutines, laterMemory, laterGoroutines)
	if laterMemory > memory+10 || laterGoroutines > goroutines+10 {
		t.Fail()
	}
}
