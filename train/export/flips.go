package main

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"unicode/utf8"

	"dialogeval/nli"
	"dialogeval/pipeline/dialog"
)

// polarities are ways to affirm and to deny one thing. The multilingual encoder was trained on
// paraphrases, so it barely tells the two apart until it sees many pairs that differ in nothing else.
var polarities = []struct{ yes, no []string }{
	{[]string{"可以", "支持", "能够"}, []string{"不能", "不可以", "不支持", "无法"}},
	{[]string{"已经", "已"}, []string{"还没", "尚未", "还未"}},
	{[]string{"需要"}, []string{"不需要", "无需", "不用"}},
	{[]string{"将会", "会"}, []string{"不会"}},
	{[]string{"包含", "包括"}, []string{"不包含", "不含", "不包括"}},
}

var (
	clauseEnd = regexp.MustCompile(`[，。；！：]`)
	// A question or a condition asserts nothing, and these words only look like those above.
	unflippable = regexp.MustCompile(`[？?吗]|如|若|是否|会[员议场计]|[一机协社开展聚]会`)
)

// addFlips pairs each Chinese clause of a bot with its denial, and with a rewording.
func (c *corpus) addFlips(random *rand.Rand) {
	for _, t := range c.trees {
		for _, n := range t.nodes {
			if t.Source != "dialogs" || t.Lang != "zh" || n.Role != dialog.Bot {
				continue
			}
			for _, clause := range clauseEnd.Split(n.Text, -1) {
				word, same, opposite := polarityOf(clause)
				if word == "" || utf8.RuneCountInString(clause) < 6 || unflippable.MatchString(clause) {
					continue
				}
				for i, words := range [][]string{opposite, same} {
					changed := strings.Replace(clause, word, words[random.IntN(len(words))], 1) + "。"
					texts := []nli.Pair{{Premise: clause + "。", Hypothesis: changed}, {Premise: changed, Hypothesis: clause + "。"}, {Premise: "Bot: " + n.Text, Hypothesis: changed}}
					c.pairs = append(c.pairs, pair{origin{"flips", t.Lang, t.HeldOut}, texts[random.IntN(len(texts))], "CE"[i : i+1]})
				}
			}
		}
	}
}

// polarityOf finds a word that affirms or denies, with the words that do the same and the opposite.
func polarityOf(clause string) (word string, same, opposite []string) {
	for _, p := range polarities {
		// A denial may hold its affirmation, so it is looked for first.
		for _, sides := range [][2][]string{{p.no, p.yes}, {p.yes, p.no}} {
			for _, word := range sides[0] {
				if strings.Contains(clause, word) {
					return word, sides[0], sides[1]
				}
			}
		}
	}
	return "", nil, nil
}
