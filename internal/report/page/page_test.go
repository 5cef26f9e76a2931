package page

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"dialogeval/internal/fault"
	"dialogeval/internal/report/summary"
	"dialogeval/internal/run/store"
	"dialogeval/internal/runtest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// written gives a page, and the cases that its scripts will read.
func written(t *testing.T, runs []*store.Run) (string, casebook) {
	t.Helper()
	s, err := summary.Compute(t.Context(), runs, summary.Options{})
	must(t, err)
	must(t, s.CutTail(t.Context(), t.TempDir(), func(store.Message) error { return nil }))
	var page bytes.Buffer
	p, err := New(t.Context(), s, Options{FixTable: func(*summary.Summary, string) [][]string { return [][]string{{"header"}} }})
	must(t, err)
	must(t, p.Write(&page))
	_, encoded, _ := strings.Cut(page.String(), `id="data">`)
	encoded, _, _ = strings.Cut(encoded, "</script>")
	var book casebook
	must(t, json.Unmarshal([]byte(encoded), &book))
	return page.String(), book
}

// listed gives the cases of the main list, in its order.
func (b casebook) listed() (cases []Case) {
	for _, d := range b.Dialogs {
		cases = append(cases, slices.DeleteFunc(slices.Clone(d.Cases), func(c Case) bool { return !c.Listed })...)
	}
	slices.SortFunc(cases, func(a, b Case) int { return a.Rank - b.Rank })
	return cases
}

func TestSizeIsBoundedAndNoFaultIsCrowdedOut(t *testing.T) {
	var chats []*runtest.Chat
	for n := range 600 {
		// Each < takes six bytes in the page.
		long := fmt.Sprint(n, strings.Repeat("<", 3000))
		chats = append(chats, runtest.New(long).Meta("channel="+long).User(3, long+"?").Bot(0.1, long+"!").Fault(fault.All[n%6].Name, 0.9))
	}
	last := runtest.New("last").User(2, "Still broken.").Bot(0.9, "Rate us!").Fault(fault.ToneDeaf, 0.5)
	page, book := written(t, runtest.Run(t, append(chats, last)...))
	if len(page) > MaxBytes || len(page) < MaxBytes*9/10 {
		t.Errorf("the page has %d bytes", len(page))
	}
	cases := book.listed()
	if first, last := cases[0], cases[len(cases)-1]; first.Fault != fault.MissedRisk || last.Fault != fault.ToneDeaf {
		t.Errorf("the cases run from %s to %s", first.Fault, last.Fault)
	}
	if book.Dialogs[0].Shortened || !book.Dialogs[len(book.Dialogs)-1].Shortened {
		t.Error("want whole dialogs while there is room, and shortened ones after")
	}
}

func TestLongDialogKeepsItsCase(t *testing.T) {
	chat := runtest.New("long").Turns(make([]int, 2000)...).User(0, "It cost 50.").Bot(0.1, "It cost 15.").Fault(fault.Contradiction, 0.9).Turns(0, 0, 0)
	_, book := written(t, runtest.Run(t, chat))
	d := book.Dialogs[0]
	kept := slices.ContainsFunc(d.Messages, func(m message) bool { return m.Index == 4001 && m.Text == "It cost 15." })
	if !d.Shortened || !kept || d.Length != 4008 || len(d.Messages) > 100 {
		t.Errorf("%d of %d messages, shortened %v, with the case %v", len(d.Messages), d.Length, d.Shortened, kept)
	}
}

func TestRepeatsAreStoredOnce(t *testing.T) {
	policy := strings.Repeat("Returns are free. ", 50)
	chat := func(id string) *runtest.Chat {
		return runtest.New(id).User(0, policy).Bot(0.1, "They cost 5.").Fault(fault.Contradiction, 0.9)
	}
	_, book := written(t, slices.Concat(runtest.Run(t, chat("a"), chat("b")), runtest.Run(t, chat("a"))))
	if len(book.listed()) != 2 || !slices.Equal(book.Texts, []string{policy}) {
		t.Errorf("%d cases and %d texts, want 2 and 1", len(book.listed()), len(book.Texts))
	}
}

func TestQuotes(t *testing.T) {
	far := strings.Repeat("界", 1000)
	d := store.Dialog{Messages: []store.Message{
		{Role: "bot", ToolCalls: []store.ToolCall{{ID: "1", Name: "price", Arguments: "{}"}}},
		{Role: "tool", ToolCallID: "1", Text: far + "😀 50 元"},
	}}
	for span, want := range map[store.Span]*quote{
		{Message: 0}:                         {Role: "bot", Tool: "price", Marked: "{}"},
		{Message: 1, Start: 1002, End: 1004}: {Message: 1, Role: "tool", Tool: "price", Before: "…" + strings.Repeat("界", marginRunes-2) + "😀 ", Marked: "50", After: " 元"},
		{Message: 1, Start: 5, End: 9999}:    {Message: 1, Role: "tool", Tool: "price", Marked: strings.Repeat("界", quoteRunes) + "…"},
		{Message: 2}:                         nil,
	} {
		if got := quoteOf(d, span, true); !reflect.DeepEqual(got, want) {
			t.Errorf("quote of %+v = %+v", span, got)
		}
	}
}

func TestEachLanguageHasEveryPhrase(t *testing.T) {
	words := map[string]map[string]json.RawMessage{}
	for _, lang := range Languages {
		var phrases map[string]json.RawMessage
		must(t, json.Unmarshal([]byte(joined("words_"+lang+".json")), &phrases))
		words[lang] = phrases
	}
	var wanted []string
	for key := range words["en"] {
		wanted = append(wanted, key)
	}
	for _, m := range summary.Metrics {
		wanted = append(wanted, "metric."+m.Name)
	}
	scripts, err := fs.Glob(assets, "assets/*.js")
	must(t, err)
	for _, script := range scripts {
		for _, match := range regexp.MustCompile(`\bt\("([^"]+)"`).FindAllStringSubmatch(joined(strings.TrimPrefix(script, "assets/")), -1) {
			wanted = append(wanted, match[1])
		}
	}
	for lang, phrases := range words {
		for _, key := range wanted {
			if phrases[key] == nil {
				t.Errorf("%s has no phrase %q", lang, key)
			}
		}
	}
	for _, name := range fault.Names() {
		if words["zh"]["why."+name] == nil {
			t.Errorf("zh does not explain %s", name)
		}
	}
}
