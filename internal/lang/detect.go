package lang

import (
	"strings"
	"unicode"
)

// The languages that are told apart.
const (
	English = "en"
	Chinese = "zh"
	Other   = "other"
)

// Tally gathers the evidence for the language of one or more texts.
type Tally struct {
	han, kana, otherScript     int // letters
	latin, english, notEnglish int // words
}

// telltales are frequent English words, and those of other Latin-script languages that are not English words too.
var telltales = Words("text", "telltales")

// Add counts the letters and words of s.
func (t *Tally) Add(s string) {
	for _, r := range s {
		switch {
		case r < unicode.MaxASCII:
		case unicode.Is(unicode.Han, r):
			t.han++
		case unicode.In(r, unicode.Hiragana, unicode.Katakana):
			t.kana++
		case unicode.IsLetter(r) && !unicode.In(r, unicode.Latin, unicode.Common):
			t.otherScript++
		}
	}
	for word := range strings.FieldsFuncSeq(strings.ToLower(s), func(r rune) bool { return r != '\'' && !unicode.Is(unicode.Latin, r) }) {
		t.latin++
		switch telltales().Name(word) {
		case "english":
			t.english++
		case "foreign":
			t.notEnglish++
		}
	}
}

// Lang names the language of what was added, or is empty if that had no letters.
// Mixed text is Chinese, since only the multilingual encoder reads both; a
// Chinese name or a kaomoji in English text does not make it mixed.
func (t *Tally) Lang() string {
	switch {
	case t.otherScript > t.han+2*t.latin, t.kana > 2 && 4*t.kana > t.han+2*t.latin:
		return Other
	case t.han > 0 && 10*t.han >= t.latin:
		return Chinese
	case t.notEnglish >= 2 && t.notEnglish > t.english:
		return Other
	case t.latin > 0:
		return English
	}
	return ""
}

// Of names the language of one text.
func Of(s string) string {
	var t Tally
	t.Add(s)
	return t.Lang()
}

// Merge adds the counts of another tally.
func (t *Tally) Merge(other Tally) {
	*t = Tally{t.han + other.han, t.kana + other.kana, t.otherScript + other.otherScript,
		t.latin + other.latin, t.english + other.english, t.notEnglish + other.notEnglish}
}
