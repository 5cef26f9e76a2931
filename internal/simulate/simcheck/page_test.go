package simcheck

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"dialogeval/internal/config"
)

func TestEachLanguageHasEveryPhrase(t *testing.T) {
	var english, chinese map[string]any
	for words, content := range map[*map[string]any][]byte{&english: englishWords, &chinese: chineseWords} {
		if err := json.Unmarshal(content, words); err != nil {
			t.Fatal(err)
		}
	}
	want := func(words map[string]any, keys ...string) {
		for _, key := range keys {
			if words[key] == nil {
				t.Errorf("no phrase %q", key)
			}
		}
	}
	for _, match := range regexp.MustCompile(`\bt\("([^"]+)"`).FindAllStringSubmatch(checksScript+spotCheckScript, -1) {
		want(english, match[1])
	}
	for _, rate := range config.RealismRates {
		want(english, "trait."+rate, "about."+rate)
		want(chinese, "lower."+rate, "higher."+rate)
	}
	for key := range english {
		want(chinese, key)
	}
}

func TestFilesOfRatings(t *testing.T) {
	dir := t.TempDir()
	if err := SaveRatings(dir, Ratings{{SessionKey: "a", Rating: Unsure}, {SessionKey: "b", Rating: Unsure}}); err != nil {
		t.Fatal(err)
	}
	const export = `{"format_version": 1, "ratings": [{"session_key": "a", "rating": "believable"}, {"session_key": "b", "rating": null}]}`
	for content, want := range map[string]string{
		export:            "",
		"\ufeff" + export: "",
		strings.Replace(export, "believable", "fine", 1): `rating 1: unknown rating "fine"`,
		`{"format_version": 1, "marks": []}`:             "has no ratings",
	} {
		path := filepath.Join(dir, "export.json")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		ratings, err := LoadRatings(dir, path)
		if want == "" && (err != nil || len(ratings) != 2 || ratings[0].Rating != Believable || ratings[1].Rating != Unsure) ||
			want != "" && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s gives %+v, %v", content, ratings, err)
		}
	}
}
