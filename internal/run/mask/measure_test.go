package mask

import (
	"compress/gzip"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"dialogeval/internal/config"
	"dialogeval/internal/modeltest"
	"dialogeval/pipeline/dialog"
)

type share struct{ hits, of int }

func (s *share) count(hit bool) {
	if s.of++; hit {
		s.hits++
	}
}

func (s share) rate() float64 { return float64(s.hits) / float64(s.of) }

// partOf gives what became of the bytes from start to end of a text.
func partOf(masked, text string, start, end int) string {
	from := utf8.RuneCountInString(text[:start])
	return string([]rune(masked)[from : from+utf8.RuneCountInString(text[start:end])])
}

var mark = regexp.MustCompile(`⟦(\w):(.*?)⟧`)

// TestShareHidden gives the figures of docs/privacy.md. A value counts as hidden when none of its letters and digits is left.
func TestShareHidden(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txt")
	if len(files) == 0 {
		t.Fatal("no lines to measure")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) { measure(t, file) })
	}
}

func measure(t *testing.T, file string) {
	content, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	m := newMasker(t, config.Mask{})
	var numbers, people, births, readable share
	shares := map[string]*share{"s": &numbers, "n": &numbers, "p": &people, "a": &people, "b": &births}
	for line := range strings.Lines(string(content)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		line = strings.ReplaceAll(strings.TrimSpace(line), `\n`, "\n")
		question, marked, asked := strings.Cut(line, " ⇒ ")
		if !asked {
			question, marked = "", line
		}
		role := dialog.User
		if reply, ok := strings.CutPrefix(marked, "bot: "); ok {
			role, marked = dialog.Bot, reply
		} else if strings.HasPrefix(marked, "{") {
			role = dialog.Tool
		}
		text := mark.ReplaceAllString(marked, "$2")
		masked := m.Dialog(dialog.Dialog{Messages: []dialog.Message{{Role: dialog.Bot, Text: question}, {Role: role, Text: text}}}).Text(text)
		for _, at := range mark.FindAllStringSubmatchIndex(marked, -1) {
			kind, value := marked[at[2]:at[3]], marked[at[4]:at[5]]
			start := len(mark.ReplaceAllString(marked[:at[0]], "$2"))
			left := partOf(masked, text, start, start+len(value))
			tally, right := shares[kind], !strings.ContainsFunc(left, isAlphanumeric)
			if kind == "k" {
				tally, right = &readable, left == value
			}
			if tally.count(right); !right {
				t.Logf("wrong: %s in %q", value, masked)
			}
		}
	}
	t.Logf("secrets and numbers %v, names and addresses %v, birth dates %v, left readable %v", numbers, people, births, readable)
	if numbers.rate() < 0.95 || people.rate() < 0.85 || births.rate() < 0.85 || readable.rate() < 0.99 {
		t.Error("want 95%, 85%, 85% and 99%")
	}
}

var orderOrAmount = regexp.MustCompile(`#?\bW\d{7}\b|\$ ?\d[\d,]*(?:\.\d+)?|` +
	`"(?:\w*(?:order|reservation|booking|bill|item|product)_id|reference|\w*(?:price|amount|total|balance|fee|due)\w*)": *"?([\w#.-]*\d[\w.-]*)`)

func TestOrderNumbersAndAmountsOfRealAgentsStayReadable(t *testing.T) {
	file, err := os.Open(modeltest.Shared(t, "real/agents.dev.jsonl.gz"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	lines, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	m := newMasker(t, config.Mask{})
	var hidden share
	for records := json.NewDecoder(lines); records.More(); {
		var record struct {
			Messages []struct{ Role, Content string }
		}
		if err := records.Decode(&record); err != nil {
			t.Fatal(err)
		}
		var d dialog.Dialog
		for _, logged := range record.Messages {
			d.Messages = append(d.Messages, dialog.Message{Role: dialog.Role(strings.Replace(logged.Role, "assistant", "bot", 1)), Text: logged.Content})
		}
		scope := m.Dialog(d)
		for _, message := range d.Messages {
			masked := scope.Text(message.Text)
			for _, s := range matches(orderOrAmount, message.Text) {
				hidden.count(partOf(masked, message.Text, s.start, s.end) != message.Text[s.start:s.end])
			}
		}
	}
	if t.Logf("hidden: %v", hidden); hidden.of == 0 || hidden.rate() >= 0.01 {
		t.Error("want under 1%")
	}
}
