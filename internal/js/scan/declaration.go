package scan

// declaration reads the declaration at i and returns where to go on, or 0 if there is none.
func (o *outliner) declaration(i int, m modifiers) int {
	for ; o.kind(i+1) == word && !o.startsLine(i+1); i++ {
		text := o.text(i)
		if text != "declare" && text != "async" && text != "abstract" && (text != "const" || o.text(i+1) != "enum") {
			break
		}
		m.ambient = m.ambient || text == "declare"
	}
	keyword, at := o.text(i), i+1
	if keyword == "function" && o.kind(at) == '*' {
		at++
	}
	var name string
	if o.kind(at) == word && o.text(at) != "extends" && o.text(at) != "implements" {
		name = o.text(at)
	}
	switch {
	case keyword == "const" || keyword == "let" || keyword == "var":
		return o.variables(at, m)
	case name == "" && !m.isDefault:
		return 0
	case keyword == "function":
		o.declare(name, Function, m)
		return o.afterAngles(at + 1)
	case keyword == "class":
		o.declare(name, Class, m)
		return o.afterAngles(at + 1)
	case name == "" || o.startsLine(at):
		return 0
	case keyword == "enum":
		o.declare(name, Enum, m)
		return at
	case keyword == "interface":
		end := o.after(o.end(at, "{;"))
		o.declare(name, Interface, m).text = o.between(at+1, end)
		return end
	case keyword == "type" && o.kind(o.afterAngles(at+1)) == '=':
		end := o.end(o.afterAngles(at+1)+1, ";")
		o.declare(name, Alias, m).text = o.between(at+1, end)
		return end
	case keyword == "namespace" || keyword == "module":
		return o.namespace(at, m)
	}
	return 0
}

func (o *outliner) namespace(at int, m modifiers) int {
	path, brace := o.path(at)
	if o.kind(brace) != '{' || len(path) > maxNesting {
		return 0
	}
	inner := o
	for _, name := range path {
		d := inner.declare(name, Namespace, m)
		d.Body = newScope(inner.scope)
		inner = &outliner{tokens: o.tokens, file: o.file, scope: d.Body, ambient: m.ambient}
		m.exported = true
	}
	inner.statements(brace+1, o.after(brace)-1)
	if o.err == nil {
		o.err = inner.err
	}
	return o.after(brace)
}

func (o *outliner) variables(i int, m modifiers) int {
	for {
		end := o.end(i, ",;")
		own := m
		if tag := o.deprecations[i].Deprecation; tag != nil {
			own.deprecation = tag
		}
		switch o.kind(i) {
		case word:
			o.declare(o.text(i), Variable, own).text = o.between(i+1, end)
		case '{', '[':
			o.pattern(i, modifiers{exported: m.exported})
		default:
			return 0
		}
		if o.kind(end) != ',' {
			return end
		}
		// A statement's comment is for its first variable.
		i, m.deprecation = end+1, nil
	}
}

// pattern declares the variables of a destructuring pattern.
func (o *outliner) pattern(bracket int, m modifiers) {
	for target := range o.parts(bracket) {
		m.deprecation = o.statementDeprecation(target)
		if o.kind(target) == ellipsis {
			target++
		} else if o.kind(o.after(target)) == ':' {
			target = o.after(target) + 1
		}
		if o.kind(target) == word {
			o.declare(o.text(target), Variable, m)
		} else if o.kind(target) == '{' || o.kind(target) == '[' {
			o.pattern(target, m)
		}
	}
}

// path reads `a.b.c`.
func (t *tokens) path(i int) (path []string, next int) {
	for t.kind(i) == word {
		path = append(path, t.text(i))
		if t.kind(i+1) != '.' {
			return path, i + 1
		}
		i += 2
	}
	return path, i
}
