// Package templates holds the files of new plugins: those in common, and a folder for each type.
//
// Each is a working plugin whose id is plugin-id, whose tools begin with plugin_id and whose name is Plugin Name.
// Outside Markdown, the name may stand only inside a double-quoted string.
package templates

import "embed"

// Files are the templates.
//
//go:embed all:common tool provider hook service channel memory feature
var Files embed.FS
