package summary

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"dialogeval/internal/lang"
)

// maxWordings bounds the wordings that are counted for a fault in a scenario. One that recurs is soon among them.
const maxWordings = 64

// patternShare is how many of a row's incidents must have a wording for it to be the row's pattern, or must have those of another row to be folded into it.
const patternShare = 0.2

// Pattern is what the bot said in several incidents, apart from numbers and codes.
type Pattern struct {
	Text      string `json:"text"`
	Incidents int    `json:"incidents"`
}

// wordings holds patterns by their words.
type wordings map[string]Pattern

func (w wordings) add(said string) {
	var words []string
	for _, t := range lang.Tokens(said) {
		if t.Class == lang.Word || t.Class == lang.Han {
			words = append(words, t.Text)
		}
	}
	key := strings.Join(words, " ")
	if _, known := w[key]; !known && len(w) >= maxWordings {
		maps.DeleteFunc(w, func(_ string, p Pattern) bool { return p.Incidents == 1 })
	}
	if _, known := w[key]; key != "" && (known || len(w) < maxWordings) {
		w.merge(wordings{key: {said, 1}})
	}
}

func (w wordings) merge(others wordings) {
	for key, p := range others {
		w[key] = Pattern{min(p.Text, cmp.Or(w[key].Text, p.Text)), w[key].Incidents + p.Incidents}
	}
}

// sharedWith counts the incidents whose wording the others have too.
func (w wordings) sharedWith(others wordings) (incidents int) {
	for key, p := range w {
		if _, shared := others[key]; shared {
			incidents += p.Incidents
		}
	}
	return incidents
}

func (w wordings) commonest(incidents int) *Pattern {
	all := slices.SortedFunc(maps.Values(w), func(a, b Pattern) int { return cmp.Or(b.Incidents-a.Incidents, cmp.Compare(a.Text, b.Text)) })
	if len(all) == 0 || float64(all[0].Incidents) < max(2, patternShare*float64(incidents)) {
		return nil
	}
	return &all[0]
}
