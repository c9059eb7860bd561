package commands

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"openclaw/internal/diag"
	"openclaw/internal/engine/coverage"
	"openclaw/internal/ui/terminal"
)

// coverageFile is in the plugin's folder, where editors and CI services look for it.
const coverageFile = "coverage/lcov.info"

// maxGaps bounds the runs of uncovered lines that are listed for one file.
const maxGaps = 8

// addCoverageFlag wraps the command's RunE.
func (f *testFlags) addCoverageFlag(command *cobra.Command) {
	run, isWanted := command.RunE, command.Flags().Bool("coverage", false, "run on Node, and write the lines that ran to "+coverageFile)
	command.RunE = func(command *cobra.Command, args []string) error {
		if *isWanted {
			if err := f.requireNode(command, "--coverage"); err != nil {
				return err
			}
			f.options.Engine.Coverage = new(coverage.Counter)
		}
		return run(command, args)
	}
}

// reportCoverage writes and sums up what has run since the last report, if --coverage is given.
func (f *testFlags) reportCoverage(to *terminal.Printer) error {
	if f.options.Engine.Coverage == nil {
		return nil
	}
	files, lost := f.options.Engine.Coverage.Take()
	path := filepath.Join(f.options.Root, filepath.FromSlash(coverageFile))
	err := os.MkdirAll(filepath.Dir(path), 0o750)
	if err == nil {
		err = os.WriteFile(path, coverage.LCOV(files), 0o600)
	}
	if err != nil {
		return diag.Errorf("coverage-not-written", "cannot write the coverage: %v", err)
	}
	var rows []row
	covered, total := 0, 0
	for _, file := range files {
		covered, total = covered+file.Covered(), total+len(file.Lines)
		gaps := file.Gaps()
		if len(gaps) > maxGaps {
			gaps = append(gaps[:maxGaps], "…")
		}
		if len(gaps) > 0 {
			rows = append(rows, row{plain(terminal.ShortPath(file.Path)), plain(percent(file.Covered(), len(file.Lines))), dim("not run: " + strings.Join(gaps, ", "))})
		}
	}
	to.Linef("Coverage: %s of lines (%d of %d), in %s", percent(covered, total), covered, total, terminal.ShortPath(path))
	to.Table("  ", rows)
	if lost > 0 {
		to.Diagnostic(diag.Warningf("coverage-incomplete", "more lines may have run: %d of Node's processes ended without a count", lost))
	}
	return nil
}

// percent rounds down, so that 100% means every line.
func percent(part, whole int) string {
	return fmt.Sprint(100*part/max(whole, 1), "%")
}
