package simcheck

import (
	"math"
	"regexp"
	"strings"
	"unicode"

	"dialogeval/internal/lang"
	"dialogeval/internal/report/summary"
	"dialogeval/internal/run/store"
	"dialogeval/pipeline/dialog"
)

var (
	// masks are what anonymisers leave: [数字x], <PHONE>, {{Order Number}}, runs of stars. They are nobody's style.
	masks   = regexp.MustCompile(`(#E-s)?\[[\pL\d_ ]{1,24}\]|<[A-Z][A-Z\d_ ]{1,24}>|\{\{[^{}]{1,32}\}\}|\B@user\b|[\w.@+-]*\*{3,}[\w.@*-]*`)
	unit    = regexp.MustCompile(`\p{Han}|[\p{Latin}\d]+(['’.,_-][\p{Latin}\d]+)*`)
	closing = regexp.MustCompile(`[.!?。！？…]["'”’)）]*$`)
	polite  = regexp.MustCompile(`(?i)\b(please|thanks?|appreciate|kindly|grateful|sorry|excuse me|could you|would you)\b|` +
		`谢谢|感谢|多谢|请问|请你|请帮|麻烦[你帮问]|您|劳驾|不好意思|辛苦了|打扰`)
	stock = regexp.MustCompile(`(?i)\b(i('d| would) (like|love|prefer|appreciate)|i (really )?appreciate|i understand|i('m| am) (looking|hoping|writing|reaching out) to|i was (hoping|wondering)|` +
		`could you please|thank you (so much |very much )?for (your|the)|that (would be|sounds) (great|good|helpful)|let('s| us) (proceed|go ahead)|please (proceed|go ahead|let me know)|` +
		`unfortunately|at your earliest|(absolutely|completely|totally|simply) unacceptable|(extremely|incredibly|deeply) (frustrat|disappoint)\w+|have a (great|wonderful|nice) day|assistance)\b|` +
		`我想咨询|我想了解|我理解|感谢[您你]的|非常感谢|希望(你们|您|贵)[^，。]{0,4}(能|可以)|尽快(为我|给我一个|给予)|合理的(解释|答复|解决方案)|(非常|十分|极其)(失望|不满|沮丧)|(无法|不可|不能)接受|贵(公司|司|平台)`)
	swearing = regexp.MustCompile(`(?i)\b(\w*fuck\w*|f\*+\w*|\w*shit\w*|damn\w*|goddamn\w*|bitch\w*|assholes?|ass|bastards?|crap\w*|wtf|ffs|stfu|bloody|piss\w*|cunts?|dick\w*|tmd|nmsl|cnm|sb)\b|` +
		`他妈|妈的|你妈|尼玛|特么|卧槽|我[操草靠]|[操草艹]你|傻[逼比屄bB]|狗屎|狗日|放屁|个屁|混蛋|王八蛋|畜生|去死|滚`)
)

// veryShort is the most units of a very short message. A Chinese word has about two characters.
var veryShort = map[string]int{lang.English: 3, lang.Chinese: 5}

// unmasked is what the user typed, as far as the log shows it.
func unmasked(message string) string {
	return strings.TrimSpace(masks.ReplaceAllString(strings.ReplaceAll(lang.Spoken(message), "’", "'"), " "))
}

// rates are the measures of config.RealismRates, by name.
type rates map[string]summary.Measure

type traitTally struct {
	length      summary.Mean
	hits, cases map[string]int
}

func (t *traitTally) count(name string, hit bool) {
	if t.cases == nil {
		t.hits, t.cases = map[string]int{}, map[string]int{}
	}
	t.cases[name]++
	if hit {
		t.hits[name]++
	}
}

func (t *traitTally) add(d store.Dialog, positions []int, language string) {
	var lengths []float64
	said := map[string]bool{}
	for _, i := range positions {
		m := d.Messages[i]
		typed := unmasked(m.Text)
		if typed == "" || typed != lang.Spoken(m.Text) && !strings.ContainsFunc(typed, unicode.IsLetter) {
			continue
		}
		units := unit.FindAllString(strings.ToLower(typed), -1)
		lengths = append(lengths, float64(len(units)))
		t.count("very_short", len(units) <= veryShort[language])
		t.count("closing_punctuation", closing.MatchString(typed))
		t.count("politeness", polite.MatchString(typed))
		t.count("stock_phrases", stock.MatchString(typed))
		if m.Anger != nil && *m.Anger >= store.AngryLevel {
			t.count("anger_without_swearing", !swearing.MatchString(typed))
		}
		// A dialog's first message can be neither, so a log of single queries measures neither.
		wording := strings.Join(units, " ")
		if len(said) > 0 {
			t.count("repeats", said[wording])
			t.count("bursts", d.Messages[i-1].Role == string(dialog.User))
		}
		said[wording] = true
	}
	t.length.Add(lengths...)
}

func (t *traitTally) rates() rates {
	all := rates{"length": t.length.Measure(0, math.Inf(1))}
	for name, cases := range t.cases {
		all[name] = summary.Rate(t.hits[name], cases)
	}
	return all
}
