package packlist

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// workspaceLines returns the ignore lines that a member of an npm workspace inherits from the folders above it.
func workspaceLines(root string) (lines []string, err error) {
	top := workspaceRoot(root)
	for dir := root; top != "" && dir != top; {
		dir = filepath.Dir(dir)
		outer, err := ignoreLines(dir)
		if err != nil {
			return nil, err
		}
		lines = append(outer, lines...)
	}
	return lines, nil
}

// workspaceRoot returns the nearest folder that lists root among its workspaces, or "".
func workspaceRoot(root string) string {
	for dir := root; dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		pkg, _ := readPackage(dir)
		member, _ := filepath.Rel(dir, root)
		isMember := false
		for _, item := range slices.Concat(pkg.Get("workspaces").Strings(), pkg.Get("workspaces", "packages").Strings()) {
			if glob, excludes := strings.CutPrefix(item, "!"); doublestar.MatchUnvalidated(path.Clean(glob), filepath.ToSlash(member)) {
				isMember = !excludes
			}
		}
		if isMember {
			return dir
		}
	}
	return ""
}
