package system_test

import (
	"fmt"
	"io/fs"
	"maps"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"openclaw/internal/engine"
	"openclaw/internal/lab/enginetest"
)

const inOwnFolder = `import fs from "node:fs"; process.chdir(import.meta.dirname); const text = (path) => fs.readFileSync(path, "utf8");`

func snapshot(t *testing.T, root string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
		if err == nil && info.IsDir() {
			files[path] = ""
		} else if err == nil {
			content, _ := os.ReadFile(path)
			files[path] = fmt.Sprint(info.Mode(), info.ModTime(), string(content))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestChangesAreSeenAndReportedAndLeaveTheDiskAlone(t *testing.T) {
	for _, c := range []struct{ source, want, path string }{
		{`(fs.writeFileSync("d/new", "x"), fs.readdirSync("d").join())`, `"new,old"`, "d/new"},
		{`(fs.writeFileSync("d/old", "x"), text("d/old"))`, `"x"`, "d/old"},
		{`(fs.appendFileSync("d/old", "!"), text("d/old"))`, `"disk!"`, "d/old"},
		{`(fs.writeSync(fs.openSync("d/old", "r+"), "r"), text("d/old"))`, `"risk"`, "d/old"},
		{`(fs.truncateSync("d/old", 2), text("d/old"))`, `"di"`, "d/old"},
		{`(fs.mkdirSync("a/b", { recursive: true }), fs.existsSync("a/b"))`, `true`, "a/b"},
		{`fs.existsSync(fs.mkdtempSync("t-"))`, `true`, "t-XXXXXX"},
		{`(fs.renameSync("d", "e"), text("e/old") + fs.existsSync("d/old"))`, `"diskfalse"`, "d"},
		{`(fs.rmSync("d", { recursive: true }), fs.readdirSync(".").join())`, `"index.mjs"`, "d"},
		{`(fs.unlinkSync("d/old"), fs.readdirSync("d").length)`, `0`, "d/old"},
		{`(fs.cpSync("d", "e", { recursive: true }), text("e/old"))`, `"disk"`, "e"},
		{`(fs.symlinkSync("d", "e"), text("e/old"))`, `"disk"`, "e"},
		{`(fs.linkSync("d/old", "e"), text("e"))`, `"disk"`, "e"},
		{`(fs.chmodSync("d/old", 0o400), fs.statSync("d/old").mode & 0o777)`, `256`, "d/old"},
		{`(fs.futimesSync(fs.openSync("d/old"), 1, 2), fs.statSync("d/old").mtimeMs)`, `2000`, "d/old"},
		{`fs.promises.writeFile("e", "x").then(() => text("e"))`, `"x"`, "e"},
		{`new Promise((done) => fs.createWriteStream("e").end("x", () => done(text("e"))))`, `"x"`, "e"},
	} {
		t.Run(c.source, func(t *testing.T) {
			root := enginetest.Folder(t, map[string]string{"d/old": "disk", "index.mjs": inOwnFolder + "export default " + c.source})
			before := snapshot(t, root)
			got := enginetest.Run(t, engine.Options{Root: root}, "index.mjs")
			wantValue(t, got, c.want)
			wantWarning(t, got, "write-while-loading", filepath.Join(root, c.path)+" ")
			if !maps.Equal(before, snapshot(t, root)) {
				t.Error("the disk changed")
			}
		})
	}
}

func TestWritesAreBounded(t *testing.T) {
	for _, source := range []string{
		`fs.ftruncateSync(fs.openSync("a", "w"), 2 ** 40)`,
		`fs.writeSync(fs.openSync("a", "w"), "x", 2 ** 40)`,
		`for (let i = 0; ; i++) fs.ftruncateSync(fs.openSync("a" + i, "w"), 2 ** 24)`,
		`fs.ftruncateSync(fs.openSync("a", "w"), 2 ** 26 - 2 ** 14); for (let i = 0; ; i++) fs.mkdirSync("d" + i)`,
	} {
		wantFailure(t, run(t, inOwnFolder+source), "write-limit", "64 MiB")
	}
}

func TestReadsAreBounded(t *testing.T) {
	root := enginetest.Folder(t, map[string]string{"large": "", "index.mjs": inOwnFolder + `text("large")`})
	if err := os.Truncate(filepath.Join(root, "large"), 65<<20); err != nil {
		t.Fatal(err)
	}
	wantFailure(t, enginetest.Run(t, engine.Options{Root: root}, "index.mjs"), "read-limit", "64 MiB")
	wantFailure(t, run(t, inOwnFolder+`for (;;) fs.openSync("index.mjs")`), "plugin-threw", "EMFILE")
}

func TestWhatIsLookedAtIsObserved(t *testing.T) {
	root := enginetest.Folder(t, map[string]string{
		"read": "", "listed/a": "", "statted": "",
		"index.mjs": inOwnFolder + `text("read"); fs.readdirSync("listed"); fs.statSync("./statted"); fs.existsSync("missing/deep")`,
	})
	seen := make(chan string, 1000)
	wantValue(t, enginetest.Run(t, engine.Options{Root: root, Observe: func(path string) { seen <- path }}, "index.mjs"), "{}")
	close(seen)
	var observed []string
	for path := range seen {
		observed = append(observed, path)
	}
	for _, name := range []string{"read", "listed", "statted", "missing/deep"} {
		if !slices.Contains(observed, filepath.Join(root, name)) {
			t.Errorf("%s was not observed", name)
		}
	}
}

func TestSocketsAreReportedWithoutSecrets(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	host, port, _ := net.SplitHostPort(listener.Addr().String())
	prelude := fmt.Sprintf(`const get = process.getBuiltinModule, host = %q, port = %s, rest = "://me:secret@%s/secret?key=secret";`, host, port, listener.Addr())
	for source, target := range map[string]string{
		`fetch("http" + rest).then(() => { throw 1 })`:                       "http://ADDRESS ",
		`new WebSocket("ws" + rest)`:                                         "ws://ADDRESS ",
		`get("http").get(new URL("http" + rest)).on("error", Error)`:         "http://ADDRESS ",
		`get("https").request({ host, port, auth: "secret" }).end("secret")`: "https://ADDRESS ",
		`get("http2").connect("https" + rest).request({}).end()`:             "https://ADDRESS ",
		`get("net").connect(port, host).setNoDelay().write("x")`:             "ADDRESS ",
		`get("tls").connect({ host, port })`:                                 "ADDRESS ",
		`get("dgram").createSocket("udp4").send("x", 0, 1, port, host)`:      "ADDRESS ",
		`get("http").createServer(() => {}).listen(port, host).unref()`:      "listen on ADDRESS ",
		`get("dns").promises.lookup("localhost")`:                            "look up localhost ",
	} {
		t.Run(source, func(t *testing.T) {
			got := run(t, prelude+source+"; export default 1")
			wantValue(t, got, "1")
			wantWarning(t, got, "network-while-loading", strings.ReplaceAll(target, "ADDRESS", listener.Addr().String()))
			if strings.Contains(got.Warnings[0].Message, "secret") {
				t.Error(got.Warnings[0].Message)
			}
		})
	}
	if got := run(t, prelude+`get("http").createServer(); new (get("https").Agent)(); new (get("net").Socket)()`); got.Failure != nil || len(got.Warnings) > 0 {
		t.Errorf("creating a server, an agent and a socket gave %v and %v", got.Failure, got.Warnings)
	}
	_ = listener.(*net.TCPListener).SetDeadline(time.Now().Add(20 * time.Millisecond))
	if _, err := listener.Accept(); err == nil {
		t.Error("something connected")
	}
}

func TestProcessesAreReportedWithoutArguments(t *testing.T) {
	const prelude = `import cp from "node:child_process"; import { Worker } from "node:worker_threads"; import { promisify } from "node:util";`
	for source, target := range map[string]string{
		`cp.spawn("echo", ["secret"]).stdout.on("data", Error)`: "run echo while",
		`cp.spawn("echo secret", { shell: true })`:              "run echo while",
		`promisify(cp.exec)("KEY='a secret' echo secret")`:      "run echo while",
		`try { cp.execFileSync("echo", ["secret"]) } catch {}`:  "run echo while",
		`new Worker("./job.js").unref()`:                        "./job.js while",
	} {
		t.Run(source, func(t *testing.T) {
			got := run(t, prelude+source+"; export default 1")
			wantValue(t, got, "1")
			wantWarning(t, got, "process-while-loading", target)
		})
	}
	wantFailure(t, run(t, prelude+`cp.execSync("echo secret")`), "process-while-loading", "run echo while")
}
