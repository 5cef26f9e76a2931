// Package page writes report.html: one file that holds its data, styles and
// scripts. The scripts put text from logs into text nodes only, and the page's
// content security policy forbids every request and every other script.
package page

import (
	"cmp"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"html/template"
	"io"
	"strings"

	"dialogeval/internal/report/review"
	"dialogeval/internal/report/summary"
)

// MaxBytes bounds the file, whatever the size of the run.
const MaxBytes = 4_800_000

// Languages lists those of the page, the default first. Each has a file of words.
var Languages = []string{"en", "zh"}

//go:embed assets
var assets embed.FS

// Options are what the page needs beside the summary.
type Options struct {
	// Lang is the language in which the page opens.
	Lang string
	// FixTable gives the fix list in a language: a header, and a row for each of the summary's fixes.
	FixTable func(s *summary.Summary, lang string) [][]string
	// Review holds the marks that the page starts with.
	Review review.Set
}

// Write writes the page of a summary whose tail has been cut.
func Write(ctx context.Context, w io.Writer, s *summary.Summary, options Options) error {
	options.Lang = cmp.Or(options.Lang, Languages[0])
	style := joined("base.css", "overview.css", "cases.css")
	script := joined("dom.js", "marks.js", "overview.js", "charts.js", "pictures.js", "chat.js", "card.js", "cases.js", "tables.js", "main.js")
	shell := joined("page.html")

	content := data{overview: newOverview(s, options)}
	room := MaxBytes - len(style) - len(script) - len(shell) - encodedSize(content)
	incidents := fairOrder(s.Incidents)
	refs := make([]summary.Ref, len(incidents))
	for i, in := range incidents {
		refs[i] = in.Ref
	}
	dialogs, err := s.Dialogs(ctx, refs)
	if err != nil {
		return err
	}
	content.casebook = newCasebook(incidents, dialogs, options.Review, room)

	// Marshal spells <, > and & as escapes, so no text can end the element that holds it.
	encoded, err := json.Marshal(content)
	if err != nil {
		return err
	}
	return template.Must(template.New("page").Parse(shell)).Execute(w, map[string]any{
		"Lang": options.Lang, "Data": template.JS(encoded), "Style": template.CSS(style), "Script": template.JS(script),
		"Policy": "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src " + digest(style) + "; script-src " + digest(script),
	})
}

// data is what the scripts read.
type data struct {
	overview
	casebook
}

func joined(names ...string) string {
	var all []byte
	for _, name := range names {
		content, err := assets.ReadFile("assets/" + name)
		if err != nil {
			panic(err) // the files are embedded
		}
		all = append(all, content...)
	}
	// A browser hashes a script after it has made its line ends \n, and a checkout may have others.
	return strings.ReplaceAll(string(all), "\r\n", "\n")
}

func digest(content string) string {
	sum := sha256.Sum256([]byte(content))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// encodedSize counts a separator too. A value that cannot be encoded fails later, in Write.
func encodedSize(value any) int {
	encoded, _ := json.Marshal(value)
	return len(encoded) + 1
}

// clip keeps at most limit code points.
func clip(text string, limit int) string {
	for at := range text {
		if limit--; limit < 0 {
			return text[:at] + "…"
		}
	}
	return text
}

func first[T any](list []T, limit int) []T { return append([]T{}, list[:min(len(list), limit)]...) }
