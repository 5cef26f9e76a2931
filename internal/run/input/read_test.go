package input

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// TestCases reads the logs in testdata/*.txtar. Each has the sketch of its records under NAME.want, and may have a config.
func TestCases(t *testing.T) {
	for name, c := range loadCases(t) {
		t.Run(name, func(t *testing.T) {
			if got := sketch(readText(t, c["yaml"], c["log"])); got != strings.TrimSpace(c["want"]) {
				t.Errorf("got\n%s\nwant\n%s", got, c["want"])
			}
		})
	}
}

func loadCases(tb testing.TB) map[string]map[string]string {
	tb.Helper()
	paths, _ := filepath.Glob("testdata/*.txtar") // the pattern is well formed
	var files []txtar.File
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		files = append(files, archive.Files...)
	}
	cases := map[string]map[string]string{}
	for _, file := range files {
		name, part, _ := strings.Cut(file.Name, ".")
		if cases[name] == nil {
			cases[name] = map[string]string{}
		}
		cases[name][part] = string(file.Data)
	}
	return cases
}
