package simcheck

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"dialogeval/internal/config"
	"dialogeval/internal/run/store"
	"dialogeval/internal/simulate/simcheck/confusion"
	"dialogeval/pipeline/dialog"
)

type said struct {
	text   string
	target int // 0 for none
	anger  float64
}

// chat is a scored dialog in which the bot answers each message.
func chat(id, pair, lang string, messages ...said) store.Dialog {
	d, result := dialog.Dialog{ID: id, Meta: map[string]string{pairID: pair}}, dialog.Result{Lang: lang}
	for _, m := range messages {
		user := dialog.Message{Role: dialog.User, Text: m.text}
		if m.target > 0 {
			user.TargetLevel = &m.target
		}
		anger := min(max(m.anger, 0), topLevel)
		d.Messages = append(d.Messages, user, dialog.Message{Role: dialog.Bot, Text: "ok"})
		result.Messages = append(result.Messages, dialog.MessageResult{User: &dialog.UserLabels{Anger: int(math.Round(anger)), AngerScore: anger}}, dialog.MessageResult{})
	}
	return store.NewDialog("log", d, result, "test")
}

func runOf(t *testing.T, dialogs []store.Dialog) []*store.Run {
	t.Helper()
	dir := t.TempDir()
	if err := store.Write(dir, store.Manifest{}, dialogs); err != nil {
		t.Fatal(err)
	}
	runs, err := store.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	return runs
}

