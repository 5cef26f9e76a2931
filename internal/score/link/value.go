package link

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"dialogeval/extract"
	"dialogeval/internal/lang"
	"dialogeval/internal/lang/fact"
	"dialogeval/pipeline/dialog"
)

// A value is a property within its statement.
type value struct {
	*extract.Property
	in *statement
	// span covers the value, and field its clause, or its key too.
	span, field dialog.Span
	// key is equal for equal values, however they are spelt.
	key string
	// words are those of a name.
	words lang.Terms
}

func newValue(p *extract.Property, in *statement, span, field dialog.Span) *value {
	v := &value{Property: p, in: in, span: span, field: field}
	switch p.Kind {
	case extract.Amount, extract.Count, extract.Duration:
		v.key = numberKey(p.Low)
	case extract.ID:
		v.key = "#" + strings.TrimLeft(p.Value, "0")
	case extract.Time:
		v.key = "time " + strconv.Itoa(int(p.Low)%720)
	case extract.Date:
		v.key = "date " + p.Unit + p.Value
		if _, month, day := v.date(); p.Unit == fact.Calendar {
			v.key = dayKey(month, day)
			if month+day == 0 {
				v.key = "#" + p.Value[:4]
			}
		}
	case extract.Name:
		// A brand such as PayPal is one word, though a code such as InTransit is two.
		if v.words = lang.TermsOf(lang.Tokens(p.Value)); strings.Contains(p.Value, "_") || len(v.words) == 1 && !isChoice(v.words[0]) && (p.Key != "" || p.Unit != "") {
			v.words = lang.TermsOf(lang.NameTokens(p.Value))
		}
		v.key = "name " + strings.Join(v.words, " ")
	case extract.Choice:
		v.key, v.words = p.Value, lang.Terms{p.Value}
	case extract.Flag:
		v.key = "flag " + p.Value + " " + strings.Join(p.Attribute, " ")
	default:
		v.key = stateKey(p.Kind, p.Value, p.Negated)
	}
	return v
}

func idsAmong(values []*value) []*value {
	return slices.DeleteFunc(slices.Clone(values), func(v *value) bool { return v.Kind != extract.ID })
}

func isChoice(term string) bool {
	_, _, is := lang.Choice(term)
	return is
}

func numberKey(n float64) string {
	return "#" + strings.TrimLeft(strconv.FormatFloat(math.Round(n*100)/100, 'f', -1, 64), "0")
}

func dayKey(month, day int) string { return "date " + strconv.Itoa(month) + "-" + strconv.Itoa(day) }

func stateKey(kind extract.Kind, name string, negated bool) string {
	return string(kind) + " " + name + " " + strconv.FormatBool(negated)
}

// keys are all the forms in which a later message may give the value.
func (v *value) keys() []string {
	keys := []string{v.key}
	switch v.Kind {
	case extract.Amount, extract.Count, extract.Duration:
		keys = append(keys, numberKey(v.High))
	case extract.ID:
		// A card is named by its last digits, and an id by its number alone.
		if tail := v.Value[strings.LastIndexFunc(v.Value, func(r rune) bool { return r < '0' || r > '9' })+1:]; len(tail) >= 4 && tail[0] < 0x80 {
			keys = append(keys, "#"+strings.TrimLeft(tail, "0"), "#"+strings.TrimLeft(tail[len(tail)-4:], "0"))
		}
	case extract.Date:
		if year, month, day := v.date(); v.Unit == fact.Calendar {
			keys = append(keys, dayKey(0, day), dayKey(month, 0), numberKey(float64(year)))
			if year > 0 && day > 0 {
				keys = append(keys, "date "+fact.Weekday+strconv.Itoa((int(v.day().Weekday())+6)%7+1))
			}
		}
	}
	return keys
}

// date gives 0 for each part that a date leaves out.
func (v *value) date() (year, month, day int) {
	if v.Kind != extract.Date || v.Unit != fact.Calendar {
		return 0, 0, 0
	}
	part := func(from, to int) int {
		n, _ := strconv.Atoi(v.Value[from:to]) // XX is no number
		return n
	}
	return part(0, 4), part(5, 7), part(8, 10)
}

func (v *value) day() time.Time {
	year, month, day := v.date()
	return time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
}

