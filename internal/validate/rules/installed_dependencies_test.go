package rules_test

import "testing"

func TestDependenciesThatCannotBeInstalled(t *testing.T) {
	expectFindings(t, "local-dependency", map[string]filesCase{
		"published":          {publish: true, pkg: `"dependencies": {"a": "npm:b@1", "b": "~1.2", "c": "me/repo", "d": "https://example.test/d.tgz"}, "devDependencies": {"e": "file:../e"}`},
		"only with the flag": {pkg: `"dependencies": {"a": "file:../a"}`},
		"a workspace":        {publish: true, pkg: `"dependencies": {"a": "workspace:*"}`, want: []string{"warning local-dependency"}},
		"a folder outside":   {publish: true, pkg: `"dependencies": {"a": "file:../a"}`, want: []string{"error local-dependency"}},
		"a bare path":        {publish: true, pkg: `"optionalDependencies": {"a": "../a"}`, want: []string{"error local-dependency"}},
		"a link":             {publish: true, pkg: `"dependencies": {"a": "link:./a"}`, want: []string{"error local-dependency"}},
		"bundled":            {publish: true, pkg: `"dependencies": {"a": "file:../a"}, "bundleDependencies": ["a"]`, want: []string{"warning local-dependency"}},
		"in the package": {
			publish: true, pkg: `"dependencies": {"a": "file:./vendor/a", "b": "vendor/b.tgz"}`, files: map[string]string{"vendor/a/package.json": "{}", "vendor/b.tgz": ""},
		},
		"in the folder and not packed": {
			publish: true, pkg: `"dependencies": {"a": "file:vendor/a"}`, files: map[string]string{"vendor/a/package.json": "{}", ".npmignore": "vendor"},
			want: []string{"error local-dependency"},
		},
	})
}

func TestPeersAreNotInstalled(t *testing.T) {
	const peer, optional = `"peerDependencies": {"a": "1", "openclaw": "*"}`, `, "peerDependenciesMeta": {"a": {"optional": true}}`
	importing := func(code string) map[string]string {
		return map[string]string{"index.js": code + "\n" + quietEntry, "node_modules/a/package.json": "{}", "node_modules/a/index.js": ""}
	}
	expectFindings(t, "peer-not-installed", map[string]filesCase{
		"imported":          {publish: true, pkg: peer, files: importing(`import "a";`), want: []string{"error peer-not-installed index.js:1:9 a is listed only under peerDependencies"}},
		"without the flag":  {pkg: peer, files: importing(`import "a";`), want: []string{"warning peer-not-installed"}},
		"on demand":         {publish: true, pkg: peer, files: importing(`export const f = () => import("a");`), want: []string{"error peer-not-installed"}},
		"optional":          {publish: true, pkg: peer + optional, files: importing(`export const f = () => import("a");`), want: []string{"warning peer-not-installed"}},
		"caught":            {publish: true, pkg: peer, files: importing(`export const f = () => import("a").catch(() => {});`)},
		"also a dependency": {publish: true, pkg: peer + `, "dependencies": {"a": "1"}`, files: importing(`import "a";`)},
		"the host":          {publish: true, pkg: peer, files: importing(`import "openclaw/plugin-sdk/plugin-entry";`)},
	})
}
