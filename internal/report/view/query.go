package view

import (
	"bytes"
	"cmp"
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"dialogeval/internal/fault"
	"dialogeval/internal/report/page"
	"dialogeval/internal/report/review"
	"dialogeval/internal/report/summary"
)

const (
	// An answer ends at whichever of these comes first.
	answerDialogs, answerBytes = 200, 4_000_000
	// hashPrefix is the least of a key or of a finding's id that finds it. Less would turn up by chance.
	hashPrefix = 8
)

// query is the page's filter. It picks the dialogs in which something may fit, and the page picks the cards.
type query struct {
	text        string
	terms, sets []string
	// fault is that of a figure's selection, and the rest are the filter's menus.
	fault, kind, severity, level, status string
	from                                 int
}

func parseQuery(values url.Values) query {
	from, _ := strconv.Atoi(values.Get("from")) // none is the start
	return query{
		fold(values.Get("text")), values["term"], values["set"],
		values.Get("fault"), values.Get("type"), values.Get("severity"), values.Get("level"), values.Get("status"), max(0, from),
	}
}

type answer struct {
	Dialogs []page.Dialog `json:"dialogs"`
	// Next is where the next answer begins, if there is one. Horizon is the rank of its first case, if the order is by rank alone.
	Next    *int `json:"next"`
	Horizon *int `json:"horizon"`
}

// The ways in which a dialog fits a query, the closest first.
const (
	byID = iota
	byPhrase
	byTerms
	unfit
)

// hit is a dialog that fits, and the rank of its first case that does, or -1.
type hit struct{ dialog, rank int }

func (x *index) answer(ctx context.Context, q query, marks review.Set) (answer, error) {
	fit, err := x.fits(ctx, q, marks)
	if err != nil {
		return answer{}, err
	}
	hits, a, room := x.inOrder(q, fit), answer{Dialogs: []page.Dialog{}}, answerBytes
	for i := q.from; i < len(hits); i++ {
		if len(a.Dialogs) == answerDialogs || room <= 0 {
			if a.Next = &i; len(q.terms) == 0 && len(q.sets) == 0 && hits[i].rank >= 0 {
				a.Horizon = &hits[i].rank
			}
			break
		}
		d, size, err := x.dialog(hits[i].dialog)
		if err != nil {
			return answer{}, err
		}
		a.Dialogs, room = append(a.Dialogs, d), room-size
	}
	return a, nil
}

func (q query) wantsMarked() bool { return q.status != "" && q.status != "open" }

// fits says how closely each dialog fits the query's sets, terms and status.
func (x *index) fits(ctx context.Context, q query, marks review.Set) ([]uint8, error) {
	fit, notes, marked := make([]uint8, len(x.ranks)), map[int]string{}, map[int]bool{}
	for _, mark := range marks.Marks() {
		if place, here := x.places[mark.SessionKey]; here {
			notes[place] += "\n" + fold(mark.Note)
			marked[place] = marked[place] || string(mark.Verdict) == q.status || string(mark.By) == q.status
		}
	}
	for i := range fit {
		if q.wantsMarked() && !marked[i] {
			fit[i] = unfit
		}
	}
	for _, name := range q.sets {
		line := []byte("\n" + name + "\n")
		if err := x.sets.each(ctx, func(i int, names []byte) {
			if !bytes.Contains(names, line) {
				fit[i] = unfit
			}
		}); err != nil {
			return nil, err
		}
	}
	if len(q.terms) == 0 {
		return fit, nil
	}
	return fit, x.texts.each(ctx, func(i int, record []byte) {
		if fit[i] != unfit {
			fit[i] = q.closeness(string(record) + notes[i])
		}
	})
}

func (q query) closeness(record string) uint8 {
	id, rest, _ := strings.Cut(record, "\n")
	hashes, text, _ := strings.Cut(rest, "\n")
	lacks := func(term string) bool {
		return !strings.Contains(text, term) && (len(term) < hashPrefix || !strings.Contains(hashes, term))
	}
	switch {
	case id == q.text:
		return byID
	case slices.ContainsFunc(q.terms, lacks):
		return unfit
	case strings.Contains(text, strings.Join(q.terms, " ")):
		return byPhrase
	}
	return byTerms
}

func (q query) takes(c *indexedCase) bool {
	kind, isRisk := page.TypeOf(c.Incident), c.Kind == summary.KindRisk || c.Fault == fault.MissedRisk
	return c.listed && (q.fault == "" || q.fault == kind) && (q.kind == "" || q.kind == kind || q.kind == "risk" && isRisk) &&
		(q.severity == "" || q.severity == cmp.Or(c.Severity, "none")) && (q.level == "" || c.Anger != nil && q.level == strconv.Itoa(*c.Anger))
}

// inOrder puts the dialogs in the order of their worst fitting cases. Those without one follow, unless only the main list is wanted.
func (x *index) inOrder(q query, fit []uint8) (hits []hit) {
	taken := make([]bool, len(fit))
	take := func(dialog, rank int) {
		if !taken[dialog] && fit[dialog] != unfit {
			hits, taken[dialog] = append(hits, hit{dialog, rank}), true
		}
	}
	for rank := range x.cases {
		if c := &x.cases[rank]; q.takes(c) {
			take(c.dialog, rank)
		}
	}
	if len(q.sets) > 0 || len(q.terms) > 0 || q.wantsMarked() {
		for dialog := range fit {
			take(dialog, -1)
		}
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(fit[a.dialog], fit[b.dialog]) })
	return hits
}
