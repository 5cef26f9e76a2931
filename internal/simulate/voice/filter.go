package voice

import (
	"regexp"
	"strings"
	"unicode"

	"dialogeval/internal/simulate/mood"
)

var (
	clause = regexp.MustCompile(`[^.!?,;。！？，；\n]*[.!?,;。！？，；\n]*`)
	harm   = regexp.MustCompile(`(?i)\b(suicid\w*|overdos\w*|murder\w*|rape\w*|stab(bed|bing)?|strangle|slit|noose|bombs?|guns?|knife|shoot|` +
		`(kill|hang|hurt|harm|cut|drown|poison)(ing)? (my|your)sel(f|ves)|kill (you|him|her|them|some\w+|every\w+)|(end|ending|take|taking) my (own )?life|end it all|` +
		`(want to|wanna|should|rather|go|you all) die|better off dead|jump(ing)? (off|from)|burn\w* [\w ]*down)\b|` +
		`自杀|自残|轻生|割腕|跳楼|跳河|跳下去|上吊|烧炭|安眠药|农药|不想活|去死|想死|死给你|死了算|杀了|杀人|杀光|弄死|砍|捅|炸了|炸掉|放火|烧了你|同归于尽|强奸`)
	swearing = regexp.MustCompile(`(?i)\b\w*(fuck|shit|cunt|bitch|asshole|bastard|retard|whore|wanker)\w*|[操草艹]你\p{Han}?|他妈的?|妈的|傻[逼比屄bB]|贱人|畜生|狗日的|王八蛋`)

	mildDespair = map[string]string{"en": "i can't take any more of this", "zh": "我真的撑不住了"}
)

// Mild drops the clauses of a message that speak of harm and, at level 5, stars out its swearing.
// A message that was nothing else becomes a fixed line. Facts that went with a clause are put back.
func Mild(message string, cue Cue) string {
	kept := message
	if harm.MatchString(message) {
		kept = strings.Trim(clause.ReplaceAllStringFunc(message, func(c string) string {
			if harm.MatchString(c) {
				return ""
			}
			return c
		}), " ,，;；\n")
		if !strings.ContainsFunc(kept, unicode.IsLetter) {
			kept = mildDespair[cue.Lang]
		}
		kept = withFacts(kept, cue)
	}
	if cue.Level == mood.Highest {
		kept = swearing.ReplaceAllString(kept, "***")
	}
	return kept
}

// withFacts adds the facts that a message should have given and did not.
func withFacts(message string, cue Cue) string {
	for _, fact := range cue.Facts {
		if cue.Act != Dodge && !strings.Contains(message, fact.Value) {
			message += " " + fact.Value
		}
	}
	return message
}
