package scan

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

	"openclaw/internal/diag"
)

// maxNesting keeps the recursion over brackets within the stack.
const maxNesting = 2000

// A Scanner keeps its buffers from one file to the next. The zero value is ready. It is not safe for concurrent use.
type Scanner struct {
	bytes []byte
	list  []token
}

// lexer adds to the library's lexer what takes context: regular expressions, JSX, decorators and bracket pairs.
type lexer struct {
	tokens
	file    string
	jsx     bool
	input   *parse.Input
	library *js.Lexer
	open    []int32
	newLine bool
	// jsxDepth counts the elements that are open.
	jsxDepth int
}

// lex returns tokens that are valid until the scanner is used again.
func (s *Scanner) lex(file, source string) (*tokens, error) {
	// The spare byte saves the library a copy for its end mark.
	s.bytes = append(slices.Grow(s.bytes[:0], len(source)+1), source...)
	l := &lexer{
		tokens: tokens{source: source, typeScript: IsTypeScript(file), list: slices.Grow(s.list[:0], len(source)/6)},
		file:   file, input: parse.NewInputBytes(s.bytes), newLine: true,
	}
	l.jsx = !l.typeScript || strings.HasSuffix(file, ".tsx")
	l.library = js.NewLexer(l.input)
	if strings.HasPrefix(source, "#!") {
		line, _, _ := strings.Cut(source, "\n")
		l.skip(len(line))
	}
	err := l.run(-1)
	s.list = l.list
	return &l.tokens, err
}

// run reads to the end of the text, or until a closing brace leaves the given number of brackets open.
func (l *lexer) run(until int) error {
	for {
		start := l.input.Offset()
		// The library notes a number or a line break for the token that follows, so it must read that token itself.
		if l.kind(len(l.list)-1) != literal {
			if start = l.skipBlanks(start); !l.newLine && l.plainWord(start) {
				continue
			}
		}
		if start < len(l.source) && l.source[start] == '@' {
			// The library has no token for a decorator, and builds a costly error for it.
			l.skip(1)
			l.add('@', start)
			continue
		}
		var err error
		switch class, text := l.library.Next(); class {
		case js.WhitespaceToken:
		case js.LineTerminatorToken:
			l.newLine = true
		case js.CommentToken, js.CommentLineTerminatorToken:
			l.comment(l.source[start:l.input.Offset()])
			l.newLine = l.newLine || class == js.CommentLineTerminatorToken
		case js.ErrorToken:
			return l.stopped(start)
		case js.StringToken:
			l.add(quoted, start)
		case js.TemplateToken:
			l.add(plainTemplate, start)
		case js.OpenBraceToken, js.OpenParenToken, js.OpenBracketToken:
			err = l.opens(kind(text[0]), start)
		case js.TemplateStartToken:
			err = l.opens(templateOpen, start)
		case js.TemplateMiddleToken:
			l.add(operator, start)
		case js.TemplateEndToken:
			err = l.closes(templateOpen, templateClose, start)
		case js.CloseParenToken:
			err = l.closes('(', ')', start)
		case js.CloseBracketToken:
			err = l.closes('[', ']', start)
		case js.CloseBraceToken:
			if err = l.closes('{', '}', start); len(l.open) == until {
				return err
			}
		case js.DivToken, js.DivEqToken:
			err = l.slash(start)
		case js.LtToken:
			if l.jsx && !l.endsOperand(len(l.list)-1) && l.startsElement(start) {
				err = l.element(start)
			} else {
				l.add('<', start)
			}
		case js.GtGtToken, js.GtGtGtToken, js.GtEqToken, js.GtGtEqToken, js.GtGtGtEqToken, js.LtLtToken:
			// In a type, each of these characters stands alone.
			for i, c := range text {
				l.add(kind(c), start+i)
				l.list[len(l.list)-1].end = int32(start + i + 1)
			}
		default:
			l.add(classify(class, text), start)
		}
		if err != nil {
			return err
		}
	}
}

