package bundle

import (
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"openclaw/internal/diag"
	"openclaw/internal/js/resolve"
	"openclaw/internal/js/scan"
)

const (
	// moduleName is what esbuild derives the name of the exports object from.
	moduleName = "openclaw_module"
	// maskedRequire hides the author's require calls, so that any left in the output stand for imports.
	// It is as long as "require", so unmasking moves no column.
	maskedRequire = "rEq$1re"
	// The host compiles TypeScript with legacy decorators and ignores the plugin's tsconfig.json.
	hostTSConfig = `{"compilerOptions":{"experimentalDecorators":true}}`
)

var mentionsImportMeta = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`import\s*\.\s*meta`) })

type transformed struct {
	api.TransformResult
	firstAwait int
}

// transform turns a module into CommonJS that QuickJS can parse.
func transform(m *Module, sourceMap api.SourceMap) (transformed, error) {
	if problem := scan.CheckDepth(m.File, m.source); problem != nil {
		return transformed{}, problem
	}
	options := api.TransformOptions{
		Loader:        api.LoaderJS,
		Format:        api.FormatCommonJS,
		Sourcefile:    moduleName + ".js",
		Sourcemap:     sourceMap,
		LegalComments: api.LegalCommentsNone,
		LogLevel:      api.LogLevelSilent,
		// esbuild renames a function that shadows another, and an author may name a tool after its function.
		KeepNames: m.Origin == Own,
		Supported: map[string]bool{"dynamic-import": false, "using": false, "decorators": false},
	}
	if m.defersDeclarations() {
		// The lines of a template could pass for statements.
		options.Supported["template-literal"] = false
	}
	if resolve.IsTypeScript(m.File) {
		options.Loader, options.TsconfigRaw = api.LoaderTS, hostTSConfig
	}
	if filepath.Ext(m.File) == ".tsx" {
		options.Loader = api.LoaderTSX
	}
	// Any definition makes esbuild rebuild its table of globals, which costs more than a small module does.
	if strings.Contains(m.source, "require") || mentionsImportMeta().MatchString(m.source) {
		options.Define = map[string]string{"require": maskedRequire, "import.meta": "__link.meta"}
	}
	result := transformed{TransformResult: api.Transform(m.source, options)}
	if len(result.Errors) > 0 {
		if masked, first := maskAwaits(m.source, result.Errors); first > 0 {
			result = transformed{api.Transform(masked, options), first}
			result.Code = []byte(unmaskAwaits(string(result.Code)))
		}
	}
	if len(result.Errors) > 0 {
		return result, syntaxError(m, result.Errors[0])
	}
	return result, nil
}

func syntaxError(m *Module, message api.Message) error {
	problem := diag.Errorf("syntax-error", "syntax error: %s", message.Text)
	if strings.HasPrefix(message.Text, "Top-level await") {
		problem = topLevelAwait()
	}
	problem.File = m.File
	if at := message.Location; at != nil {
		problem.Position = diag.AtOffset(m.File, at.LineText, at.Column)
		problem.Line = at.Line
	}
	return problem
}

// Compiled returns a file's text as it runs, and so without the imports that TypeScript uses only as types.
// A file that does not compile is returned as it is.
func Compiled(file, source string) string {
	result, err := transform(&Module{File: file, source: source, Origin: Own}, api.SourceMapNone)
	if err != nil {
		return source
	}
	return string(result.Code)
}
