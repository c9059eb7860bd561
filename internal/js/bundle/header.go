package bundle

import (
	"fmt"
	"slices"
	"strings"

	"openclaw/internal/js/resolve"
	"openclaw/internal/jsonedit"
)

// esbuild starts the CommonJS form of an ES module with its helpers and then a header, a statement a line, that
// declares the exports and requires the imports. This file reads the header, and swaps it for calls on __link,
// through which the JavaScript host decides when each import is evaluated. No line moves, so source maps hold.

const (
	exportsObject = moduleName + "_exports"
	dynamicImport = "Promise.resolve().then(() => __toESM(require("
	linkedImport  = "Promise.resolve().then(() => (__link.dynamic("
)

// interopHelpers are used by the header alone.
var interopHelpers = []string{"__export", "__copyProps", "__reExport", "__toESM", "__toCommonJS"}

// Links are a module's static imports and exports.
type Links struct {
	// ESM is set when the module has export statements or is an ES module by its name, and so does not export through module.exports.
	ESM     bool     `json:"esm,omitempty"`
	Exports []string `json:"exports,omitempty"`
	Imports []Import `json:"imports,omitempty"`
	// Needs are the declarations that must have run before an export is read, in a module that defers them.
	// Each is a set of bits, as a hexadecimal number.
	Needs map[string]string `json:"needs,omitempty"`
	// FirstAwait is the offset just past the first top-level await. The function of such a module is async.
	FirstAwait int `json:"firstAwait,omitempty"`
}

// A header is what stands before a module's own statements.
type header struct {
	Links
	// locals are the names behind the exports.
	locals map[string]string
	length int
}

// An Import is one import or re-export statement.
type Import struct {
	Specifier string `json:"specifier"`
	// Star marks `export * from`.
	Star bool `json:"star,omitempty"`
	// ForEffect marks an import that nothing reads.
	ForEffect bool `json:"forEffect,omitempty"`
	// Names are the imported names that the module uses, and in the author's JavaScript the others too.
	Names   []string `json:"names,omitempty"`
	binding string
}

// link returns the module as one function expression, whose first line is added.
func (m *Module) link(result transformed) (Links, string) {
	code := linkImportCalls(strings.ReplaceAll(string(result.Code), dynamicImport, linkedImport))
	if strings.HasPrefix(code, "#!") {
		code = "//" + code[2:]
	}
	lines := strings.Split(code, "\n")
	start := slices.IndexFunc(lines, func(line string) bool { return !inPrelude(line) })
	var links Links
	if start >= 0 {
		read := rewriteHeader(lines[start:])
		if links = read.Links; m.defersDeclarations() && links.ESM && result.firstAwait == 0 {
			links.Needs = deferDeclarations(lines[start+read.length:], read.locals)
		}
	}
	parameters, opening, closing := "__link, exports, require, module, __filename, __dirname", "", ""
	if links.ESM || len(links.Imports) > 0 {
		dropInteropHelpers(lines[:start])
		code = strings.Join(lines, "\n")
		links.findUses(code)
	}
	links.FirstAwait = result.firstAwait
	links.ESM = links.ESM || m.format == esModule
	if links.ESM || len(links.Imports) > 0 {
		// The block lets the module declare its own __dirname.
		opening, closing = `"use strict"; {`+links.bindings(), "}"
		if !resolve.IsTypeScript(m.File) {
			parameters = "__link"
		}
	}
	keyword := "function"
	if links.FirstAwait > 0 {
		keyword = "async function"
	}
	return links, "(" + keyword + " (" + parameters + ") { " + opening + "\n" + strings.ReplaceAll(code, maskedRequire, "require") + "\n" + closing + "})"
}

func inPrelude(line string) bool {
	return line == "" || strings.ContainsAny(line[:1], ` })"/`) || strings.HasPrefix(line, "var __") && !strings.Contains(line, "require(")
}

