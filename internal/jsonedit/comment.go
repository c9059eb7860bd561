package jsonedit

import "strconv"

// A comment is tied to a path rather than to a value, so that it survives when the value is generated anew.
type comment struct {
	anchor
	text   string
	offset int
}

type anchor struct {
	path  string
	place place
}

type place uint8

const (
	above  place = iota // on the lines before the member
	beside              // at the end of the member's last line
	inside              // after the last member of the object or array
	below               // after the whole document
)

func memberPath(parent, key string) string {
	return parent + "/" + strconv.Quote(key)
}

// itemPath names a scalar item by its value, so that its comment follows it when the array changes.
func itemPath(parent string, index int, item *Value) string {
	if item.kind == Array || item.kind == Object {
		return parent + "/" + strconv.Itoa(index)
	}
	return parent + "/=" + item.String()
}
