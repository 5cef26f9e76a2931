package main

import (
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"dialogeval/extract"
	"dialogeval/internal/lang"
	"dialogeval/pipeline/dialog"
)

// A valueSwapper changes a value that the dialog has given into another record's, or into one of the same sort from any reply.
type valueSwapper struct {
	random     *rand.Rand
	properties map[string][]extract.Property
	spellings  map[sort][]spelling
}

// A sort holds the values that can stand in each other's place.
type sort struct {
	lang, unit string
	kind       extract.Kind
}

type spelling struct {
	extract.Property
	text string
}

func (w *valueSwapper) read(text string) []extract.Property {
	if _, known := w.properties[text]; !known {
		w.properties[text] = extract.Properties(text)
	}
	return w.properties[text]
}

// learn takes in how a reply spells its values.
func (w *valueSwapper) learn(text string) {
	runes, language := []rune(text), lang.Of(text)
	for _, p := range w.read(text) {
		own := sort{language, p.Unit, p.Kind}
		w.spellings[own] = append(w.spellings[own], spelling{p, string(runes[p.Start:p.End])})
	}
}

func isQuantity(p extract.Property) bool {
	return p.Kind == extract.Amount || p.Kind == extract.Count || p.Kind == extract.Duration
}

func isState(p extract.Property) bool {
	return p.Kind == extract.Status || p.Kind == extract.Permission
}

func sameValue(a, b extract.Property) bool {
	switch {
	case isQuantity(a) && isQuantity(b):
		return a.Low == b.Low
	case a.Kind != b.Kind:
		return false
	case a.Kind == extract.Time:
		return int(a.Low)%720 == int(b.Low)%720
	case a.Kind == extract.Date && a.Unit == "" && b.Unit == "":
		return a.Value[4:] == b.Value[4:]
	}
	return strings.EqualFold(a.Value, b.Value) && a.Negated == b.Negated
}

// swap gives a few versions of a reply, each with a value of another kind changed and marked.
func (w *valueSwapper) swap(d dialog.Dialog, v verdict) (planted []study) {
	const most = 2
	var known []extract.Property
	for _, m := range slices.Backward(d.Messages[:v.Message]) {
		if m.Role != dialog.System {
			known = append(known, w.read(m.Text)...)
		}
	}
	text := d.Messages[v.Message].Text
	said, runes, swapped := slices.Clone(w.read(text)), []rune(text), map[extract.Kind]bool{}
	w.random.Shuffle(len(said), func(i, j int) { said[i], said[j] = said[j], said[i] })
	for _, p := range said {
		given := slices.IndexFunc(known, func(other extract.Property) bool {
			return sameValue(p, other) && (other.Key != "" || p.Kind != extract.Name && !isState(p)) && (!isQuantity(p) || p.Low > 1 && (other.Key != "" || other.Unit == p.Unit))
		})
		if given < 0 || swapped[p.Kind] || len(planted) == most {
			continue
		}
		if other := w.replacement(spelling{p, string(runes[p.Start:p.End])}, lang.Of(text), known[given], known); other != "" {
			v.Start, v.End, swapped[p.Kind] = p.Start, p.Start+len([]rune(other)), true
			planted = append(planted, cutAt(d, string(runes[:p.Start])+other+string(runes[p.End:]), v))
		}
	}
	return planted
}

// replacement is mostly a twin: what another record has under the same key. It is empty if there is none of the sort.
func (w *valueSwapper) replacement(old spelling, language string, given extract.Property, known []extract.Property) string {
	twins := slices.DeleteFunc(slices.Clone(known), func(p extract.Property) bool {
		return given.Key == "" || p.Key != given.Key || p.Kind != given.Kind || sameValue(p, given)
	})
	if w.random.IntN(3) == 0 && old.Kind != extract.Name {
		twins = nil
	}
	var twin extract.Property
	if len(twins) > 0 {
		twin = twins[w.random.IntN(min(len(twins), 12))]
	}
	switch at := figures.FindStringIndex(old.text); {
	case old.Kind == extract.Name:
		return twin.Value
	case old.Kind == extract.ID && len(twins) > 0:
		return map[bool]string{true: twin.Value, false: strings.ToUpper(twin.Value)}[old.text == strings.ToLower(old.text)]
	case old.Kind == extract.Amount && at != nil:
		if len(twins) == 0 {
			twin.Low = math.Ceil(old.Low*(0.5+w.random.Float64())) + old.Low - math.Floor(old.Low)
		}
		if twin.Low == old.Low {
			return ""
		}
		return old.text[:at[0]] + strconv.FormatFloat(twin.Low, 'f', -1, 32) + old.text[at[1]:]
	}
	pool, fallback := w.spellings[sort{language, old.Unit, old.Kind}], ""
	for range min(len(pool), 200) {
		other := pool[w.random.IntN(len(pool))]
		if sameValue(other.Property, old.Property) || isState(old.Property) && other.Value != old.Value || old.Kind == extract.ID && len(other.Value) != len(old.Value) {
			continue
		}
		if fallback = other.text; len(twins) == 0 || slices.ContainsFunc(twins, func(p extract.Property) bool { return sameValue(other.Property, p) }) {
			break
		}
	}
	return fallback
}

var figures = regexp.MustCompile(`\d([\d,.:]*\d)?`)
