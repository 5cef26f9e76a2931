// Package config reads the one YAML schema that holds field mappings,
// calibration and gates. Each section has a file of its own.
package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"regexp"

	"go.yaml.in/yaml/v3"
)

// Version is the newest format version that this release reads.
const Version = 1

// Config is the merged content of the config files, over the defaults.
type Config struct {
	Version int `yaml:"version"`
	Scoring `yaml:",inline"`
	Input   Input `yaml:"input,omitempty"`
	Mask    Mask  `yaml:"mask,omitempty"`
	Run     Run   `yaml:"run"`

	Gates    Gates    `yaml:"quality_gates,omitempty"`
	Coverage Coverage `yaml:"coverage,omitempty"`
	FixList  FixList  `yaml:"fix_list,omitempty"`

	Simulate Simulate `yaml:"simulate"`
	Simcheck Simcheck `yaml:"simcheck"`
	Review   Review   `yaml:"review"`
}

// Error is a mistake in a config, as opposed to a failure of the work itself.
type Error struct {
	File string
	Err  error
}

func (e *Error) Error() string { return e.File + ": " + e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// Default is the config of a run that names no file.
func Default() Config {
	return Config{
		Version: Version,
		Scoring: defaultScoring(),
		Run:     defaultRun(),

		Simulate: defaultSimulate(),
		Simcheck: defaultSimcheck(),
		Review:   defaultReview(),
	}
}

func (c Config) validate() error {
	if c.Version != Version {
		return fmt.Errorf("version %d is unknown to this release, which reads version %d", c.Version, Version)
	}
	return errors.Join(
		c.Scoring.validate(),
		c.Input.validate(),
		c.Mask.validate(),
		c.Run.validate(),
		c.Gates.validate(),
		c.Coverage.validate(),
		c.FixList.validate(c.Faults()),
		c.Simulate.validate(),
		c.Simcheck.validate(),
		c.Review.validate(),
	)
}

// Load merges the files in order. A later file wins key by key, and replaces a list whole.
func Load(files ...string) (Config, error) {
	merged, c := map[string]any{}, Default()
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err == nil {
			c, err = layer(merged, text)
		}
		if err != nil {
			return Config{}, &Error{File: file, Err: err}
		}
	}
	return c, nil
}

// Parse reads one config from its text.
func Parse(text []byte) (Config, error) {
	c, err := layer(map[string]any{}, text)
	if err != nil {
		return Config{}, &Error{File: "config", Err: err}
	}
	return c, nil
}

// layer lays text over merged, in place, and returns the config that results.
func layer(merged map[string]any, text []byte) (Config, error) {
	// The file is decoded alone first, so that an error carries the file's own line number.
	if _, err := decode(text); err != nil {
		return Config{}, err
	}
	var tree map[string]any
	if err := yaml.Unmarshal(text, &tree); err != nil {
		return Config{}, err
	}
	mergeTrees(merged, tree)
	// In block style, the library writes a text of several lines that begins with white space as invalid YAML.
	all, err := yaml.Marshal(struct {
		All map[string]any `yaml:"all,flow"`
	}{merged})
	if err != nil {
		return Config{}, err
	}
	c, err := decode(bytes.TrimPrefix(all, []byte("all: ")))
	if err != nil {
		return Config{}, err
	}
	return c, c.validate()
}

var unknownField = regexp.MustCompile(`field (\S+) not found in type \S+`)

func decode(text []byte) (Config, error) {
	c := Default()
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(&c); err != nil && !errors.Is(err, io.EOF) {
		return Config{}, errors.New(unknownField.ReplaceAllString(err.Error(), `unknown key "$1"`))
	}
	return c, nil
}

func mergeTrees(into, from map[string]any) {
	for key, value := range from {
		old, wasMap := into[key].(map[string]any)
		if next, isMap := value.(map[string]any); wasMap && isMap {
			mergeTrees(old, next)
			from[key] = old
		}
	}
	maps.Copy(into, from)
}
