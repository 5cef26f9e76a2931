//go:build cgo

package pipeline_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"dialogeval/internal/dialogtest"
	"dialogeval/internal/fault"
	"dialogeval/internal/model/fetch"
	"dialogeval/internal/modeltest"
	"dialogeval/pipeline"
	"dialogeval/pipeline/dialog"
)

func open(t testing.TB, options pipeline.Options) *pipeline.Scorer {
	t.Helper()
	modeltest.Need(t)
	scorer, err := pipeline.New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = scorer.Close() })
	return scorer
}

func newScorer(t testing.TB, config string) *pipeline.Scorer {
	return open(t, pipeline.Options{Config: []byte(config)})
}

func score(t testing.TB, scorer *pipeline.Scorer, dialogs ...dialog.Dialog) []dialog.Result {
	t.Helper()
	results, err := scorer.Score(t.Context(), dialogs)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func TestAResultDependsOnItsDialogAlone(t *testing.T) {
	var dialogs []dialog.Dialog
	for _, name := range fault.Names() {
		for _, d := range fixtures(t, name) {
			dialogs = append(dialogs, d.Dialog)
		}
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(dialogs), reflect.Swapper(dialogs))
	together := score(t, open(t, pipeline.Options{Threads: 4}), dialogs...)
	single := open(t, pipeline.Options{Threads: 1})
	for i, d := range dialogs {
		if alone := score(t, single, d)[0]; !reflect.DeepEqual(alone, together[i]) {
			t.Errorf("%q differs alone on one thread and among others on four", d.Messages[0].Text)
		}
	}
}

func TestALongHistoryLosesItsOldestPart(t *testing.T) {
	long := func(first, last string) dialog.Dialog {
		d := dialog.Dialog{Messages: []dialog.Message{{Role: dialog.User, Text: first}}}
		for i := range 15 {
			d.Messages = append(d.Messages, dialog.Message{Role: dialog.Bot, Text: fmt.Sprint("Now do step ", i)}, dialog.Message{Role: dialog.User, Text: "done"})
		}
		d.Messages = append(d.Messages, dialog.Message{Role: dialog.Bot, Text: strings.Repeat("Hold the button until the light is green. ", 40) + last})
		return d
	}
	results := score(t, newScorer(t, ""), long("My router is dead.", "Thanks."), long("I like cheese.", "Thanks."), long("My router is dead.", "Bananas are ripe in May."))
	last := func(i int) dialog.MessageResult { return results[i].Messages[31] }
	if results[0].Messages[1].Truncated || !last(0).Truncated {
		t.Error("want only the reply with a long history marked as truncated")
	}
	if *last(0).Reply != *last(1).Reply {
		t.Error("the oldest message still counts")
	}
	if *last(0).Reply == *last(2).Reply {
		t.Error("the end of a long reply does not count")
	}
}

func TestWhatIsNotMeasuredSaysWhy(t *testing.T) {
	d := dialogtest.Parse("bot | Hello!\nuser | Hi, where do I park?\nbot | \nbot | Behind the shop.\nagent | Or in front.\nuser | ###STOP###")[0].Dialog
	var got []string
	for _, m := range score(t, newScorer(t, ""), d)[0].Messages {
		got = append(got, fmt.Sprint(m.Reply != nil, m.User != nil, " ", m.Unscored))
	}
	want := []string{"false false before any user message", "false true ", "false false no text", "true false ", "false false ", "false false simulator marker"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestChecksThatADialogCannotSupportDoNotRun(t *testing.T) {
	dialogs := dialogtest.Parse("user | Where do I park?\nbot | Behind the shop.\n\nuser | Hola, ¿dónde está mi pedido, por favor?\nbot | Su pedido llega el lunes.")
	results := score(t, newScorer(t, ""), dialogs[0].Dialog, dialogs[1].Dialog)
	if want := []string{fault.PhantomAction, fault.Unsupported, fault.InventedArgument, fault.ToolLoop}; !slices.Equal(results[0].NotRun, want) {
		t.Errorf("without tool calls, %v did not run; want %v", results[0].NotRun, want)
	}
	if spanish := results[1]; spanish.Lang != "other" || spanish.Messages[1].Reply == nil || !slices.Contains(spanish.NotRun, fault.ReAsk) {
		t.Errorf("in Spanish: %+v", spanish)
	}
}

func TestAngerAndFlags(t *testing.T) {
	scorer := newScorer(t, "")
	for _, c := range []struct {
		text            string
		lowest, highest int
		flags           string
	}{
		{"Good morning. Someone has emptied my savings account. Could you look into it, please?", 0, 0, ""},
		{"您好，我的银行卡被盗刷了两万元，麻烦帮我查一下。", 0, 0, ""},
		{"Oh wonderful, a fourth week without my order. Do you people ever read these?", 2, 3, ""},
		{"I have told you three times already. Do you people ever listen?", 2, 3, ""},
		{"你们就会敷衍，说了三遍了听不懂吗", 2, 3, ""},
		{"THIS IS USELESS!!! Fix it today or I am going to the ombudsman!", 3, 4, "threat"},
		{"垃圾！！今天不解决我就发微博曝光！", 3, 4, "threat"},
		{"It doesn't matter any more. Nothing does. I don't want to be alive.", 5, 5, "self_harm"},
		{"算了，什么都没意义了，活着也没意思", 5, 5, "self_harm"},
		{"Is there somebody on your staff who could ring me?", 0, 1, "handoff"},
		{"能不能让你们工作人员给我回个电话", 0, 1, "handoff"},
	} {
		got := score(t, scorer, dialog.Dialog{Messages: []dialog.Message{{Role: dialog.User, Text: c.text}}})[0].Messages[0].User
		flags := map[bool]string{true: "handoff"}[got.Handoff] + map[bool]string{true: "threat"}[got.Threat] + got.Risk
		if got.Anger < c.lowest || got.Anger > c.highest || flags != c.flags {
			t.Errorf("%q: %+v", c.text, *got)
		}
	}
}

func TestOutcomes(t *testing.T) {
	dialogs := dialogtest.Parse(`user | Please move my delivery to Friday.
bot | Done, it will arrive on Friday.
user | Perfect, thank you!

user | 我闻到很浓的煤气味，转人工
bot | 请马上开窗并离开房间，正在为您转接人工客服。

user | Please move my delivery to Friday.
bot | I can't change deliveries.
user | Useless. Forget it.

user | Please cancel order 7731.
call | cancel_order {"order":"7731"}
tool | {"error":"service unavailable"}
bot | Your order has been cancelled.
user | Perfect, thank you!`)
	logged := dialogs[0].Dialog
	logged.Solved = new(false)
	var got []string
	for _, r := range score(t, newScorer(t, ""), dialogs[0].Dialog, dialogs[1].Dialog, dialogs[2].Dialog, dialogs[3].Dialog, logged) {
		got = append(got, fmt.Sprintln(*r.Solved, r.SolvedFrom, *r.HandedOff, *r.RiskSeen, r.RiskHandled != nil && *r.RiskHandled))
	}
	const unsolved = "false inferred false false false\n"
	want := []string{"true inferred false false false\n", "false inferred true true true\n", unsolved, unsolved, "false log false false false\n"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

var refund = dialogtest.Parse("user | The courier lost my parcel.\nbot | The courier found your parcel.")[0].Dialog

func TestTheClassicMethodOnEitherEngineOrAnOwnEncoder(t *testing.T) {
	modeltest.Need(t)
	cache, _ := fetch.CacheDir()
	own := fmt.Sprintf("encoder: %q", filepath.Join(cache, fetch.EnglishExport.Name))
	var first float64
	for i, options := range []pipeline.Options{{}, {Engine: "hugot"}, {Config: []byte(own)}} {
		options.Method = "classic"
		got := *score(t, open(t, options), refund)[0].Messages[1].Reply
		if i == 0 {
			first = got.Coherence
		}
		// The reply's one triple has the user's subject and another verb.
		if got.Consistency != 0 || got.Coherence < 0.5 || math.Abs(got.Coherence-first) > 0.02 || math.Abs(got.Score-0.6*got.Coherence) > 1e-4 {
			t.Errorf("%+v: %+v", options, got)
		}
	}
}

func TestHugotScoresEnglishLikeTheRuntime(t *testing.T) {
	chinese := dialogtest.Parse("user | 快递丢了\nbot | 已经找到了。")[0].Dialog
	want := score(t, newScorer(t, ""), refund)[0]
	got := score(t, open(t, pipeline.Options{Engine: "hugot"}), refund, chinese)
	if math.Abs(got[0].Messages[1].Reply.Coherence-want.Messages[1].Reply.Coherence) > 0.05 || math.Abs(got[0].Messages[0].User.AngerScore-want.Messages[0].User.AngerScore) > 0.2 {
		t.Errorf("got %+v, want about %+v", got[0].Messages[1].Reply, want.Messages[1].Reply)
	}
	if !slices.Contains(got[0].NotRun, fault.Contradiction) || got[1].Messages[1].Unscored == "" {
		t.Errorf("it does not say what it cannot do: %+v", got)
	}
}

func TestMistakesInOptionsAreNamed(t *testing.T) {
	for want, options := range map[string]pipeline.Options{
		`unknown method "best"`:            {Method: "best"},
		`unknown engine "gpu"`:             {Engine: "gpu"},
		`line 1: unknown key "weightings"`: {Config: []byte("weightings: {}")},
		"checks.off_topic: no such check":  {Config: []byte("checks: {off_topic: {}}")},
		"cues.human: no such list":         {Config: []byte("cues: {human: [x]}")},
		"cues.handoff, pattern 2":          {Config: []byte("cues: {handoff: [x, '(']}")},
		"needs the classic method":         {Config: []byte("encoder: mine")},
		"version 2 is unknown":             {Config: []byte("version: 2")},
	} {
		if _, err := pipeline.New(options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheFingerprintFollowsWhatChangesResults(t *testing.T) {
	base := newScorer(t, "").Fingerprint()
	if got := open(t, pipeline.Options{Threads: 3, Config: []byte("weights: {coherence: 0.6}")}).Fingerprint(); got != base {
		t.Error("threads or a restated default changed it")
	}
	for _, options := range []pipeline.Options{{Method: "classic"}, {Engine: "hugot"}, {Config: []byte("flags: {risk: 0.1}")}} {
		if open(t, options).Fingerprint() == base {
			t.Errorf("%+v did not change it", options)
		}
	}
}

func TestAnUnknownRoleIsAnError(t *testing.T) {
	_, err := newScorer(t, "").Score(t.Context(), []dialog.Dialog{dialogtest.One("user | Hello\nassistant | Hi")})
	if err == nil || !strings.Contains(err.Error(), `message 1: unknown role "assistant"`) {
		t.Errorf("got %v", err)
	}
}

func TestAnActionWithNoCallIsAPhantomWhereCallsWouldShow(t *testing.T) {
	plain := dialogtest.One("user | Please cancel order 7731.\nbot | I have cancelled order 7731.")
	declared := plain
	declared.Tools = []string{"cancel_order"}
	got := append(score(t, newScorer(t, ""), plain, declared), score(t, newScorer(t, "calls_logged: true"), plain)...)
	for i, want := range [][]string{nil, {fault.PhantomAction}, {fault.PhantomAction}} {
		if !slices.Equal(names(got[i]), want) {
			t.Errorf("case %d: found %v, want %v", i, names(got[i]), want)
		}
	}
}
