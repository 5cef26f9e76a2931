// Package text has the string handling that several measures share.
package text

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

var (
	englishWords = wordSet(`the and is are was you your my i it to of for that this have has with not what can will please
		be we on at do don't i'm it's how thanks thank hi hello yes ok there would like need want`)
	// Frequent words of other Latin-script languages that are not English words too.
	foreignWords = wordSet(`el los las que por para una mi su con es está pero gracias hola usted pedido quiero
		le les des une est je vous pas mon ma votre nous pour avec bonjour merci commande et du
		der das und ich nicht ist sie mein meine ein eine zu wir ihre bitte danke wo wird
		não você meu uma obrigado olá il che non sono mio grazie della di
		het een niet ik mijn uw saya yang tidak anda dan ini nie się jest bir için ve tôi không của`)
)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for _, word := range strings.Fields(words) {
		set[word] = true
	}
	return set
}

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
		if englishWords[word] {
			t.english++
		} else if foreignWords[word] {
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

// Lang names the language of one text.
func Lang(s string) string {
	var t Tally
	t.Add(s)
	return t.Lang()
}

// Merge adds the counts of another tally.
func (t *Tally) Merge(other Tally) {
	*t = Tally{t.han + other.han, t.kana + other.kana, t.otherScript + other.otherScript,
		t.latin + other.latin, t.english + other.english, t.notEnglish + other.notEnglish}
}
