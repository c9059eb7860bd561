package exports

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
)

// A List is a JSON array of entry point names.
type List struct {
	document *jsonedit.Document
	items    []*jsonedit.Value
}

// NewList checks that a value of a document is an array of names.
func NewList(document *jsonedit.Document, array *jsonedit.Value) (*List, error) {
	if array.Kind() != jsonedit.Array {
		return nil, diag.Errorf("list-unreadable", "expected an array of entry point names, found %s", array.Kind()).At(document.Position(array))
	}
	for _, item := range array.Items() {
		if !filepath.IsLocal(item.Text()) {
			return nil, diag.Errorf("list-unreadable", "expected the name of an entry point, found %s", item).At(document.Position(item))
		}
	}
	return &List{document, array.Items()}, nil
}

func readList(file string) (*List, *diag.Diagnostic) {
	document, err := jsonedit.ReadFile(file, jsonedit.JSON)
	if err == nil {
		var list *List
		if list, err = NewList(document, document.Root); err == nil {
			return list, nil
		}
	}
	problem := diag.From(err, "")
	if errors.Is(err, fs.ErrNotExist) {
		problem = diag.Errorf("", "the list %s is missing", filepath.Base(file)).WithFix("A list with no names is written `[]`.")
	}
	problem.Code, problem.File = "list-unreadable", file
	return &List{}, problem
}

func (l *List) has(name string) bool {
	return slices.ContainsFunc(l.items, func(item *jsonedit.Value) bool { return item.Text() == name })
}

func (l *List) errorAt(item *jsonedit.Value, code, format string, args ...any) *diag.Diagnostic {
	return diag.Errorf(code, format, args...).At(l.document.Position(item))
}