func (l *lexer) skipBlanks(start int) (end int) {
	for end = start; end < len(l.source) && (l.source[end] == ' ' || l.source[end] == '\t'); {
		end++
	}
	l.skip(end - start)
	return end
}

// plainWord takes a word of ASCII letters, and so spares the library's costly search for it among the keywords.
func (l *lexer) plainWord(start int) bool {
	end := start
	for end < len(l.source) && l.source[end]|0x20 >= 'a' && l.source[end]|0x20 <= 'z' {
		end++
	}
	if end == start || end == len(l.source) || strings.IndexByte(" .,:;()<>[?", l.source[end]) < 0 {
		return false
	}
	l.skip(end - start)
	l.add(word, start)
	return true
}

func classify(class js.TokenType, text []byte) kind {
	switch {
	case js.IsIdentifierName(class), class == js.PrivateIdentifierToken:
		return word
	case js.IsNumeric(class):
		return literal
	case len(text) == 1:
		return kind(text[0])
	case class == js.ArrowToken:
		return arrow
	case class == js.EllipsisToken:
		return ellipsis
	case class == js.OptChainToken:
		return '.'
	}
	return operator
}

func (l *lexer) add(k kind, start int) {
	l.list = append(l.list, token{int32(start), int32(l.input.Offset()), int32(len(l.list)), k, l.newLine})
	l.newLine = false
}

func (l *lexer) skip(count int) {
	l.input.Move(count)
	l.input.Skip()
}

func (l *lexer) opens(k kind, start int) error {
	if len(l.open) == maxNesting {
		return l.fail(start, "brackets are nested too deeply")
	}
	l.open = append(l.open, int32(len(l.list)))
	l.add(k, start)
	return nil
}

func (l *lexer) closes(opening, k kind, start int) error {
	last := len(l.open) - 1
	if last < 0 || l.list[l.open[last]].kind != opening {
		return l.fail(start, "this bracket matches none before it")
	}
	l.add(k, start)
	opener, closer := l.open[last], int32(len(l.list)-1)
	l.list[opener].partner, l.list[closer].partner = closer, opener
	l.open = l.open[:last]
	return nil
}

func (l *lexer) slash(start int) error {
	if l.endsOperand(len(l.list) - 1) {
		l.add(operator, start)
		return nil
	}
	if class, _ := l.library.RegExp(); class == js.ErrorToken {
		return l.fail(start, "this regular expression does not end")
	}
	l.add(literal, start)
	return nil
}

// endsOperand reports whether an operator can follow the token, so that a slash divides and `<` compares.
func (t *tokens) endsOperand(i int) bool {
	// TypeScript's `value!` is a postfix.
	for t.kind(i) == '!' && !t.startsLine(i) {
		i--
	}
	switch t.kind(i) {
	case quoted, plainTemplate, templateClose, literal, ']':
		return true
	case operator:
		return t.text(i) == "++" || t.text(i) == "--"
	case ')':
		before := t.opener(i) - 1
		return t.isProperty(before) || !slices.Contains([]string{"if", "while", "for", "with"}, t.text(before))
	case word:
		return t.isProperty(i) || !slices.Contains(wordsBeforeOperands, t.text(i))
	}
	return false
}

var wordsBeforeOperands = []string{
	"return", "typeof", "case", "default", "do", "else", "in", "of", "instanceof", "new", "delete", "void", "throw", "yield", "await",
}

// stopped tells the end of the text from a failure.
func (l *lexer) stopped(start int) error {
	if problem, ok := errors.AsType[*parse.Error](l.library.Err()); ok {
		return l.fail(start, problem.Message)
	}
	if !errors.Is(l.library.Err(), io.EOF) || start < len(l.source) {
		return l.fail(start, "this is no token")
	}
	if len(l.open) > 0 {
		return l.fail(l.offset(int(l.open[len(l.open)-1])), "this bracket is never closed")
	}
	return nil
}

func (l *lexer) fail(offset int, cause string) error {
	return diag.Errorf("source-unreadable", "cannot read this file as code: %s", cause).At(diag.AtOffset(l.file, l.source, offset))
}
