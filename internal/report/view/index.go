package view

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"dialogeval/internal/fault"
	"dialogeval/internal/report/page"
	"dialogeval/internal/report/summary"
	"dialogeval/pipeline/dialog"
)

// index has every dialog of a run, ready to be found and sent.
type index struct {
	// dialogs has each as the page takes it; sets, the names of its sets between line breaks; texts, what a search reads.
	dialogs, sets, texts *spool
	places               map[string]int
	// cases are in the order of the main list, with the unlisted ones last.
	cases []indexedCase
	// ranks has the place in cases of each of a dialog's cases.
	ranks  [][]int
	counts map[string]int
}

type indexedCase struct {
	// Incident has no text.
	summary.Incident
	dialog, nth int
	listed      bool
}

func newIndex(dir string) (_ *index, err error) {
	x := &index{places: map[string]int{}, counts: map[string]int{}}
	for _, s := range []**spool{&x.dialogs, &x.sets, &x.texts} {
		if *s, err = newSpool(dir); err != nil {
			return nil, errors.Join(err, x.close())
		}
	}
	return x, nil
}

func (x *index) add(e *summary.Entry, kinds fault.List) error {
	d, place := page.NewDialog(e), len(x.ranks)
	x.places[strings.Clone(d.Key)], x.ranks = place, append(x.ranks, make([]int, len(d.Cases)))
	for nth := range d.Cases {
		c := &d.Cases[nth]
		// A dismissed case keeps its place in the list, so that a reload moves nothing.
		if c.Listed = !e.Probe; c.Listed {
			x.counts[page.TypeOf(c.Incident)]++
		}
		in := c.Incident
		in.SessionID, in.Explanation, in.UserText, in.BotText = "", "", "", ""
		x.cases = append(x.cases, indexedCase{in, place, nth, c.Listed})
	}
	sets := []byte{'\n'}
	for name := range d.Sets {
		sets = append(append(sets, name...), '\n')
	}
	encoded, err := json.Marshal(d)
	return errors.Join(err, x.dialogs.add(encoded), x.sets.add(sets), x.texts.add(searched(d, kinds)))
}

// fold is how the page's scripts bring a text to the form in which it is searched.
func fold(text string) string {
	return strings.Join(strings.Fields(strings.ToLower(norm.NFKC.String(text))), " ")
}

// searched has a line for the id, one for the hashes, and one for each text. System prompts would match in every dialog.
func searched(d page.Dialog, kinds fault.List) []byte {
	hashes, texts := []string{d.Key}, []string{d.ID}
	for key, value := range d.Meta {
		texts = append(texts, key, value)
	}
	for _, m := range d.Messages {
		if m.Role == string(dialog.System) {
			continue
		}
		texts = append(texts, m.Text)
		for _, call := range m.ToolCalls {
			texts = append(texts, call.Name, call.Arguments)
		}
	}
	for _, c := range d.Cases {
		hashes, texts = append(hashes, c.Incident.Findings...), append(texts, c.Fault, c.Explanation)
		if at := kinds.Index(c.Fault); at >= 0 {
			texts = append(texts, kinds[at].En.Title, kinds[at].Zh.Title)
		}
	}
	lines := slices.Concat([]string{d.ID, strings.Join(hashes, " ")}, texts)
	for i, line := range lines {
		lines[i] = fold(line)
	}
	return []byte(strings.Join(lines, "\n"))
}

// finish ranks the cases, once every dialog has been added.
func (x *index) finish() error {
	slices.SortStableFunc(x.cases, func(a, b indexedCase) int {
		switch {
		case a.listed == b.listed:
			return summary.ByHarm(a.Incident, b.Incident)
		case a.listed:
			return -1
		}
		return 1
	})
	for rank, c := range x.cases {
		x.ranks[c.dialog][c.nth] = rank
	}
	return errors.Join(x.dialogs.writer.Flush(), x.sets.writer.Flush(), x.texts.writer.Flush())
}

// dialog also gives the bytes that the dialog takes.
func (x *index) dialog(place int) (d page.Dialog, size int, err error) {
	encoded, err := x.dialogs.at(place)
	if err == nil {
		err = json.Unmarshal(encoded, &d)
	}
	for nth := range d.Cases {
		d.Cases[nth].Rank = x.ranks[place][nth]
	}
	return d, len(encoded), err
}

func (x *index) close() (err error) {
	for _, s := range []*spool{x.dialogs, x.sets, x.texts} {
		if s != nil {
			err = errors.Join(err, s.close())
		}
	}
	return err
}
