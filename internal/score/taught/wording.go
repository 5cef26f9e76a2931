package taught

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strings"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
	"dialogeval/internal/lang"
)

// wording is a text without its case, spacing and punctuation. Without values it also lacks the numbers,
// codes and addresses that a stock reply is filled with, and so is the same whether or not those are masked.
func wording(text string, values bool) string {
	var words []string
	for _, token := range lang.Tokens(text) {
		if token.Class == lang.Word || token.Class == lang.Han || values && token.Class != lang.Mark {
			words = append(words, token.Text)
		}
	}
	return strings.Join(words, " ")
}

func hash(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\n")))
	return hex.EncodeToString(sum[:8])
}

// keys gives the hashes of a claim's wording: alone, and beside that of its evidence. They are equal if it has
// no evidence, and empty if it has no words. The values of a false statement are what is false, so they count.
// A claim may be a bare value or slot, which in another sentence is another claim.
func (s Suspicion) keys() (alone, withEvidence string) {
	values := fault.Untrue(s.Fault)
	sentence, claim := wording(s.Sentence, false), wording(s.Claim, values)
	if sentence+claim == "" {
		return "", ""
	}
	return hash(sentence, claim, ""), hash(sentence, claim, wording(s.Evidence, values))
}

// learnWordings clears a wording that was marked as a false alarm, and never confirmed by anyone with as much say.
//
// A stock reply to a real risk, or a stock statement beside another record, may well be a fault. So a missed risk is
// cleared only beside the same evidence, and a false statement is until it has been cleared beside two.
func learnWordings(stored *config.Lesson, examples []example) {
	const byModel, byPerson = 1, 2
	cleared, confirmed, evidence := map[string]int{}, map[string]int{}, map[string]map[string]bool{}
	// An earlier calibration does not say whose marks it rests on, so only a person overrules it.
	for _, key := range stored.Cleared {
		cleared[key] = byPerson
	}
	for _, key := range stored.Confirmed {
		confirmed[key] = byModel
	}
	for _, e := range examples {
		alone, withEvidence := e.keys()
		say := byPerson
		if e.byModel {
			say = byModel
		}
		switch {
		case alone == "" || !e.reported:
		case e.real:
			confirmed[alone], confirmed[withEvidence] = max(confirmed[alone], say), max(confirmed[withEvidence], say)
		default:
			if evidence[alone] == nil {
				evidence[alone] = map[string]bool{}
			}
			evidence[alone][withEvidence] = true
			cleared[withEvidence] = max(cleared[withEvidence], say)
			if stored.Fault != fault.MissedRisk && (stored.Fault != fault.Contradiction || len(evidence[alone]) > 1) {
				cleared[alone] = max(cleared[alone], say)
			}
		}
	}
	stored.Cleared, stored.Confirmed = nil, nil
	for _, key := range slices.Sorted(maps.Keys(cleared)) {
		if cleared[key] > confirmed[key] {
			stored.Cleared = append(stored.Cleared, key)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(confirmed)) {
		if cleared[key] == 0 {
			stored.Confirmed = append(stored.Confirmed, key)
		}
	}
}
