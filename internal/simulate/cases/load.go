package cases

import (
	"bytes"
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"dialogeval/internal/config"
)

// Version is the newest format version of a case file that this release reads.
const Version = 1

// The names of the libraries inside the binary.
const (
	Builtin        = "builtin"
	BuiltinScripts = "builtin:scripts"
)

//go:embed library/*.yaml
var library embed.FS

var builtinFiles = map[string][]string{Builtin: {"en.yaml", "zh.yaml"}, BuiltinScripts: {"scripts.yaml"}}

// file is the content of a case file.
type file struct {
	Version int    `yaml:"version"`
	Cases   []Case `yaml:"cases"`
}

type source struct {
	name string
	text []byte
}

// Load reads libraries: files, folders of .yaml files, or built-in names. A variant comes back as a whole
// case, with Like still set. Every error is a *config.Error.
func Load(libraries ...string) ([]Case, error) {
	var all []Case
	origin := map[string]string{}
	for _, name := range libraries {
		sources, err := read(name)
		if err != nil {
			return nil, &config.Error{File: name, Err: err}
		}
		for _, s := range sources {
			list, err := parse(s, origin)
			if err != nil {
				return nil, &config.Error{File: s.name, Err: err}
			}
			all = append(all, list...)
		}
	}
	for i, c := range all {
		whole, err := resolve(c, all)
		if err == nil {
			err = whole.validate()
		}
		if err != nil {
			return nil, &config.Error{File: origin[c.ID], Err: fmt.Errorf("case %s: %w", c.ID, err)}
		}
		all[i] = whole
	}
	return all, nil
}

func read(name string) (sources []source, err error) {
	files, readFile := []string{name}, os.ReadFile
	if builtin, ok := builtinFiles[name]; ok {
		files, readFile = builtin, func(name string) ([]byte, error) { return library.ReadFile("library/" + name) }
	} else if entries, err := os.ReadDir(name); err == nil {
		files = nil
		for _, entry := range entries {
			if ext := strings.ToLower(filepath.Ext(entry.Name())); (ext == ".yaml" || ext == ".yml") && entry.Name()[0] != '.' {
				files = append(files, filepath.Join(name, entry.Name()))
			}
		}
	}
	for _, f := range files {
		text, err := readFile(f)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("no such file or folder; the built-in libraries are %s and %s", Builtin, BuiltinScripts)
		} else if err != nil {
			return nil, err
		}
		sources = append(sources, source{f, text})
	}
	if len(sources) == 0 {
		return nil, errors.New("the folder has no .yaml file")
	}
	return sources, nil
}

var unknownField = regexp.MustCompile(`field (\S+) not found in type \S+`)

// parse notes in origin the file of each id.
func parse(s source, origin map[string]string) ([]Case, error) {
	var all []Case
	versions, decoder := yaml.NewDecoder(bytes.NewReader(s.text)), yaml.NewDecoder(bytes.NewReader(s.text))
	decoder.KnownFields(true)
	for {
		// A newer format may have keys that this one lacks, so its version is read first.
		var head struct{ Version int }
		if versions.Decode(&head) == nil && head.Version > Version {
			return nil, fmt.Errorf("version %d is unknown to this release, which reads version %d", head.Version, Version)
		}
		var f file
		if err := decoder.Decode(&f); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, errors.New(unknownField.ReplaceAllString(err.Error(), `unknown key "$1"`))
		}
		all = append(all, f.Cases...)
	}
	if len(all) == 0 {
		return nil, errors.New("want a list under the key cases")
	}
	for i, c := range all {
		if c.ID == "" {
			return nil, fmt.Errorf("case %d has no id", i+1)
		}
		if first, taken := origin[c.ID]; taken {
			return nil, fmt.Errorf("the id %s is taken by a case in %s", c.ID, first)
		}
		origin[c.ID] = s.name
	}
	return all, nil
}

func resolve(c Case, all []Case) (Case, error) {
	if c.Like == "" {
		c.Scenario = cmp.Or(c.Scenario, c.ID)
		return c, nil
	}
	if !reflect.DeepEqual(c, Case{ID: c.ID, Like: c.Like, Product: c.Product, Channel: c.Channel}) {
		return c, errors.New("a variant changes only the product and the channel")
	}
	i := slices.IndexFunc(all, func(base Case) bool { return base.ID == c.Like && base.Like == "" })
	if i < 0 {
		return c, fmt.Errorf("like: %s is no case, or is itself a variant", c.Like)
	}
	whole := all[i]
	whole.Scenario = cmp.Or(whole.Scenario, whole.ID)
	whole.ID, whole.Like, whole.Product, whole.Channel = c.ID, c.Like, cmp.Or(c.Product, whole.Product), cmp.Or(c.Channel, whole.Channel)
	return whole, nil
}
