package surface

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/pluginpath"
	"openclaw/internal/sdk/exports"
)

const settingsFile = "plugin-sdk-surface.json"

type settings struct {
	budgets  budgets
	testOnly *exports.List
	baseline string
}

// readSettings lays the variables over the file, and the options over both.
func readSettings(options Options) (*settings, error) {
	s := &settings{budgets: budgets{limits: map[string]int64{}}}
	file := options.Settings
	if beside := filepath.Join(options.Root, settingsFile); file == "" {
		if _, err := os.Lstat(beside); err == nil {
			file = beside
		}
	}
	if file != "" {
		if err := s.readFile(file); err != nil {
			return nil, err
		}
	}
	for _, kind := range budgetKinds {
		if options.LookupEnv == nil {
			break
		}
		// An empty value is refused like any other, or a mistake in a CI file would lift the budget in silence.
		if text, given := options.LookupEnv(variablePrefix + kind.variable); given {
			if problem := s.budgets.setText(kind.key, text, variablePrefix+kind.variable); problem != nil {
				return nil, problem
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(options.Budgets)) {
		if problem := s.budgets.setText(key, options.Budgets[key], "the budget "+key); problem != nil {
			return nil, problem
		}
	}
	return s, nil
}

func (s *settings) readFile(file string) error {
	document, err := jsonedit.ReadFile(file, jsonedit.JSON5)
	if errors.Is(err, fs.ErrNotExist) {
		return diag.Errorf("settings-invalid", "there is no settings file at %s", file)
	} else if err != nil {
		return err
	}
	invalid := func(value *jsonedit.Value, format string, args ...any) *diag.Diagnostic {
		return diag.Errorf("settings-invalid", format, args...).At(document.Position(value))
	}
	if document.Root.Kind() != jsonedit.Object {
		return invalid(document.Root, "the settings must be an object")
	}
	for key, value := range document.Root.Members() {
		switch key {
		case "budgets":
			if value.Kind() != jsonedit.Object {
				return invalid(value, "budgets must be an object")
			}
			for name, limit := range value.Members() {
				if problem := s.budgets.set(name, limit, "the budget "+name); problem != nil {
					return problem.At(document.Position(limit))
				}
			}
		case "testOnly":
			if s.testOnly, err = exports.NewList(document, value); err != nil {
				return err
			}
		case "baseline":
			if value.Text() == "" {
				return invalid(value, "baseline must be the path of a file")
			}
			s.baseline = pluginpath.Join(filepath.Dir(file), value.Text())
		default:
			return invalid(value, "there is no setting named %q", key).WithFix("The settings are budgets, testOnly and baseline.")
		}
	}
	return nil
}
