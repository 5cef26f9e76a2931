package pipeline

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"dialogeval"
	"dialogeval/internal/config"
	"dialogeval/internal/lang"
	"dialogeval/internal/model"
	"dialogeval/internal/model/fetch"
	"dialogeval/internal/model/graph"
	"dialogeval/internal/model/weights"
)

// Parts names the method, the engine, and the hash of each model and head that results can depend on.
func (s *Scorer) Parts() map[string]string { return maps.Clone(s.parts) }

// Fingerprint hashes the config and Parts. Results with one fingerprint are comparable.
func (s *Scorer) Fingerprint() string {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(s.parts)) {
		_, _ = fmt.Fprintln(hash, name, s.parts[name])
	}
	hash.Write(s.settings.YAML())
	return fmt.Sprintf("%x", hash.Sum(nil)[:8])
}

func (s *Scorer) hashParts() (map[string]string, error) {
	parts := map[string]string{"method": s.method, "engine": s.host.Engine, "graph": fmt.Sprint(graph.Version)}
	var err error
	if parts["rules"], err = hashFiles(dialogeval.Rules, lang.Data); err != nil {
		return nil, err
	}
	addModel := func(repo fetch.Repo) {
		if s.host.Engine == model.Hugot {
			repo = fetch.EnglishExport
		}
		for _, file := range repo.Files {
			parts[repo.Name+"/"+file.Path] = file.SHA256
		}
	}
	switch {
	case s.settings.Encoder != "":
		if err := hashEncoder(s.settings.Encoder, parts); err != nil {
			return nil, &config.Error{File: "config", Err: fmt.Errorf("encoder: %s: %w", s.settings.Encoder, err)}
		}
	case s.method == classicMethod:
		addModel(fetch.English)
	default:
		parts["decisions"] = fmt.Sprintf("%x", sha256.Sum256(weights.Decisions))
		if len(s.settings.Rules) > 0 {
			parts["matcher"] = fmt.Sprintf("%x", sha256.Sum256(weights.RulesFile))
		}
		parts["wording"] = weights.Wording().Hash
		for _, tuned := range weights.Networks {
			if s.host.Runs(tuned.Spec) {
				addModel(tuned.Spec.Repo)
				parts[tuned.Name] = tuned.Adapter().Hash
			}
		}
	}
	return parts, nil
}

// hashFiles leaves out tests, which change no result.
func hashFiles(trees ...fs.FS) (string, error) {
	hash := sha256.New()
	for _, tree := range trees {
		err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.HasSuffix(name, "_test.go") {
				return err
			}
			content, err := fs.ReadFile(tree, name)
			hash.Write(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))) // as a checkout on Windows has them
			return err
		})
		if err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), nil
}

func hashEncoder(dir string, parts map[string]string) error {
	files := os.DirFS(dir)
	return fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || name != fetch.Tokenizer && path.Ext(name) != ".onnx" {
			return err
		}
		content, err := fs.ReadFile(files, name)
		parts["encoder/"+name] = fmt.Sprintf("%x", sha256.Sum256(content))
		return err
	})
}
