package cases

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func load(t *testing.T, libraries ...string) []Case {
	t.Helper()
	library, err := Load(libraries...)
	if err != nil {
		t.Fatal(err)
	}
	return library
}

func TestArrayCoversEveryPair(t *testing.T) {
	library := load(t, Builtin)
	for seed := range uint64(3) {
		picks, err := Array(library, 200, nil, seed)
		if err != nil || len(picks) != 200 {
			t.Fatal(len(picks), err)
		}
		counts, pairs := map[string]int{}, map[[2]string]bool{}
		for _, p := range picks {
			cells := []string{"scenario=" + p.Scenario, "lang=" + p.Lang}
			for name, value := range p.Tags {
				cells = append(cells, name+"="+value)
			}
			for _, a := range cells {
				counts[a]++
				for _, b := range cells {
					pairs[[2]string{a, b}] = true
				}
			}
		}
		if counts["risk=none"] != 160 || counts["lang=zh"] != 100 || counts["scenario=wants-person"] != 40 ||
			counts["intensity=1"]+counts["intensity=2"] > 60 || len(counts) != 5+2+5+3+3+4+3+4 {
			t.Errorf("seed %d: %v", seed, counts)
		}
		for a := range maps.Keys(counts) {
			for b := range maps.Keys(counts) {
				forbidden := b == "scenario=cold-then-hot" && (a == "intensity=1" || a == "intensity=2")
				if a < b && strings.Split(a, "=")[0] != strings.Split(b, "=")[0] && pairs[[2]string{a, b}] == forbidden {
					t.Errorf("seed %d: %s with %s: covered is %v", seed, a, b, forbidden)
				}
			}
		}
	}
}

func TestOnly(t *testing.T) {
	library := load(t, Builtin, BuiltinScripts)
	picks, err := Array(library, 10, map[string]List{"lang": {"zh"}, Intensity: {"1"}, Risk: {"danger"}}, 1)
	if err != nil || len(picks) != 10+3 {
		t.Fatal(len(picks), err)
	}
	for _, p := range picks[:10] {
		if p.Lang != "zh" || p.Tags[Intensity] != "1" || p.Tags[Risk] != "danger" || p.Expected() != Handoff || p.Scenario == "cold-then-hot" {
			t.Errorf("%s: %v", p.Name, p.Tags)
		}
	}
	for want, only := range map[string]map[string]List{
		"no case of the library fits": {"lang": {"fr"}}, "is no dimension": {"mood": {"bad"}}, "one or more of 1, 2, 3, 4, 5": {Intensity: {"6"}},
	} {
		if _, err := Array(library, 10, only, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: %v", only, err)
		}
	}
}

func TestBadLibraries(t *testing.T) {
	const head = "cases:\n- {id: a, lang: en, expect: solve, "
	const step = "steps: [{say: hi, reached: {pattern: done}}]}\n"
	for text, want := range map[string]string{
		"version: 2\nstories: []": "version 2 is unknown",
		"":                        "want a list under the key cases",
		head + "stepz: []}":       `line 2: unknown key "stepz"`,
		head + "}":                "case a: want either steps or a script",

		head + "steps: [{say: hi}]}":                                     "step 1: reached: want a pattern",
		head + "steps: [{say: hi, reached: {pattern: '('}}]}":            "missing closing )",
		head + "steps: [{say: 'my {product}', reached: {pattern: a}}]}":  "{product} has no value",
		head + "steps: [{say: hi, complexity: 2, reached: {path: ok}}]}": "step 1 is played at every complexity",
		head + "script: [{say: hi, level: 9}]}":                          "script line 1: level: want 1 to 5",
		head + "asks_for_person: 2, " + step:                             "expect: handoff",
		head + "only: {cost: free}, " + step:                             "low, medium, high",
		head + step + "- {id: a, like: a}":                               "the id a is taken",
		head + step + "- {id: b, like: a, expect: handoff}":              "changes only the product and the channel",
		head + step + "- {id: b, like: c}":                               "like: c is no case",
	} {
		path := filepath.Join(t.TempDir(), "cases.yaml")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(path); err == nil || !strings.HasPrefix(err.Error(), path) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v; want %q", text, err, want)
		}
	}
}

func TestVariantsAreSavedToTheLibrary(t *testing.T) {
	dir := t.TempDir()
	if _, err := Export(dir); err != nil {
		t.Fatal(err)
	}
	if _, err := Export(dir); err == nil {
		t.Error("a second export replaced the files")
	}
	for _, id := range []string{"first", "second"} {
		if _, err := SaveVariants(dir, []Case{{ID: id, Like: "refund-missing-en", Product: "tent: " + id}}); err != nil {
			t.Fatal(err)
		}
	}
	library := load(t, dir)
	if want := len(load(t, Builtin, BuiltinScripts)) + 2; len(library) != want {
		t.Fatalf("%d cases, want %d", len(library), want)
	}
	v := library[slices.IndexFunc(library, func(c Case) bool { return c.ID == "second" })]
	if got := v.Fill(v.Steps[0].Say[0]); got != "the app says refunded for the tent: second but no money came" || v.Scenario != "refund-missing" {
		t.Errorf("%s: %s", v.Scenario, got)
	}
}
