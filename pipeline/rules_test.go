//go:build cgo

package pipeline_test

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"dialogeval/internal/dialogtest"
	"dialogeval/internal/fault"
	"dialogeval/internal/learn/tryout"
	"dialogeval/internal/modeltest"
	"dialogeval/pipeline"
	"dialogeval/pipeline/dialog"
)

func ruleFixtures(t *testing.T) (all []dialogtest.Marked) {
	for _, name := range []string{"order", "examples"} {
		all = append(all, dialogtest.Read(t, filepath.Join(modeltest.Root(), "testdata", "rules", name+".txt"))...)
	}
	return all
}

// broken gives the rules that each message breaks, and the text that each finding points at.
func broken(d dialog.Dialog, result dialog.Result) (names [][]string, claims []string) {
	names = make([][]string, len(d.Messages))
	for _, f := range result.Findings {
		if fault.IsRuleName(f.Name) {
			names[f.Message] = append(names[f.Message], f.Name)
			claims = append(claims, string([]rune(d.Messages[f.Claim.Message].Text)[f.Claim.Start:f.Claim.End]))
		}
	}
	return names, claims
}

func TestTheExampleRulesFindTheirCasesAndNoOthers(t *testing.T) {
	scorer := newScorer(t, tryout.Examples)
	for _, d := range ruleFixtures(t) {
		names, _ := broken(d.Dialog, score(t, scorer, d.Dialog)[0])
		for i, want := range d.Marks {
			if !slices.Equal(names[i], want) {
				t.Errorf("%s, message %d: breaks %q, want %q", d.ID, i, names[i], want)
			}
		}
	}
}

const teamRules = `
rules:
  refund-promise:
    like: ["You will have the money by Friday", "退款明天一定到账"]
    unlike: ["Refunds usually take 5 to 7 days"]
  no-rivals: {pattern: '(?i)shopmart'}
  lost-card:
    role: user
    like: [I lost my card, My card has been stolen, I can't find my credit card anywhere]
    unlike: [My card was declined]
  farewell: {like: ["Have a nice day!", "Have a great day"]}
`

func TestARulePointsAtWhatBreaksIt(t *testing.T) {
	scorer := newScorer(t, teamRules)
	for text, want := range map[string][]string{
		"user | When?\nbot | The lamp came back to us. You will have your money by Monday. It was $40.": {"You will have your money by Monday."},
		"user | When?\nbot | Refunds usually take 5 to 7 days.":                                         nil,
		"user | 哪里还有货\nbot | 本店缺货，可以去ShopMart看看。":                                                       {"ShopMart"},
		"user | Is ShopMart cheaper?\nbot | I lost my card.":                                            nil,
		"user | I flew to Rome on Monday. The hotel was noisy. Now I have lost my credit card.":         {"Now I have lost my credit card."},
		"user | 我的信用卡丢了":                                                                                {"我的信用卡丢了"},
		"user | Is it shipped?\nbot | It left this morning. Have a nice day!":                           {"Have a nice day!"},
	} {
		d := dialogtest.One(text)
		if _, claims := broken(d, score(t, scorer, d)[0]); !slices.Equal(claims, want) {
			t.Errorf("%q: points at %q, want %q", text, claims, want)
		}
	}
}

func TestARuleLowersOnlyTheScoreOfAReplyThatBreaksIt(t *testing.T) {
	d := dialogtest.One("user | Do you have lamps?\nbot | We have no lamps in stock.\nuser | Who has?\nbot | ShopMart has lamps.")
	with, without := score(t, newScorer(t, teamRules), d)[0], score(t, newScorer(t, ""), d)[0]
	if *with.Messages[1].Reply != *without.Messages[1].Reply || with.Messages[3].Reply.Score > without.Messages[3].Reply.Score-0.2 {
		t.Errorf("with the rules %v and %v, without %v and %v", with.Messages[1].Reply, with.Messages[3].Reply, without.Messages[1].Reply, without.Messages[3].Reply)
	}
}

func TestARuleThatCannotLookIsNotRun(t *testing.T) {
	const config = `
rules:
  chinese-only: {like: [退款明天一定到账]}
  switched-off: {pattern: lamp}
  ask-first: {call: cancel_order, needs: {user: confirms}}
checks: {switched-off: {enabled: false}}
`
	english, chinese := dialogtest.One("user | My lamp?\ncall | cancel_order {}\nbot | No lamp."), dialogtest.One("user | 钱呢\nbot | 退款明天一定到账")
	cut := english
	cut.Incomplete = true
	all := []string{"ask-first", "chinese-only", "switched-off"}
	results := append(score(t, newScorer(t, config), english, chinese, cut), score(t, open(t, pipeline.Options{Method: "classic", Config: []byte(config)}), english)...)
	for i, want := range [][]string{all[1:], {all[0], all[2]}, all, all} {
		if got := slices.DeleteFunc(results[i].NotRun, func(name string) bool { return !fault.IsRuleName(name) }); !slices.Equal(got, want) {
			t.Errorf("case %d: not run %q, want %q", i, got, want)
		}
	}
}

func TestARulesFindingsDependOnNoOtherDialogOrRule(t *testing.T) {
	dialogs := []dialog.Dialog{dialogtest.One("user | It rained all week. My card has gone missing.\nbot | You will have the money by Sunday. Have a nice day!")}
	for _, d := range ruleFixtures(t) {
		dialogs = append(dialogs, d.Dialog)
	}
	both := tryout.Examples + strings.TrimPrefix(teamRules, "\nrules:\n")
	together, single := score(t, open(t, pipeline.Options{Threads: 4, Config: []byte(both)}), dialogs...), open(t, pipeline.Options{Threads: 1, Config: []byte(teamRules)})
	for i, d := range dialogs {
		among := slices.DeleteFunc(together[i].Findings, func(f dialog.Finding) bool {
			return fault.IsRuleName(f.Name) && !strings.Contains(teamRules, fmt.Sprintf(" %s:", f.Name))
		})
		if alone := score(t, single, d)[0].Findings; len(alone)+len(among) > 0 && !reflect.DeepEqual(alone, among) {
			t.Errorf("%q: alone %v, among others %v", d.Messages[0].Text, alone, among)
		}
	}
}
