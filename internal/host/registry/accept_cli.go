package registry

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

var (
	isCLIName = pattern(`[A-Za-z0-9][A-Za-z0-9_-]*`)
	// terminalControls matches CSI and OSC sequences, and lone control characters.
	terminalControls = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(\x07|\x1b\\)|\p{Cc}`)
	})
)

func acceptCLI(c *call) error {
	given := c.arg(1).Get("parentPath").Items()
	if parent := c.cliNames("command", given...); len(parent) == len(given) {
		return c.addCLI(parent)
	}
	return nil
}

func acceptNodeCLIFeature(c *call) error {
	return c.addCLI([]string{"nodes"})
}

func (c *call) addCLI(parent []string) error {
	var described []string
	for _, descriptor := range c.arg(1).Get("descriptors").Items() {
		name := c.cliNames("descriptor", descriptor.Get("name"))
		description := terminalControls().ReplaceAllString(c.mustText(descriptor.Get("description"), "a descriptor's description"), "")
		if strings.TrimSpace(description) != "" {
			described = append(described, name...)
		}
	}
	var paths []string
	lazy := true
	for _, name := range append(c.cliNames("command", c.arg(1).Get("commands").Items()...), described...) {
		lazy = lazy && slices.Contains(described, name)
		if path := strings.Join(append(slices.Clone(parent), name), " "); !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	if len(paths) == 0 {
		return invalid("cli registration missing explicit commands metadata")
	}
	if path, owner := c.claimAll(c.method.thing, paths); owner != "" {
		return duplicate("cli command already registered: %s (%s)", path, owner)
	}
	c.add(paths...).Detail = map[bool]string{true: "lazy", false: "eager"}[lazy]
	return nil
}

// cliNames returns the valid names, and reports each of the others.
func (c *call) cliNames(role string, given ...value) (names []string) {
	for _, item := range given {
		if name := c.mustText(item, "each "+role+" name"); isCLIName(name) {
			names = append(names, name)
		} else {
			c.report(invalid("invalid cli %s name: %s", role, quoted(name)))
		}
	}
	return names
}
