// Command npmdist builds our npm packages: the launcher, and the binary for each platform. `make npm` runs it.
package main

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

// platforms gives Go's system and processor for each of npm's.
var platforms = map[string][2]string{
	"darwin-arm64": {"darwin", "arm64"}, "darwin-x64": {"darwin", "amd64"},
	"linux-arm64": {"linux", "arm64"}, "linux-x64": {"linux", "amd64"},
	"win32-arm64": {"windows", "arm64"}, "win32-x64": {"windows", "amd64"},
}

// semver has no build part, which npm would drop from the package and leave in the binary.
var semver = regexp.MustCompile(`^(0|[1-9]\d*)(\.(0|[1-9]\d*)){2}(-[0-9A-Za-z-]+(\.[0-9A-Za-z-]+)*)?$`)

func main() {
	d := distribution{repository: "."}
	flag.StringVar(&d.version, "version", "", "the packages' version")
	flag.StringVar(&d.out, "out", "", "the folder for the archives")
	flag.StringVar(&d.licenses, "licenses", "", "the folder with the licences of the code in the binary")
	published := flag.Bool("published", false, "the packages go to the registry, so new plugins may depend on them")
	flag.Parse()
	d.compile = func(platform, binary string) error {
		const setting = " -X openclaw/internal/program."
		build := exec.Command("go", "build", "-trimpath", "-o", binary,
			"-ldflags", fmt.Sprintf("-s -w%[1]sversion=%[2]s%[1]spublished=%[3]t", setting, d.version, *published), ".")
		build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+platforms[platform][0], "GOARCH="+platforms[platform][1])
		return run(build)
	}
	var err error
	if d.platforms, err = choosePlatforms(flag.Args()); err == nil {
		err = d.write()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}

// choosePlatforms returns all platforms if none is named.
func choosePlatforms(names []string) ([]string, error) {
	all := slices.Sorted(maps.Keys(platforms))
	if len(names) == 0 {
		return all, nil
	}
	for _, name := range names {
		if !slices.Contains(all, name) {
			return nil, errors.New("unknown platform " + name + ": choose from " + strings.Join(all, ", "))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names))), nil
}

func run(command *exec.Cmd) error {
	command.Stdout, command.Stderr = os.Stdout, os.Stderr
	if err := command.Run(); err != nil {
		return fmt.Errorf("%s: %w", command, err)
	}
	return nil
}
