package rules

import (
	"cmp"
	"slices"

	"openclaw/internal/declare"
	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
)

// Run applies every rule to one package and returns the findings, sorted and each once. It changes no fact.
func Run(facts Pass) []*diag.Diagnostic {
	p := &facts
	p.modes, p.declarations = map[*diag.Diagnostic][]registry.Mode{}, map[*diag.Diagnostic][]declare.Declaration{}
	p.relay()
	for _, rule := range rules {
		if rule.Run != nil {
			rule.Run(p)
		}
	}
	all := slices.Concat(p.raised, p.findings)
	p.findings = slices.DeleteFunc(slices.Clone(all), func(f *diag.Diagnostic) bool { return p.isReplaced(f, all) || isRepeated(f, all) })
	p.findings = slices.DeleteFunc(diag.Unique(p.findings), func(f *diag.Diagnostic) bool {
		code, _ := Explain(f.Code)
		if code.OneCause && f.Cause == "" {
			f.Cause = p.Root
		}
		return code.Refine != nil && !code.Refine(p, f)
	})
	p.silence()
	slices.SortStableFunc(p.findings, Compare)
	p.offerDeclarations()
	return p.findings
}

func (p *Pass) isReplaced(f *diag.Diagnostic, all []*diag.Diagnostic) bool {
	return slices.Contains(p.raised, f) && slices.ContainsFunc(all, func(better *diag.Diagnostic) bool {
		code, _ := Explain(better.Code)
		isRival := better.Code != f.Code || !slices.Contains(p.raised, better)
		return isRival && slices.Contains(code.Replaces, f.Code) && onOneLine(better.Position, f.Position) && rank(better) <= rank(f)
	})
}

func isRepeated(f *diag.Diagnostic, all []*diag.Diagnostic) bool {
	if code, _ := Explain(f.Code); !code.Once {
		return false
	}
	same := slices.DeleteFunc(slices.Clone(all), func(other *diag.Diagnostic) bool { return other.Code != f.Code || other.Detail != f.Detail })
	return f != slices.MinFunc(same, func(a, b *diag.Diagnostic) int { return rank(a) - rank(b) })
}

func rank(d *diag.Diagnostic) int {
	return slices.Index([]diag.Severity{diag.Error, diag.Warning, diag.Info}, d.Severity)
}

// Compare orders findings by severity, then by place, then by code.
func Compare(a, b *diag.Diagnostic) int {
	return cmp.Or(rank(a)-rank(b), cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column, cmp.Compare(a.Code, b.Code))
}
