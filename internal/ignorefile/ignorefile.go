// Package ignorefile tells which files an author's .gitignore and .npmignore files hide. Unlike npm, it obeys both.
package ignorefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"openclaw/internal/diag"
	"openclaw/internal/files/extglob"
	"openclaw/internal/files/textfile"
)

// A Rule is one line of an ignore file.
type Rule struct {
	diag.Position
	// dir is the folder that glob starts from.
	dir, glob          string
	keeps, foldersOnly bool
}

// Covers reports whether the rule names a file, or a folder above it.
func (r *Rule) Covers(file string) bool {
	for path := file; len(path) > len(r.dir); path = filepath.Dir(path) {
		if r.matches(path, path != file) {
			return true
		}
	}
	return false
}

// CoversAll reports whether the rule names all of a folder's content, as "dist" and "dist/*" do.
func (r *Rule) CoversAll(folder string) bool {
	const anyName = "\x01"
	return r.Covers(filepath.Join(folder, anyName))
}

func (r *Rule) matches(path string, isFolder bool) bool {
	relative, err := filepath.Rel(r.dir, path)
	if err != nil || relative == "." || !filepath.IsLocal(relative) || !isFolder && r.foldersOnly {
		return false
	}
	// npm reads @(a|b) as a group, in either file, and Git reads it as text. What either would hide is hidden.
	asText, asGroups := doublestar.MatchUnvalidated(r.glob, filepath.ToSlash(relative)), extglob.Match(r.glob, filepath.ToSlash(relative))
	if r.keeps && filepath.Base(r.File) != ".npmignore" {
		return asText
	}
	return asText || asGroups
}

// A Reader reads each ignore file once.
type Reader map[string][]*Rule

// Hiding returns the rule that hides a file of the package in root, or nil. Rules that waive accepts do not count.
// Git's rules are read from the top of the repository down, and npm's from root down.
func (r Reader) Hiding(root, file string, waive func(*Rule) bool) (*Rule, error) {
	top := repositoryTop(root)
	excluded, err := r.rules(top, filepath.Join(".git", "info", "exclude"))
	if err != nil {
		return nil, err
	}
	if rule, err := r.walk(top, file, ".gitignore", excluded, waive); rule != nil || err != nil {
		return rule, err
	}
	return r.walk(root, file, ".npmignore", nil, waive)
}

func (r Reader) walk(top, file, ignoreFile string, inherited []*Rule, waive func(*Rule) bool) (*Rule, error) {
	relative, err := filepath.Rel(top, file)
	if err != nil {
		return nil, err
	}
	rules, path, hiding := slices.Clone(inherited), top, -1
	for name := range strings.SplitSeq(relative, string(filepath.Separator)) {
		own, err := r.rules(path, ignoreFile)
		if err != nil {
			return nil, err
		}
		rules, path = append(rules, own...), filepath.Join(path, name)
		for i := len(rules) - 1; i > hiding; i-- {
			if rule := rules[i]; rule.matches(path, path != file) && (rule.keeps || !waive(rule)) {
				if hiding = i; rule.keeps {
					hiding = -1
				}
				break
			}
		}
		// Git never looks inside a hidden folder. npm lets a later rule keep a file there.
		if hiding >= 0 && (path == file || ignoreFile == ".gitignore") {
			return rules[hiding], nil
		}
	}
	return nil, nil
}

func (r Reader) rules(dir, name string) ([]*Rule, error) {
	file := filepath.Join(dir, name)
	if rules, known := r[file]; known {
		return rules, nil
	}
	// In a linked work tree .git is a file.
	if info, err := os.Stat(filepath.Dir(file)); err != nil || !info.IsDir() {
		return nil, nil
	}
	text, err := textfile.Read(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	r[file] = nil
	for i, line := range strings.Split(text, "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		rule := &Rule{Position: diag.Position{File: file, Line: i + 1, Column: 1}, dir: dir}
		line, rule.keeps = strings.CutPrefix(line, "!")
		line, rule.foldersOnly = strings.CutSuffix(line, "/")
		if rule.glob = strings.TrimPrefix(line, "/"); !strings.Contains(line, "/") {
			rule.glob = "**/" + line
		}
		// The library lets "a/**" match a itself, which Git does not.
		if strings.HasSuffix(rule.glob, "/**") {
			rule.glob += "/*"
		}
		r[file] = append(r[file], rule)
	}
	return r[file], nil
}

// repositoryTop returns the top of the Git repository that holds root, or else root.
func repositoryTop(root string) string {
	for dir := root; ; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return root
		}
	}
}
