package needs

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"openclaw/internal/js/resolve"
	"openclaw/internal/js/scan"
)

// lackingModules are those that are of no use without Node.
const lackingModules = `node:child_process node:cluster node:dgram node:domain node:http2 node:inspector node:inspector/promises
	node:readline node:readline/promises node:repl node:sqlite node:trace_events node:vm node:wasi`

// lackingNames are the members that only Node has, of modules that the embedded engine has in part.
var lackingNames = map[string]string{
	"node:http":           "createServer Server",
	"node:https":          "createServer Server",
	"node:net":            "connect createConnection createServer Server Socket",
	"node:tls":            "connect createServer createSecureContext Server TLSSocket",
	"node:worker_threads": "Worker",
	"node:fs":             "watch watchFile",
	"node:dns":            dnsQueries,
	"node:dns/promises":   dnsQueries,
	"node:os":             "freemem loadavg networkInterfaces uptime",
	"node:zlib":           "brotliCompress brotliCompressSync brotliDecompress brotliDecompressSync zstdCompress zstdCompressSync zstdDecompress zstdDecompressSync",
	"node:crypto": `createCipheriv createDecipheriv createDiffieHellman createECDH createPrivateKey createPublicKey createSecretKey
		createSign createVerify diffieHellman generateKey generateKeySync generateKeyPair generateKeyPairSync privateDecrypt
		privateEncrypt publicDecrypt publicEncrypt scrypt scryptSync sign verify`,
	"undici": "BalancedPool Client EventSource MockAgent Pool RetryAgent WebSocket connect pipeline request stream upgrade",
}

const dnsQueries = "Resolver lookupService resolve resolve4 resolve6 resolveAny resolveCname resolveMx resolveNs resolveSrv resolveTxt reverse"

// lackingGlobals finds uses that need no import. Packages often test for these first, so only the author's code is searched.
var lackingGlobals = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`new (WebSocket)\(|\b(WebAssembly)\.|\b(subtle\.(?:importKey|generateKey))\(`)
})

// lacks returns what an import of a module takes that the embedded engine does not have, or "".
func lacks(module string, imported scan.Import, file, text string) string {
	if slices.Contains(strings.Fields(lackingModules), module) {
		return module
	}
	lacking := strings.Fields(lackingNames[module])
	for _, taken := range imported.Names {
		if !taken.TypeOnly && slices.Contains(lacking, taken.Name) && !isOnlyAType(taken.Name, file, text) {
			return module + "." + taken.Name
		}
	}
	return ""
}

// isOnlyAType recognises a class that TypeScript imports without the word "type", and never constructs.
func isOnlyAType(name, file, text string) bool {
	return resolve.IsTypeScript(file) && unicode.IsUpper(rune(name[0])) &&
		!regexp.MustCompile(`\b(new|extends)\s+(\w+\.)?`+name+`\b|\b`+name+`\s+as\b`).MatchString(text)
}

// defaultMembers adds the names that are read from a default import, as in `http.createServer`.
func defaultMembers(imported scan.Import, text string) scan.Import {
	for _, taken := range imported.Names {
		if taken.Name != "default" || taken.TypeOnly || taken.Member {
			continue
		}
		// The local name is the last word, in `http` as in `{ default as http }`.
		words := strings.Fields(text[taken.Span.Start:max(taken.Span.End, taken.Item.End)])
		for _, match := range regexp.MustCompile(`\b`+regexp.QuoteMeta(words[len(words)-1])+`\.(\w+)`).FindAllStringSubmatch(text, -1) {
			imported.Names = append(imported.Names, scan.ImportedName{Name: match[1]})
		}
	}
	return imported
}

// defaultsToWebSocket matches a client library that takes the global unless it is given another class.
var defaultsToWebSocket = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\|\||\?\?) WebSocket[;,)]`) })

func globalUses(text string) [][]string {
	// The search is slow beside Contains, and a bundle may have megabytes.
	if !slices.ContainsFunc([]string{"new WebSocket(", "WebAssembly.", "subtle."}, func(word string) bool { return strings.Contains(text, word) }) {
		return nil
	}
	return lackingGlobals().FindAllStringSubmatch(text, -1)
}
