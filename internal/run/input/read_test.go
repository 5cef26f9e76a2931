package input

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// TestCases reads the logs in testdata/cases.txtar. Each has the sketch of its records under NAME.want, and may have a config.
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
	archive, err := txtar.ParseFile("testdata/cases.txtar")
	if err != nil {
		tb.Fatal(err)
	}
	cases := map[string]map[string]string{}
	for _, file := range archive.Files {
		name, part, _ := strings.Cut(file.Name, ".")
		if cases[name] == nil {
			cases[name] = map[string]string{}
		}
		cases[name][part] = string(file.Data)
	}
	return cases
}
