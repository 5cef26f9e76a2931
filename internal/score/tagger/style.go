package tagger

import (
	"math"
	"strings"
	"unicode"

	"dialogeval/pipeline/dialog"
)

// style measures what the tokenizers lose or the mean of the tokens blurs:
// capitals, piled signs, repeats and emoji. It also tells the network who speaks.
func style(role dialog.Role, s string) []float32 {
	var letters, shouted, exclaimed, asked, pile, longestPile int
	runes := []rune(s)
	for _, r := range runes {
		isExclamation, isQuestion := r == '!' || r == '！', r == '?' || r == '？'
		exclaimed, asked = exclaimed+count(isExclamation), asked+count(isQuestion)
		pile = (pile + 1) * count(isExclamation || isQuestion)
		longestPile = max(longestPile, pile)
	}
	for word := range strings.FieldsSeq(s) {
		// A code such as AB12CD is no shout.
		if word = strings.TrimFunc(word, unicode.IsPunct); len(word) > 1 && !strings.ContainsAny(word, "0123456789") && strings.ToLower(word) != strings.ToUpper(word) {
			letters += len(word)
			shouted += len(word) * count(word == strings.ToUpper(word))
		}
	}
	scaled := func(n int) float32 { return float32(math.Log1p(float64(min(n, 200)))) / 2 }
	return []float32{
		flag(role == dialog.User), flag(role == dialog.Bot || role == dialog.Agent),
		float32(shouted) / float32(max(letters, 8)), scaled(shouted),
		scaled(exclaimed), scaled(asked), scaled(longestPile),
		repeatedShare(runes), scaled(len(runes)),
		flag(strings.ContainsAny(s, "😡🤬😠😤🖕💢👎🙄😒")), flag(strings.ContainsAny(s, "😭😢😞😔💔😩😫")),
		flag(strings.ContainsAny(s, "😊🙂😀😄😁👍🙏🎉🌹✨🥰")),
	}
}

// repeatedShare is the share of short runs of characters that came before in the same message.
func repeatedShare(runes []rune) float32 {
	seen := map[string]bool{}
	repeats := 0
	for i, r := range runes {
		length := 5
		if unicode.Is(unicode.Han, r) {
			length = 2
		}
		if i+length <= len(runes) {
			run := strings.ToLower(string(runes[i : i+length]))
			repeats += count(seen[run])
			seen[run] = true
		}
	}
	// Ordinary prose repeats itself more as it grows, which is not frenzy.
	return float32(repeats) / float32(len(runes)) * min(1, 100/float32(len(runes)))
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

func flag(b bool) float32 { return float32(count(b)) }
