package system_test

import (
	"runtime"
	"testing"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/lab/enginetest"
)

func TestFileErrorsHaveNodesCodesForThisSystem(t *testing.T) {
	// Each call has Node's code on Linux, then that on Windows.
	calls := map[string][2]string{
		`readFileSync(at("absent/deeper/a.json"))`:          {"ENOENT", "ENOENT"},
		`mkdirSync(at("absent/deeper"))`:                    {"ENOENT", "ENOENT"},
		`mkdirSync(at("new/deeper"), { recursive: true })`:  {"none", "none"},
		`rmSync(at("absent/deeper"), { force: true })`:      {"none", "none"},
		`readFileSync(at("file/below"))`:                    {"ENOTDIR", "ENOENT"},
		`readFileSync(at("full"))`:                          {"EISDIR", "EISDIR"},
		`writeFileSync(at("file"), "", { flag: "wx" })`:     {"EEXIST", "EEXIST"},
		`mkdirSync(at("full"))`:                             {"EEXIST", "EEXIST"},
		`readdirSync(at("file"))`:                           {"ENOTDIR", "ENOTDIR"},
		`readdirSync(at("absent/deeper"))`:                  {"ENOENT", "ENOENT"},
		`rmdirSync(at("full"))`:                             {"ENOTEMPTY", "ENOTEMPTY"},
		`rmdirSync(at("file"))`:                             {"ENOTDIR", "ENOENT"},
		`unlinkSync(at("full"))`:                            {"EISDIR", "EPERM"},
		`readlinkSync(at("file"))`:                          {"EINVAL", "EINVAL"},
		`renameSync(at("file"), at("absent/deeper/other"))`: {"ENOENT", "ENOENT"},
	}
	if runtime.GOOS == "darwin" {
		delete(calls, `unlinkSync(at("full"))`)
	}
	source := `import fs from "node:fs"; import os from "node:os"; import path from "node:path";
		const dir = fs.mkdtempSync(path.join(os.tmpdir(), "codes")), at = (name) => path.join(dir, name), codes = {};
		fs.mkdirSync(at("full")); fs.writeFileSync(at("full/a"), ""); fs.writeFileSync(at("file"), "");
		const note = (name, call) => { try { call(); codes[name] = "none" } catch (error) { codes[name] = error.code } };`
	for call := range calls {
		source += "note(`" + call + "`, () => fs." + call + ");"
	}
	for name, live := range map[string]*engine.LiveOptions{"loading": nil, "running": {Report: func(*diag.Diagnostic) {}}} {
		root := enginetest.Folder(t, map[string]string{"index.mjs": source + "export default codes"})
		got := enginetest.Run(t, engine.Options{Root: root, Live: live, Env: map[string]string{"TMPDIR": root, "TEMP": root}}, "index.mjs")
		if got.Failure != nil {
			t.Fatal(got.Failure)
		}
		for call, codes := range calls {
			want := codes[0]
			if runtime.GOOS == "windows" {
				want = codes[1]
			}
			if code := got.Value.Get(call).Text(); code != want {
				t.Errorf("while %s, %s gives %s, want %s", name, call, code, want)
			}
		}
	}
}
