// Package templates holds the files of new plugins: those in common, a folder for each type, and in toolkit what a
// released binary adds.
//
// Each is a working plugin whose id is plugin-id, whose tools begin with plugin_id and whose name is Plugin Name.
// Outside Markdown, the name may stand only inside a double-quoted string.
package templates

import "embed"

// Files are the templates.
//
//go:embed all:common all:toolkit tool provider hook service channel memory feature
var Files embed.FS
