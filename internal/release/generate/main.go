// Generate writes the tables of every stable release that npm serves. It needs npm and Node.js.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"openclaw/internal/files/textfile"
	"openclaw/internal/release"
	"openclaw/internal/release/version"
)

// oldest is the first release with today's plugin SDK.
const oldest = "2026.3.22"

type tables map[release.Table][]string

func main() {
	again := flag.String("again", "", "also read the known releases from this `version` on")
	keep := flag.String("keep", "", "`folder` in which unpacked releases are kept for the next run")
	if flag.Parse(); flag.NArg() != 1 {
		log.Fatal("usage: generate [-again VERSION] [-keep FOLDER] FILE")
	}
	if err := generate(context.Background(), flag.Arg(0), *again, *keep); err != nil {
		log.Fatal(err)
	}
}

func generate(ctx context.Context, file, again, keep string) (err error) {
	var published []string
	if err := runJSON(exec.CommandContext(ctx, "npm", "view", "openclaw", "versions", "--json"), &published); err != nil {
		return err
	}
	byVersion := map[string]tables{}
	for _, known := range release.All() {
		byVersion[known.Version()] = tables{}
		for _, table := range release.Tables() {
			byVersion[known.Version()][table] = known.Names(table)
		}
	}
	// What was read is written even if a later release fails.
	defer func() {
		err = errors.Join(err, textfile.Replace(textfile.File{Path: file, Content: []byte(format(byVersion))}))
	}()
	stable := regexp.MustCompile(`^[\d.]+(-\d+)?$`)
	for _, name := range published {
		if !stable.MatchString(name) || !version.AtLeast(name, oldest) || byVersion[name] != nil && (again == "" || !version.AtLeast(name, again)) {
			continue
		}
		log.Println("reading", name)
		found, err := read(ctx, name, keep)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		byVersion[name] = found
	}
	return nil
}

func runJSON(command *exec.Cmd, result any) error {
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return fmt.Errorf("%s: %w", command.Args[0], err)
	}
	return json.Unmarshal(output, result)
}

// format puts the names that the same releases have in a table on one line.
func format(byVersion map[string]tables) string {
	versions := slices.SortedFunc(maps.Keys(byVersion), func(a, b string) int {
		if version.AtLeast(a, b) {
			return 1
		}
		return -1
	})
	having := map[[2]string][]int{}
	for i, name := range versions {
		for table, names := range byVersion[name] {
			for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
				key := [2]string{string(table), name}
				having[key] = append(having[key], i)
			}
		}
	}
	rows := map[string][]string{}
	for key, indexes := range having {
		head := key[0] + " " + spans(indexes, versions)
		rows[head] = append(rows[head], key[1])
	}
	lines := []string{strings.Join(versions, " ")}
	for _, head := range slices.Sorted(maps.Keys(rows)) {
		lines = append(lines, head+" "+strings.Join(slices.Sorted(slices.Values(rows[head])), " "))
	}
	return strings.Join(lines, "\n") + "\n"
}

func spans(indexes []int, versions []string) string {
	var runs []string
	for _, i := range indexes {
		if !slices.Contains(indexes, i-1) {
			runs = append(runs, versions[i]+"..")
		}
		if !slices.Contains(indexes, i+1) && i < len(versions)-1 {
			runs[len(runs)-1] += versions[i]
		}
	}
	return strings.Join(runs, ",")
}
