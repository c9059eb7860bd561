package gateway

import (
	"errors"
	"strings"
	"testing"
	"time"
)

func versioned(version string) string {
	return strings.ReplaceAll(`export default (api) => {
		api.registerTool({ name: "a", parameters: { type: "object" }, execute: async () => { await null; return VERSION; } });
		for (const id of ["x", "y"]) api.registerService({ id, start: (ctx) => ctx.logger.info("start " + id + VERSION), stop: () => console.log("stop " + id + VERSION) });
		api.registerGatewayDiscoveryService({ id: "d", advertise: (ctx) => (console.log("advertise", ctx.gatewayPort > 0), { stop: () => console.log("withdraw") }) });
		for (const hook of ["gateway_start", "gateway_stop", "cron_reconciled"]) api.on(hook, () => console.log(hook, VERSION));
	}`, "VERSION", version)
}

func TestAReloadStopsTheOldPluginBeforeItStartsTheNew(t *testing.T) {
	s := serve(t, Options{}, versioned("1"))
	expect(t, s.call(`{"tool": "a"}`), `200 {"ok":true,"result":1}`)
	s.save(versioned("2"))
	must(t, s.reload())
	expect(t, s.call(`{"tool": "a"}`), `200 {"ok":true,"result":2}`)
	s.Close()
	expect(t, strings.ReplaceAll(s.log.String(), "\n", ", "), "start x1, start y1, advertise true, gateway_start 1, cron_reconciled 1, "+
		"gateway_stop 1, withdraw, stop y1, stop x1, start x2, start y2, advertise true, gateway_start 2, gateway_stop 2, withdraw, stop y2, stop x2, ")
}

func TestABrokenVersionLeavesTheLastOneServing(t *testing.T) {
	s := serve(t, Options{}, versioned("1"))
	s.save("export default (")
	if err := s.reload(); !errors.Is(err, ErrNotLoaded) {
		t.Errorf("got %v", err)
	}
	expect(t, s.call(`{"tool": "a"}`), `200 {"ok":true,"result":1}`)
}

const spinning = `export default (api) => {
	api.registerTool({ name: "a", parameters: { type: "object" }, execute: async () => 1 });
	api.registerTool({ name: "b", parameters: { type: "object" }, execute: async () => { console.log("spinning"); for (;;) await null; } });
}`

func TestTheServerGoesOnAfterARunaway(t *testing.T) {
	s := serveWithin(t, 2*time.Second, Options{}, spinning)
	if got := s.call(`{"tool": "b"}`); !strings.Contains(got, `"ok":false`) {
		t.Errorf("got %s", got)
	}
	s.awaitLog("time limit")
	expect(t, s.call(`{"tool": "a"}`), `200 {"ok":true,"result":1}`)
}

func TestClosingCutsOffARunaway(t *testing.T) {
	s := serveWithin(t, time.Hour, Options{}, spinning)
	answer := make(chan string)
	go func() { answer <- s.call(`{"tool": "b"}`) }()
	s.awaitLog("spinning")
	s.Close()
	if got := <-answer; strings.Contains(got, `"ok":true`) {
		t.Errorf("got %s", got)
	}
}
