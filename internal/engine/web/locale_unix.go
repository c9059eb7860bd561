//go:build !windows

package web

import "os"

func systemLocaleName() string {
	for _, variable := range []string{"LC_ALL", "LC_MESSAGES", "LANG"} {
		if name, isSet := os.LookupEnv(variable); isSet {
			return name
		}
	}
	return "C"
}
