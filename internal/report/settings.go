package report

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"dialogeval/internal/config"
	"dialogeval/internal/run/store"
)

const settingsFile = ".report.json"

// Settings are how the report in a folder was made, so that it can be made again with marks.
type Settings struct {
	FormatVersion int `json:"format_version"`
	// Runs and Baseline are stored relative to the folder, which may be moved along with them.
	Runs     []string       `json:"runs"`
	Baseline []string       `json:"baseline,omitempty"`
	Lang     string         `json:"lang"`
	By       []string       `json:"by,omitempty"`
	Tail     float64        `json:"tail,omitempty"`
	FixList  config.FixList `json:"fix_list"`
}

// ReadSettings gives the zero value for a folder without any.
func ReadSettings(dir string) (Settings, error) {
	var s Settings
	if err := store.ReadJSON(filepath.Join(dir, settingsFile), &s); errors.Is(err, fs.ErrNotExist) {
		return s, nil
	} else if err != nil {
		return s, err
	}
	for _, paths := range [][]string{s.Runs, s.Baseline} {
		for i, path := range paths {
			if !filepath.IsAbs(path) {
				paths[i] = filepath.Join(resolved(dir), path)
			}
		}
	}
	return s, nil
}

// Write saves the settings in dir.
func (s Settings) Write(dir string) error {
	relative := func(paths []string) (out []string) {
		for _, path := range paths {
			path = resolved(path)
			if near, err := filepath.Rel(resolved(dir), path); err == nil { // a path on another drive has none
				path = near
			}
			out = append(out, path)
		}
		return out
	}
	s.FormatVersion, s.Runs, s.Baseline = store.FormatVersion, relative(s.Runs), relative(s.Baseline)
	return store.WriteJSON(filepath.Join(dir, settingsFile), s)
}

// resolved follows links, since ".." after one would lead elsewhere.
func resolved(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// AreOf says whether the settings are those of a report on exactly these folders.
func (s Settings) AreOf(dirs []string) bool {
	return slices.EqualFunc(s.Runs, dirs, func(own, dir string) bool { return resolved(own) == resolved(dir) })
}
