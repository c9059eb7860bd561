package bundle

import (
	"math/big"
	"slices"
	"strings"
)

// A module of the SDK may build a hundred schemas of which a plugin reads one. In such a module each top-level
// declaration waits until an export that could reach it is read. Any mention of a name counts as reaching it.

// A statement is one top-level statement of esbuild's output, in which all lines but the first are indented or
// start by closing a bracket.
type statement struct {
	lines []string
	// name is what it declares. Without one it runs in its turn, with all that it reaches.
	name string
	// value is the start of a variable's initialiser.
	value   string
	keyword string
	reaches []*statement
	// order counts the declarations that wait, from 1.
	order int
	// lastWalk spares each walk a set of what it has seen.
	lastWalk *walk
}

// deferDeclarations rewrites a module's body in place. exports gives the local name behind each export, and the
// result says which of the waiting declarations each export needs.
func deferDeclarations(body []string, exports map[string]string) (needs map[string]string) {
	statements := splitStatements(body)
	declared := connect(statements)
	var eager walk
	for _, s := range statements {
		if s.name == "" {
			eager.visit(s)
		}
	}
	waiting := 0
	for _, s := range statements {
		if s.lastWalk != &eager && s.isWorthDeferring() {
			waiting++
			s.order = waiting
			s.lines[0] = "var " + s.name + "; __link.defer(() => { " + s.lines[0][len(s.keyword)+1:]
			s.lines[len(s.lines)-1] += " });"
		}
	}
	needs = map[string]string{}
	for exported, local := range exports {
		var bits big.Int
		for _, s := range reachedFrom(declared[local]) {
			if s.order > 0 {
				bits.SetBit(&bits, s.order-1, 1)
			}
		}
		if bits.Sign() > 0 {
			needs[exported] = bits.Text(16)
		}
	}
	return needs
}

func splitStatements(body []string) (statements []*statement) {
	start := 0
	for i := 1; i <= len(body); i++ {
		if i == len(body) || body[i] == "" || !strings.ContainsAny(body[i][:1], " })]") {
			s := &statement{lines: body[start:i]}
			s.readDeclaration()
			statements, start = append(statements, s), i
		}
	}
	return statements
}

// readDeclaration leaves without a name whatever is not a function or a single plain variable.
func (s *statement) readDeclaration() {
	keyword, rest, _ := strings.Cut(strings.TrimPrefix(s.lines[0], "async "), " ")
	name, rest := cutIdentifier(rest)
	value, hasValue := strings.CutPrefix(rest, " = ")
	switch keyword {
	case "function", "function*":
		s.name, s.keyword = name, "function"
	case "const", "let", "var":
		if (hasValue || rest == ";") && strings.HasSuffix(s.lines[len(s.lines)-1], ";") && !slices.ContainsFunc(s.lines, mayDeclareMore) {
			s.name, s.keyword, s.value = name, keyword, value
		}
	}
}

// mayDeclareMore looks for a second variable, as in `const a = 1, b = 2;`.
func mayDeclareMore(line string) bool {
	for found := !strings.HasPrefix(line, " "); found; {
		if _, line, found = strings.Cut(line, ", "); found {
			name, rest := cutIdentifier(line)
			isPattern := name == "" && (strings.Contains(rest, "} = ") || strings.Contains(rest, "] = "))
			if isPattern || rest == ";" || strings.HasPrefix(rest, " = ") {
				return true
			}
		}
	}
	return false
}

// connect notes what each statement reaches, and returns the declarations by name.
func connect(statements []*statement) map[string]*statement {
	declared := map[string]*statement{}
	for _, s := range statements {
		if first := declared[s.name]; first != nil {
			s.name, s.reaches = "", []*statement{first}
		} else if s.name != "" {
			declared[s.name] = s
		}
	}
	for _, s := range statements {
		for _, line := range s.lines {
			s.noteMentions(line, declared)
		}
	}
	// An initialiser may read or fill a table, so it must have run before anything else touches that table.
	writers := map[*statement][]*statement{}
	for _, s := range statements {
		if s.value != "" {
			for _, other := range reachedFrom(s) {
				if other.holdsState() {
					writers[other] = append(writers[other], s)
				}
			}
		}
	}
	for state, list := range writers {
		state.reaches = append(state.reaches, list...)
	}
	return declared
}

func (s *statement) noteMentions(line string, declared map[string]*statement) {
	for at := 0; at < len(line); {
		name, _ := cutIdentifier(line[at:])
		isMember := at > 1 && line[at-1] == '.' && line[at-2] != '.'
		if name != "" && !isMember {
			if other := declared[name]; other != nil && !slices.Contains(s.reaches, other) {
				s.reaches = append(s.reaches, other)
			}
		}
		at += len(name) + 1
	}
}

type walk struct{ reached []*statement }

func (w *walk) visit(s *statement) {
	if s != nil && s.lastWalk != w {
		s.lastWalk, w.reached = w, append(w.reached, s)
		for _, other := range s.reaches {
			w.visit(other)
		}
	}
}

func reachedFrom(s *statement) []*statement {
	var w walk
	w.visit(s)
	return w.reached
}

// isWorthDeferring leaves in place a line that reads nothing, which costs less than waiting does.
func (s *statement) isWorthDeferring() bool {
	if s.value == "" || len(s.lines) > 1 {
		return s.value != ""
	}
	return len(s.reaches) > 1 || strings.ContainsAny(s.value, "(.")
}

func (s *statement) holdsState() bool {
	if s.keyword != "const" {
		return s.keyword != "function" && !strings.HasPrefix(s.value, "class ")
	}
	value := strings.TrimPrefix(s.value, "/* @__PURE__ */ ")
	isEmptyInstance := strings.HasPrefix(value, "new ") && strings.HasSuffix(value, "();")
	return isEmptyInstance || value == "Object.create(null);" || strings.HasPrefix(value, "{") || strings.HasPrefix(value, "[]")
}