func (v *value) isQuantity() bool {
	return v.Kind == extract.Amount || v.Kind == extract.Count || v.Kind == extract.Duration
}

func (v *value) isState() bool { return v.Kind == extract.Status || v.Kind == extract.Permission }

func (v *value) isExact() bool { return v.Bound == "" && v.Low == v.High }

// equals says whether two values can be the same.
func (v *value) equals(other *value) bool {
	switch {
	case v.Kind == extract.Name:
		return len(v.words) > 0 && (v.words.Covered(other.words) == 1 || !other.in.isRecord() && v.words.Covered(other.in.words) == 1)
	case v.Kind == extract.Time && v.Unit == "" && other.Unit == "":
		return other.Kind == extract.Time && v.Low == other.Low
	case v.Kind == extract.Duration && other.Kind == extract.Duration:
		return v.Low*fact.Minutes(v.Unit) == other.Low*fact.Minutes(other.Unit) || v.key == other.key && v.High == other.High
	case v.key == other.key:
		return true
	case v.Kind == extract.Date && other.Kind == extract.Date, v.Kind == extract.ID && other.Kind == extract.ID:
		return lang.NewTerms(other.keys()).Has(v.key) || lang.NewTerms(v.keys()).Has(other.key)
	}
	return v.isQuantity() && other.isQuantity() && other.High > other.Low && v.Low >= other.Low && v.High <= other.High
}

// isLike says whether other is the sort of value that could stand in v's place.
func (v *value) isLike(other *value) bool {
	switch {
	case v.isQuantity() && other.isQuantity():
		bare := func(v *value) bool { return v.Kind == extract.Count && v.Unit == "" }
		return bare(v) || bare(other) || v.Kind == other.Kind && (v.Kind != extract.Count || v.Unit == other.Unit || v.in.source != other.in.source)
	case v.Kind != other.Kind:
		return false
	case v.Kind == extract.ID:
		return len(v.Value)-len(other.Value) <= 1 && len(other.Value)-len(v.Value) <= 1
	case v.Kind == extract.Choice:
		return v.Unit == other.Unit
	case v.isState():
		return v.Value == other.Value || v.Kind == extract.Status && !v.Negated && !other.Negated
	}
	return true
}

// opposes says whether one value affirms what the other denies.
func (v *value) opposes(other *value) bool {
	return v.isState() && v.Kind == other.Kind && v.Value == other.Value && v.Negated != other.Negated
}

// clause gives the tokens of the value's clause or key, and the index of the value among them.
func (v *value) clause() (tokens []lang.Token, at int) {
	if v.in.isRecord() {
		tokens = lang.NameTokens(v.Key)
		return tokens, len(tokens)
	}
	from, to := v.in.tokensIn(v.From, v.To)
	at, _ = v.in.tokensIn(v.Start, v.End)
	return v.in.Tokens[from:to], at - from
}

// wordsAround are those of the rest of its sentence.
func (v *value) wordsAround() lang.Terms {
	from, to := v.in.tokensIn(v.Start, v.End)
	return lang.NewTerms(lang.TermsOf(v.in.Tokens[:from]), lang.TermsOf(v.in.Tokens[to:]))
}

// isDenied finds a value as in "not $20".
func (v *value) isDenied() bool { return !v.in.isRecord() && lang.Negated(v.clause()) }

// isAsserted says whether the text commits to the value, and does not ask, suppose or deny it.
func (v *value) isAsserted() bool { return !v.in.Asks() && !v.in.cues["supposes"] && !v.isDenied() }

func (v *value) spell() string {
	said := v.Value
	switch {
	case v.Kind == extract.Flag && v.Unit != "":
		said = "none"
	case v.Kind == extract.Flag:
		said = strconv.FormatBool(!v.Negated)
	case v.Kind == extract.Choice:
		_, said, _ = lang.Choice(said)
	case v.isState() && v.Negated:
		said = "not " + said
	case v.isQuantity() && v.Unit != "" && !strings.Contains(strings.ToLower(v.Key), v.Unit):
		said += " " + v.Unit
	}
	return strings.ReplaceAll(strings.TrimPrefix(v.Key+": "+said, ": "), "_", " ")
}

func same(a, b float64) bool { return math.Abs(a-b) < 0.0151 }
