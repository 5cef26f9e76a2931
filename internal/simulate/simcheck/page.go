package simcheck

import (
	_ "embed"
	"encoding/json"
	"io"
	"os"
	"path/filepath"

	"dialogeval/internal/atomicfile"
	"dialogeval/internal/report/page"
	"dialogeval/internal/run/store"
)

// The files that Write makes.
const (
	JSONFile = "simcheck.json"
	PageFile = "simcheck.html"
)

var (
	//go:embed assets/simcheck.css
	pageStyle string
	//go:embed assets/checks.js
	checksScript string
	//go:embed assets/spotcheck.js
	spotCheckScript string
	//go:embed assets/words_en.json
	englishWords []byte
	//go:embed assets/words_zh.json
	chineseWords []byte
)

// Write puts the result in dir, as JSON and as a page that fetches nothing and opens in lang.
func (r *Result) Write(dir, lang string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	if err := store.WriteJSON(filepath.Join(dir, JSONFile), r); err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(dir, PageFile), func(w io.Writer) error { return r.WritePage(w, lang, false) })
}

// Read gives the result that was written into a run's folder, with the ratings that are saved there now.
func Read(dir string) (*Result, error) {
	var r Result
	if err := store.ReadJSON(filepath.Join(dir, JSONFile), &r); err != nil {
		return nil, err
	}
	ratings, err := LoadRatings(dir)
	r.Rate(ratings)
	return &r, err
}

// WritePage writes the page. A served one sends its ratings to its server.
func (r *Result) WritePage(w io.Writer, lang string, served bool) error {
	thumb := map[string][2]float64{}
	for name, guide := range guides {
		thumb[name] = [2]float64{guide.least, guide.most}
	}
	return page.Document{Lang: lang, Served: served, Style: pageStyle, Script: checksScript + spotCheckScript, Data: map[string]any{
		"lang": lang, "served": served, "words": map[string]json.RawMessage{"en": englishWords, "zh": chineseWords},
		"result": r, "rules_of_thumb": thumb, "min_messages": minMessages,
	}}.Write(w)
}
