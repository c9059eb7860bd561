package scan

// A Module is the outline of a file: its top-level names and where they come from.
type Module struct {
	Scope
	// CommonJS is set for a script that assigns its exports, which only running it would list.
	CommonJS bool
}

// A Scope is the top level of a file or the body of a namespace.
type Scope struct {
	Parent       *Scope
	Declarations map[string][]*Declaration
	// Imports are keyed by local name, and Exports by exported name.
	Imports, Exports map[string]Link
	// Stars are the plain `export *` statements, in their order.
	Stars []Link
	// Assigned is the target of `export =`.
	Assigned *Link
}

// A Link leads to a name in another module or, with no specifier, in this scope.
type Link struct {
	Specifier, Name string
	// Members lead on from there, as in `import a = b.c`.
	Members  []string
	TypeOnly bool
	// Direct is set when the declaration itself says `export`, so that others of that name may be private.
	Direct      bool
	Offset      int
	Deprecation *Deprecation
}

// DeclarationKind is the keyword of a declaration.
type DeclarationKind uint8

// The kinds of declaration.
const (
	Variable DeclarationKind = iota
	Function
	Class
	Enum
	Namespace
	Interface
	Alias
)

// A Declaration gives a name one meaning. Overloads and merged declarations share a name.
type Declaration struct {
	Kind        DeclarationKind
	Exported    bool
	Deprecation *Deprecation
	// Body is that of a namespace.
	Body *Scope
	// text is what follows the name of a variable, an interface or an alias.
	text       string
	typeScript bool
}

// IsValue reports whether the declaration exists at run time.
func (d *Declaration) IsValue() bool {
	if d.Kind != Namespace {
		return d.Kind != Interface && d.Kind != Alias
	}
	for _, merged := range d.Body.Declarations {
		for _, member := range merged {
			if member.IsValue() {
				return true
			}
		}
	}
	for _, link := range d.Body.Exports {
		if !link.Direct && !link.TypeOnly && !d.Body.declaresOnlyTypes(link.Name) {
			return true
		}
	}
	return false
}

func (s *Scope) declaresOnlyTypes(name string) bool {
	for ; s != nil; s = s.Parent {
		merged := s.Declarations[name]
		for _, d := range merged {
			if d.Kind != Interface && d.Kind != Alias {
				return false
			}
		}
		if len(merged) > 0 {
			return true
		}
	}
	return false
}

func newScope(parent *Scope) *Scope {
	return &Scope{Parent: parent, Declarations: map[string][]*Declaration{}, Imports: map[string]Link{}, Exports: map[string]Link{}}
}

// Module returns a file's outline. The file's name selects the syntax. A failure is a diagnostic.
func (s *Scanner) Module(file, source string) (*Module, error) {
	t, err := s.lex(file, source)
	if err != nil {
		return nil, err
	}
	module := &Module{Scope: *newScope(nil)}
	top := &outliner{tokens: t, file: file, scope: &module.Scope, ambient: IsDeclarationFile(file)}
	top.statements(0, len(t.list))
	if top.err != nil {
		return nil, top.err
	}
	module.CommonJS = !top.isModule && t.assignsExports()
	return module, nil
}

func (t *tokens) assignsExports() bool {
	for i := range t.list {
		if t.text(i) == "exports" && (!t.isProperty(i) || t.text(i-2) == "module") {
			return true
		}
	}
	return false
}
