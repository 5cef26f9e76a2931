package simcheck

import (
	_ "embed"
	"html/template"
	"io"
	"os"
	"path/filepath"

	"dialogeval/internal/atomicfile"
	"dialogeval/internal/run/store"
)

// The files that Write makes.
const (
	JSONFile = "simcheck.json"
	PageFile = "simcheck.html"
)

//go:embed page.html
var pageSource string

var page = template.Must(template.New(PageFile).Funcs(template.FuncMap{
	// These place a target level and an anger score in the chart.
	"x":     func(level int) int { return 50 + 50*level },
	"y":     func(anger float64) float64 { return 190 - 36*anger },
	"float": func(level int) float64 { return float64(level) },
}).Parse(pageSource))

// Write puts the result in dir, as JSON and as a page that fetches nothing.
func (r *Result) Write(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	if err := store.WriteJSON(filepath.Join(dir, JSONFile), r); err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(dir, PageFile), func(w io.Writer) error {
		return page.Execute(w, struct {
			*Result
			Sections []section
		}{r, r.sections()})
	})
}