func check(t *testing.T, dialogs []store.Dialog, settings string, o Options) *Result {
	t.Helper()
	c, err := config.Parse([]byte(settings))
	if err != nil {
		t.Fatal(err)
	}
	o.Config = c.Simcheck
	result, err := Check(t.Context(), runOf(t, dialogs), o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// groups are counterfactual groups whose levels 1 to 5 are measured about the given angers.
func groups(count int, lang string, angers ...float64) (dialogs []store.Dialog) {
	rng := rand.New(rand.NewPCG(1, 1))
	for g := range count {
		for i, anger := range angers {
			pair := fmt.Sprint(lang, g)
			dialogs = append(dialogs, chat(fmt.Sprint(pair, "-", i), pair, lang, said{pair, 1, 5}, said{"now", i + 1, anger + 0.3*rng.NormFloat64()}))
		}
	}
	return dialogs
}

func verdicts(steps []Step) (all []Verdict) {
	for _, s := range steps {
		all = append(all, s.Verdict)
	}
	return all
}

func TestLevelVerdicts(t *testing.T) {
	const P, F, I = Pass, Fail, Inconclusive
	for name, c := range map[string]struct {
		dialogs  []store.Dialog
		settings string
		steps    []Verdict
		verdict  Verdict
	}{
		"rising":       {groups(15, "en", 1, 2, 3, 3.7, 4.2), "", []Verdict{P, P, P, P}, P},
		"swapped":      {groups(15, "en", 1, 2, 3, 4.2, 3.7), "", []Verdict{P, P, P, F}, F},
		"flat":         {groups(400, "en", 1, 2, 2, 3, 4), "", []Verdict{P, F, P, P}, F},
		"too few":      {groups(4, "en", 1, 2, 3, 4, 5), "", []Verdict{I, I, I, I}, I},
		"three levels": {groups(15, "en", 1, 2, 3), "simcheck: {levels: [1, 2, 3]}", []Verdict{P, P}, P},
		"one language": {slices.Concat(groups(15, "en", 1, 2, 3, 4, 5), groups(15, "zh", 1, 2, 3, 5, 4)), "", []Verdict{P, P, P, P}, F},
	} {
		r := check(t, c.dialogs, c.settings, Options{})
		l := r.Languages["en"]
		if r.Verdict != c.verdict || !slices.Equal(verdicts(l.Levels.Steps), c.steps) || !slices.Equal(verdicts(l.Counterfactuals.Steps), c.steps) {
			t.Errorf("%s:\n%s", name, r.Text())
		}
		if l.Levels.ScorerConfusion != confusion.Of("en") {
			t.Errorf("%s: the scorer's own confusion is missing", name)
		}
		if m := l.Levels.Means[1]; m.Cases != l.Counterfactuals.Groups {
			t.Errorf("%s: %d messages at level 1; the shared history must not count", name, m.Cases)
		}
	}
	if r := check(t, groups(15, "en", 1, 2, 3), "", Options{}); r.Verdict != Inconclusive {
		t.Errorf("with two levels missing:\n%s", r.Text())
	}
}

func TestGroupsMustShareTheirHistory(t *testing.T) {
	dialogs := groups(6, "en", 1, 2, 3, 4, 5)
	dialogs[0].Messages[0].Text, dialogs[5].Messages[1].Text = "another opening", "another reply"
	r := check(t, dialogs, "", Options{})
	if c := r.Languages["en"].Counterfactuals; c.Groups != 4 || c.Unmatched != 2 || r.Verdict != Inconclusive || len(r.Warnings) != 1 {
		t.Errorf("%+v, %v", c, r.Warnings)
	}
}

func TestRankStatistics(t *testing.T) {
	near := func(name string, got, want float64) {
		if math.Abs(got-want) > 1e-3*want {
			t.Errorf("%s: %v, want %v", name, got, want)
		}
	}
	// Darwin's 15 pairs of maize plants, whose exact one-sided p is 676/32768.
	above, _ := signedRank([]float64{49, -67, 8, 16, 6, 23, 28, 41, 14, 29, 56, 24, 75, 60, -48})
	near("maize", above, 676.0/32768)
	above, below := signedRank([]float64{1, 1, -1, 0})
	near("ties, above", above, 4.0/8)
	near("ties, below", below, 7.0/8)
	above, _ = signedRank(slices.Concat(slices.Repeat([]float64{1}, 220), slices.Repeat([]float64{-1}, 180)))
	near("two standard deviations", above, 0.02275)
	near("spearman", *correlate([]float64{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, []float64{2, 1, 3, 4, 5, 6, 7, 8, 9, 99}, 0).Value, 1-12.0/990)
}

func TestTraits(t *testing.T) {
	en := chat("a", "", "en", said{"I would like a refund, please.", 0, 0}, said{"ok <PHONE NUMBER> ***********", 0, 0}, said{"OK!", 0, 3},
		said{"###STOP###", 0, 0}, said{"[ORDER_1].", 0, 0}, said{"this shit again and again", 0, 4})
	en.Messages[3].Role = string(dialog.System)
	en.Messages[9].Role, en.Messages[9].Text = string(dialog.User), ""
	zh := chat("b", "", "zh", said{"请问订单[订单x]到哪里了？", 0, 0}, said{"#E-s[数字x]", 0, 0}, said{"快点", 0, 3})
	r := check(t, []store.Dialog{en, zh}, "", Options{})
	for lang, want := range map[string]string{
		"en": "length 3.25/4, very_short 0.5/4, closing_punctuation 0.5/4, politeness 0.25/4, stock_phrases 0.25/4, repeats 0.3333/3, bursts 0.3333/3, anger_without_swearing 0.5/2",
		"zh": "length 5/2, very_short 0.5/2, closing_punctuation 0.5/2, politeness 0.5/2, stock_phrases 0/2, repeats 0/1, bursts 0/1, anger_without_swearing 1/1",
	} {
		var got []string
		for _, trait := range r.Languages[lang].Realism {
			got = append(got, fmt.Sprintf("%s %v/%d", trait.Name, *trait.Simulated.Value, trait.Simulated.Cases))
			if guides[trait.Name].ifHigher == "" {
				t.Errorf("%s has no suggestion", trait.Name)
			}
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: %s", lang, strings.Join(got, ", "))
		}
	}
}

func queries(format string) (dialogs []store.Dialog) {
	rng := rand.New(rand.NewPCG(uint64(len(format)), 1))
	for i := range 200 {
		dialogs = append(dialogs, chat(fmt.Sprint(i), "", "en", said{fmt.Sprintf(format, rng.IntN(1e6)), 0, 0}))
	}
	return dialogs
}

func TestRealism(t *testing.T) {
	formal, actual := queries("I would like to ask about my order %d, please."), runOf(t, queries("zebra order %d"))
	path := filepath.Join(t.TempDir(), "profile.json")
	if err := SaveProfile(t.Context(), path, actual); err != nil {
		t.Fatal(err)
	}
	profile, err := ReadProfile(path)
	if text, _ := os.ReadFile(path); err != nil || strings.Contains(string(text), "zebra") {
		t.Fatalf("%s, %v", text, err)
	}
	for _, o := range []Options{{Real: actual}, {Profile: profile}} {
		r := check(t, formal, "", o)
		var differs []string
		for _, trait := range r.Languages["en"].Realism {
			differs = append(differs, trait.Differs)
		}
		if got := strings.Join(differs, ","); got != "higher,lower,higher,higher,higher,,," || r.Verdict != Advice {
			t.Errorf("%s, %s", got, r.Verdict)
		}
		c := r.Languages["en"].Classifier
		if (c != nil) != (o.Real != nil) || c != nil && (*c.AUC < 0.99 || math.Abs(*c.RealAgainstReal-0.5) > 0.15) {
			t.Errorf("classifier:\n%s", r.Text())
		}
	}
	for _, c := range []struct {
		limits  string
		profile *Profile
		want    Verdict
	}{
		{"", nil, Inconclusive},
		{"politeness: {max: 0.3}", nil, Fail},
		{"politeness: {min: 0.3}", nil, Pass},
		{"bursts: {max: 0.3}", nil, Inconclusive},
		{"length: {max_gap: 8}", nil, Inconclusive},
		{"length: {max_gap: 8}", profile, Pass},
		{"length: {max_gap: 6}", profile, Fail},
	} {
		if r := check(t, formal, "simcheck: {realism: {"+c.limits+"}}", Options{Profile: c.profile}); r.Verdict != c.want {
			t.Errorf("%s: %s, want %s", c.limits, r.Verdict, c.want)
		}
	}
}

func TestSpotCheckIsPlainText(t *testing.T) {
	dialogs := slices.Concat(queries("<script>alert(%d)</script>\x1b[2J"), groups(15, "en", 1, 2), groups(15, "zh", 1, 2))
	r, dir := check(t, dialogs, "", Options{}), t.TempDir()
	if err := r.Write(dir, "en"); err != nil {
		t.Fatal(err)
	}
	html, _ := os.ReadFile(filepath.Join(dir, PageFile))
	page := string(html)
	if len(r.SpotCheck) != 20 || strings.Count(page, `\u003cscript\u003ealert`) != 10 || strings.Contains(page, "<script>alert") || strings.Contains(page, `\u001b`) {
		t.Errorf("want 20 dialogs, the 10 English ones no probes, and all escaped:\n%s", page)
	}
	slices.Reverse(dialogs)
	if again := check(t, dialogs, "", Options{}); !slices.EqualFunc(r.SpotCheck, again.SpotCheck, func(a, b Sample) bool { return a.SessionKey == b.SessionKey }) {
		t.Error("the sample depends on the order of the dialogs")
	}
}
