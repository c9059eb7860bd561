package system

import "github.com/bmatcuk/doublestar/v4"

type globRequest struct{ Pattern, Name string }

// matchGlob matches one name. As in Node, a malformed pattern stands for itself.
func matchGlob(r globRequest) (bool, error) {
	matches, err := doublestar.Match(r.Pattern, r.Name)
	return matches || err != nil && r.Pattern == r.Name, nil
}
