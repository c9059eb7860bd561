package report

import (
	"cmp"
	"encoding/json"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/diag"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

type object = map[string]any

func (r Report) writeSARIF(out io.Writer) error {
	// In a message, square brackets make a link and braces a placeholder.
	literal := strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")
	var codes []string
	rules, results := []object{}, []object{}
	for _, d := range r.Diagnostics {
		if !slices.Contains(codes, d.Code) {
			codes = append(codes, d.Code)
			rules = append(rules, object{"id": d.Code, "shortDescription": object{"text": literal.Replace(cmp.Or(r.Summaries[d.Code], d.Code))}})
		}
		result := object{"ruleId": d.Code, "ruleIndex": slices.Index(codes, d.Code), "level": d.Severity, "message": object{"text": literal.Replace(explanation(d))}}
		if d.Severity == diag.Info {
			result["level"] = "note"
		}
		if file := cmp.Or(d.File, r.Home); file != "" {
			result["locations"] = []object{r.location(file, d.Position)}
		}
		var related []object
		for _, at := range d.Related {
			related = append(related, r.location(at.File, at))
		}
		if related != nil {
			result["relatedLocations"] = related
		}
		if d.Mode != "" {
			result["properties"] = object{"mode": d.Mode}
		}
		results = append(results, result)
	}
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(object{"$schema": sarifSchema, "version": "2.1.0", "runs": []object{{
		"tool": object{"driver": object{"name": "openclaw", "rules": rules}}, "columnKind": "utf16CodeUnits", "results": results,
	}}})
}

func (r Report) location(file string, at diag.Position) object {
	region := object{"startLine": max(at.Line, 1), "startColumn": max(at.Column, 1)}
	return object{"physicalLocation": object{"artifactLocation": object{"uri": r.uri(file)}, "region": region}}
}

func (r Report) uri(file string) string {
	address := url.URL{Path: r.path(file)}
	if filepath.IsAbs(address.Path) {
		address.Scheme, address.Path = "file", "/"+strings.TrimPrefix(address.Path, "/")
	}
	return address.String()
}