func rewriteHeader(lines []string) header {
	links := header{locals: map[string]string{}, length: len(lines)}
	inExports := false
	for i, line := range lines {
		switch {
		case inExports:
			if name, local, isGetter := strings.Cut(strings.TrimSpace(line), ": () => "); isGetter {
				links.Exports = append(links.Exports, unquote(name))
				links.locals[unquote(name)], _ = cutIdentifier(local)
			}
			inExports = line != "});"
		case line == "var "+exportsObject+" = {};" || line == "module.exports = __toCommonJS("+exportsObject+");":
			links.ESM, lines[i] = true, ""
		case line == "__export("+exportsObject+", {":
			inExports, lines[i] = true, "__link.export({"
		default:
			imported, column, ok := parseImport(line)
			if !ok {
				links.length = i
				return links
			}
			// A failure is reported at the call's parenthesis, which therefore goes where the specifier was.
			lines[i] = fmt.Sprintf("%*s(%d);", column, "__link.load", len(links.Imports))
			links.Imports = append(links.Imports, imported)
		}
	}
	return links
}

func parseImport(line string) (imported Import, column int, ok bool) {
	before, after, found := strings.Cut(line, "require(")
	end := strings.LastIndexAny(after, `"'`)
	if !found || end < 0 {
		return imported, 0, false
	}
	imported = Import{Specifier: unquote(after[:end+1]), Star: before == "__reExport("+exportsObject+", "}
	if words := strings.Fields(strings.TrimSuffix(before, "__toESM(")); len(words) == 3 && words[0] == "var" && words[2] == "=" {
		imported.binding = words[1]
	}
	return imported, len(line) - len(after), imported.Star || imported.binding != ""
}

// unquote reads a property name or a string literal.
func unquote(literal string) string {
	literal = strings.Trim(literal, "[]")
	if !strings.ContainsAny(literal, `"'\`) {
		return literal
	}
	if object, err := jsonedit.Parse("", "{"+literal+":0}", jsonedit.JSON5); err == nil {
		for name := range object.Root.Members() {
			return name
		}
	}
	return literal
}

// dropInteropHelpers saves compiling about a kilobyte a module.
func dropInteropHelpers(prelude []string) {
	dropping := false
	for i, line := range prelude {
		if declared, isDeclaration := strings.CutPrefix(line, "var "); isDeclaration {
			name, _, _ := strings.Cut(declared, " ")
			dropping = slices.Contains(interopHelpers, name)
		}
		if dropping {
			prelude[i] = ""
		}
	}
}

// findUses notes the names read from each import. esbuild writes every use of a named import as import_file.name.
func (l *Links) findUses(code string) {
	byBinding := map[string]*Import{}
	for i := range l.Imports {
		if imported := &l.Imports[i]; strings.HasPrefix(imported.binding, "import_") {
			imported.ForEffect = true
			byBinding[imported.binding] = imported
		}
	}
	for rest := code; ; {
		at := strings.Index(rest, "import_")
		if at < 0 {
			return
		}
		var binding string
		binding, rest = cutIdentifier(rest[at:])
		if imported := byBinding[binding]; imported != nil {
			imported.ForEffect = false
			if member, isMember := strings.CutPrefix(rest, "."); isMember {
				if name, _ := cutIdentifier(member); !slices.Contains(imported.Names, unquote(name)) {
					imported.Names = append(imported.Names, unquote(name))
				}
			}
		}
	}
}

// cutIdentifier relies on esbuild's output being ASCII, with other letters as escapes.
func cutIdentifier(code string) (identifier, rest string) {
	end := strings.IndexFunc(code, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && r != '_' && r != '$' && r != '\\'
	})
	if end < 0 {
		end = len(code)
	}
	return code[:end], code[end:]
}

// bindings declares every import before any is loaded, since a cycle may call back into this module.
func (l *Links) bindings() string {
	var declarations strings.Builder
	for i, imported := range l.Imports {
		if imported.binding != "" && !imported.ForEffect {
			fmt.Fprintf(&declarations, " var %s = __link.bind(%d, %t);", imported.binding, i, strings.HasPrefix(imported.binding, "import_"))
		}
	}
	return declarations.String()
}
