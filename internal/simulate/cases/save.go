package cases

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"dialogeval/internal/atomicfile"
)

// Export copies the built-in libraries into dir, and replaces no file there.
func Export(dir string) ([]string, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	names := slices.Concat(builtinFiles[Builtin], builtinFiles[BuiltinScripts])
	var paths []string
	for _, name := range names {
		path := filepath.Join(dir, name)
		if _, err := os.Lstat(path); err == nil {
			return nil, fmt.Errorf("%s: %w", path, fs.ErrExist)
		}
		paths = append(paths, path)
	}
	for i, name := range names {
		text, err := library.ReadFile("library/" + name)
		if err == nil {
			err = atomicfile.WriteBytes(paths[i], text)
		}
		if err != nil {
			return nil, err
		}
	}
	return paths, nil
}

// SaveVariants adds a new file to the library in dir, so that no file of the team's is rewritten.
func SaveVariants(dir string, variants []Case) (path string, err error) {
	var text bytes.Buffer
	if err := Write(&text, "Model-written variants.", variants); err != nil {
		return "", err
	}
	for n := 1; ; n++ {
		path = filepath.Join(dir, fmt.Sprintf("variants-%d.yaml", n))
		if _, err := os.Lstat(path); err != nil {
			return path, atomicfile.WriteBytes(path, text.Bytes())
		}
	}
}
