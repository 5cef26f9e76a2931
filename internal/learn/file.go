package learn

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"go.yaml.in/yaml/v3"

	"dialogeval/internal/atomicfile"
	"dialogeval/internal/config"
)

// fittedFile is the part of the config schema that calibration sets.
type fittedFile struct {
	Version int                    `yaml:"version"`
	Weights *config.Weights        `yaml:"weights,omitempty"`
	Anger   *config.Anger          `yaml:"anger,omitempty"`
	Flags   map[string]float64     `yaml:"flags,omitempty"`
	Checks  map[string]fittedCheck `yaml:"checks,omitempty"`
	Taught  []config.Lesson        `yaml:"taught,omitempty"`
}

type fittedCheck struct {
	Threshold float64 `yaml:"threshold"`
}

// Write saves each setting that was fitted or is not the default. The
// file can so replace an earlier calibration that this one started from.
func (c Calibration) Write(path string) error {
	s, defaults := c.Settings, config.Default().Scoring
	changed := func(key string) bool {
		return slices.ContainsFunc(c.Fits, func(f Fit) bool { return f.Key == key && f.Decision == Changed })
	}
	file := fittedFile{Version: config.Version, Flags: map[string]float64{}, Checks: map[string]fittedCheck{}, Taught: s.Taught}
	if s.Weights != defaults.Weights || changed("weights") {
		file.Weights = &s.Weights
	}
	if !slices.Equal(s.Anger.Cuts, defaults.Anger.Cuts) || changed("anger.cuts") {
		file.Anger = &s.Anger
	}
	for _, f := range flags {
		if value := *f.threshold(&s); value != *f.threshold(&defaults) || changed("flags."+f.name) {
			file.Flags[f.name] = value
		}
	}
	for name, check := range s.Checks {
		if check.Threshold != nil {
			file.Checks[name] = fittedCheck{*check.Threshold}
		}
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := fmt.Fprintf(w, "# Written by `dialogeval calibrate` from %d labelled messages, for `score --config`.\n", c.Labels)
		encoder := yaml.NewEncoder(w)
		encoder.SetIndent(2)
		return errors.Join(err, encoder.Encode(file), encoder.Close())
	})
}

// CheckReplaceable refuses a path that has no folder, or whose file holds anything but a calibration.
func CheckReplaceable(path string) error {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		_, err = os.Stat(filepath.Dir(path))
		return err
	} else if err != nil {
		return err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(content))
	decoder.KnownFields(true)
	var file fittedFile
	if err := decoder.Decode(&file); err != nil && !errors.Is(err, io.EOF) || file.Version > config.Version {
		return fmt.Errorf("%s holds more than a calibration, and would lose it; name another file, and give `score` both with --config", path)
	}
	return nil
}
