package scan

// expression returns the type of an initializer, where its syntax alone settles it.
func (r typeReader) expression(from, to int) Type {
	if r.depth++; from >= to || r.depth > maxNesting {
		return Type{}
	}
	if r.isArrowFunction(from, to) {
		return Type{Form: Signature}
	}
	end := r.operandEnd(from, to)
	if end == to {
		return r.operand(from, to)
	}
	// Only casts may follow, of which the last `as` decides.
	result := r.operand(from, end)
	for end < to {
		cast := r.text(end)
		next := min(r.find(end+1, to, "as"), r.find(end+1, to, "satisfies"))
		switch {
		case cast != "as" && cast != "satisfies", r.hasOperator(end+1, next):
			return Type{}
		case cast == "as" && r.text(end+1) != "const":
			result = r.read(end+1, next)
		}
		end = next
	}
	return result
}

func (r typeReader) hasOperator(from, to int) bool {
	for i := from; i < to; i = r.step(i) {
		if r.kind(i) == operator || r.kind(i) == '?' || r.kind(i) == ',' {
			return true
		}
	}
	return false
}

func (r typeReader) isArrowFunction(i, to int) bool {
	if r.text(i) == "async" && r.kind(i+1) != arrow {
		i++
	}
	i = r.afterAngles(i)
	next := r.after(i)
	if r.kind(i) == '(' && r.kind(next) == ':' {
		return r.find(next, to, "=>") < to
	}
	return (r.kind(i) == '(' || r.kind(i) == word) && r.kind(next) == arrow
}

// operandEnd returns the end of the first operand, with the members and calls that follow it.
func (r typeReader) operandEnd(i, to int) int {
	if r.text(i) == "async" && r.text(i+1) == "function" {
		i++
	}
	if r.text(i) == "function" || r.text(i) == "class" {
		// A brace that follows an operator belongs to the return type.
		for i < to && (r.kind(i) != '{' || r.kind(i-1) == ':' || r.kind(i-1) == '|' || r.kind(i-1) == '&' || r.kind(i-1) == arrow) {
			i = r.step(i)
		}
	} else if r.text(i) == "new" || r.kind(i) == '-' && r.kind(i+1) == literal {
		i++
	}
	for i = r.after(i); i < to; i = r.step(i) {
		k := r.kind(i)
		if k != '.' && k != '(' && k != '[' && !r.isProperty(i) && r.afterAngles(i) == i {
			break
		}
	}
	return min(i, to)
}

func (r typeReader) operand(from, to int) Type {
	path, next := r.path(from)
	switch first, last := r.text(from), r.kind(to-1); {
	case r.kind(from) == '(' && r.after(from) == to:
		if r.find(from+1, to-1, ",") < to-1 && !r.isArrowFunction(from+1, to-1) {
			return Type{}
		}
		return r.expression(from+1, to-1)
	case r.kind(from) != word && r.after(from) == to, r.kind(from) == '-' && to == from+2, first == "class" && last == '}':
		return Type{Form: Inert}
	case (first == "function" || first == "async") && last == '}':
		return Type{Form: Signature}
	case first == "new":
		path, next = r.path(from + 1)
		if next = r.afterAngles(next); len(path) > 0 && (next == to || r.kind(next) == '(' && r.after(next) == to) {
			return Type{Form: Instance, Path: path}
		}
	case len(path) == 0 || r.afterAngles(next) != to:
	case first == "true" || first == "false":
		return Type{Form: Inert}
	case !isLiteralWord(first):
		return Type{Form: Query, Path: path}
	}
	return Type{}
}

func isLiteralWord(text string) bool {
	return text == "true" || text == "false" || text == "null" || text == "undefined"
}
