package bundle

import (
	"encoding/json"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"openclaw/internal/diag"
)

// The SDK's channel helpers import the host's own agent, registry and database. In a running plugin the functions at
// that seam call guest/channels/seam.ts in place of their own code. File and export names change with each release,
// so a function is found by its declared name.

// requiredSeam holds the functions that every supported release has, each with the names that it has had.
var requiredSeam = [][]string{
	{channelFactory},
	{"dispatchReplyFromConfig"},
	{"deliverInboundReplyWithMessageSendContext", "deliverInboundReplyWithMessageSendContextCore"},
	{"registerPluginHttpRoute"},
	{"recordInboundSession"},
	{"readSessionUpdatedAtCore", "readSessionUpdatedAt"},
	{"readChannelAllowFromStore"},
	{"upsertChannelPairingRequest"},
	{"getGlobalHookRunner"},
}

// optionalSeam holds those that only some releases have, or that no turn depends on.
var optionalSeam = []string{
	"dispatchLowLevelChannelReplyFromConfig", "deliverPendingDeliveryNotice", "mergeSessionTranscriptContext",
	"deliverOutboundPayloads", "deliverOutboundPayloadsInternal", "deliverStructuredOutboundPayloadsInternal",
	"recordInboundSessionMeta", "updateSessionLastRoute",
	"readChannelAllowFromStoreSync", "addChannelAllowFromStoreEntry", "removeChannelAllowFromStoreEntry",
	"issuePairingChallenge", "hasGlobalHooks", "createSubsystemLogger", "shouldLogVerbose", "getRuntimeConfigSnapshot",
	"getActivePluginChannelRegistrySnapshotFromState", "getBundledChannelPlugin", "loadChannelOutboundAdapter",
}

const (
	// channelFactory makes api.runtime.channel. It is kept, and exported as channelFactoryExport.
	channelFactory       = "createRuntimeChannel"
	channelFactoryExport = "openclawChannelFactory"
)

var seamNames = slices.Concat(slices.Concat(requiredSeam...), optionalSeam)

// seamFunctions yields the start and the name of each top-level declaration of a function of the seam.
func seamFunctions(source string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		offset := 0
		for line := range strings.Lines(source) {
			if rest, isFunction := strings.CutPrefix(strings.TrimPrefix(line, "async "), "function "); isFunction {
				if name, _ := cutIdentifier(rest); slices.Contains(seamNames, name) && !yield(offset, name) {
					return
				}
			}
			offset += len(line)
		}
	}
}

// replaceSeam rewrites a module of the SDK. No line moves.
func replaceSeam(source string) string {
	var out strings.Builder
	copied, hasFactory := 0, false
	for start, name := range seamFunctions(source) {
		if name == channelFactory {
			hasFactory = true
			continue
		}
		keyword, _, _ := strings.Cut(source[start:], " "+name)
		// The old code stays under a name that nothing uses, so what it needs is never evaluated.
		fmt.Fprintf(&out, "%s%s %s(...args) { return globalThis.__openclawSeam(%[3]q, args); } %[2]s unused$", source[copied:start], keyword, name)
		copied = start + len(keyword) + 1
	}
	if copied > 0 {
		source = out.String() + source[copied:]
	}
	if hasFactory {
		return withLazyMembers(source) + "\nexport { " + channelFactory + " as " + channelFactoryExport + " };\n"
	}
	return source
}

// withLazyMembers turns each member of the factory's objects that is an imported name into a getter.
func withLazyMembers(source string) string {
	head, factory, _ := strings.Cut(source, "function "+channelFactory+"(")
	imported := map[string]bool{}
	for _, found := range regexp.MustCompile(` as ([\w$]+)`).FindAllStringSubmatch(head, -1) {
		imported[found[1]] = true
	}
	member := regexp.MustCompile(`(?m)(^\t+|\{ )(?:(\w+): )?([\w$]+)(,?$| \},?$)`)
	factory = member.ReplaceAllStringFunc(factory, func(text string) string {
		parts := member.FindStringSubmatch(text)
		before, key, name, after := parts[1], parts[2], parts[3], parts[4]
		if !imported[name] {
			return text
		}
		if key == "" {
			key = name
		}
		return before + "get " + key + "() { return " + name + "; }" + after
	})
	return head + "function " + channelFactory + "(" + factory
}

// SeamSource returns what Node must load in place of a file, or "" if the file is right as it is.
func (l *Loader) SeamSource(file string) string {
	if !l.options.ReplaceSeam || l.originOf(file) != SDK {
		return ""
	}
	source, _ := l.read(file)
	if replaced := replaceSeam(source); replaced != source {
		return replaced
	}
	return ""
}

// ChannelFactory returns the SDK's file that makes api.runtime.channel, or "" if no SDK is installed.
// It fails if the SDK lacks a function of the seam, since that SDK would run the host's own code.
func (l *Loader) ChannelFactory() (string, error) {
	if l.sdk == nil {
		return "", nil
	}
	files := l.seamFiles()
	var missing []string
	for _, names := range requiredSeam {
		if !slices.ContainsFunc(names, func(name string) bool { return files[name] != "" }) {
			missing = append(missing, names[0])
		}
	}
	if len(missing) > 0 {
		return "", diag.Errorf("sdk-seam-missing", "channels cannot run on openclaw %s in %s: it does not declare %s", l.sdk.Version, l.sdk.Dir, strings.Join(missing, ", ")).
			WithFix("Update this toolkit, or install a release that it knows, or name one with --sdk.")
	}
	return files[channelFactory], nil
}

// seamFiles gives a file that declares each name. Finding them reads the whole SDK, so the answer is cached.
func (l *Loader) seamFiles() (files map[string]string) {
	dist := filepath.Join(l.sdk.Dir, "dist")
	info, err := os.Stat(dist)
	if err != nil {
		return nil
	}
	key := l.cache.Key("seam", dist, l.sdk.Version, info.ModTime().String())
	if entry, found := l.cache.Get(key); found && json.Unmarshal(entry, &files) == nil {
		return files
	}
	files = map[string]string{}
	entries, _ := os.ReadDir(dist)
	for _, entry := range entries {
		if extension := filepath.Ext(entry.Name()); extension == ".js" || extension == ".mjs" {
			file := filepath.Join(dist, entry.Name())
			source, _ := os.ReadFile(file)
			for _, name := range seamFunctions(string(source)) {
				files[name] = file
			}
		}
	}
	entry, _ := json.Marshal(files)
	l.cache.Put(key, entry)
	return files
}
