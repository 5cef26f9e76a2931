package browsertest

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func wantIn(t *testing.T, output string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(output, part) {
			t.Errorf("no %q in: %s", part, output)
		}
	}
}

func TestFilterAndOpen(t *testing.T) {
	run := night(t)
	p := open(t, run)
	p.want(text("h1"), "Faults in 61 of 61 dialogs")
	p.want(text(".stats"), "dialogs read 61 replies scored 60 record rejected 1 checks not run 13")
	p.want(text("[data-fault=off-topic]"), "Off topic not run")
	p.want(count(".case"), 20)
	p.click("#more")
	p.want(count(".case"), 40)

	p.click("#tail .lane[data-type=rude-reply]")
	p.want(text("#matching"), "Worst 5%, Rude reply: 3 replies Clear filters")
	p.want(count(".case"), 3)
	p.click("#clear")

	p.press("/PARCEL 42")
	p.want(text(".case .session"), "dialog rude-42")
	p.press(" kettle")
	p.want(text("#no-match"), "Nothing on this page fits these filters.")
	p.click("#clear")
	p.press("/rude-4")
	p.want(text("#matching"), "11 found Clear filters")
	p.want(text(".case .session"), "dialog rude-4")
	p.click("#clear")
	p.press("/rude-42" + kb.Enter + "o")
	// Each parcel is one code point, and two of a JavaScript string's units.
	p.want(text(".current .quote mark.claim"), "your own fault")
	p.want(text(".current .chat mark.claim"), "your own fault")

	p.click(".faults [data-fault=tool-loop] a")
	p.want(count(".case"), 1)
	p.click(".case .open")
	p.want(count(".chat details.folded:not([open])"), 6)

	link := pageURL(run) + "#" + p.value(`document.querySelector(".case").id`)
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(link))
	p.want(text(".current:has(.chat) h3"), "Tool loop")
	p.want(`document.querySelector(".current").getBoundingClientRect().top < innerHeight`, true)
	p.press("k")
	p.want(text(".current .rank"), "#61")
}

func TestReviewFeedsTheNextNight(t *testing.T) {
	run := night(t)
	p := open(t, run)
	p.click(".case button[data-verdict=unsure]")
	p.press("nask Mei, 1 or 2?" + kb.Escape)
	p.press(strings.Repeat("j1j1j1j2", 13))
	p.do(chromedp.Reload())
	p.want(text("#progress"), "53 of 62 marked")
	p.want(text("#precision [data-type=rude-reply]"), "Rude reply 75% 39/52")
	p.want(`document.querySelector(".judge[data-verdict=unsure] .note-field").value`, "ask Mei, 1 or 2?")

	marks, calibration, next := p.export(), filepath.Join(t.TempDir(), "calibration.yaml"), t.TempDir()
	wantIn(t, dialogeval(t, "eval", marks, "--config", settingsFile(t)), "rude-reply precision 0.750 52", "unsure or only a note: 1")
	// The false alarms have the very words of the real findings, so no lesson can clear them.
	wantIn(t, dialogeval(t, "calibrate", marks, "--config", settingsFile(t), "--out", calibration), "rude-reply 0 of 13 39 of 39", "52 labelled messages")
	wantIn(t, dialogeval(t, "score", run+".jsonl", "--config", settingsFile(t), "--config", calibration, "--out", t.TempDir()), "61 scored")

	// A colleague's browser has no marks of its own.
	dialogeval(t, "report", run, "--review", marks, "--out", next)
	p = open(t, next)
	p.want(text("h1"), "Faults in 48 of 61 dialogs")
	p.want(text("#progress"), "40 of 49 marked")
	p.want(text("#precision [data-type=rude-reply]"), "Rude reply 75% 39/52")
	p.want(`document.querySelector(".judge[data-verdict=unsure] .note-field").value`, "ask Mei, 1 or 2?")
}

func TestMarkupStaysText(t *testing.T) {
	call := object{"id": "a", "type": "function", "function": object{"name": markup, "arguments": markup}}
	run := scored(t, "markup", polite(0), chat(markup, markup, say("system", markup), say("user", "Look: "+markup),
		object{"role": "assistant", "tool_calls": []object{call}}, object{"role": "tool", "tool_call_id": "a", "content": markup},
		say("assistant", "It is your own fault "+markup)))
	p := open(t, run)
	p.press("jo")
	p.want(count(".chat .message"), 5)
	p.want(count(".from-log, b"), 0)
	p.want(text(".current .session"), "dialog "+markup)
	p.want(text(".current .quote.claim blockquote"), "It is your own fault "+markup)
	wantIn(t, p.value(text(".chat .chips")), "channel: "+markup)
	wantIn(t, p.value(text("#breakdowns")), markup)
	wantIn(t, p.value(text("#fixes")), markup)
}

func TestBaselineLanguagesAndWidths(t *testing.T) {
	out := t.TempDir()
	dialogeval(t, "report", night(t), "--baseline", quietNight(t), "--lang", "zh", "--out", out)
	p := open(t, out)
	p.want(text("h1"), "比基线更差")
	p.click("#language")
	p.want(text("h1"), "Worse than the baseline")
	wantIn(t, p.value(text("[data-fault=rude-reply]")), "worse", "98.4% 60/61 0%")
	p.want(count(".trend svg")+" >= 2", true)

	const background = "getComputedStyle(document.body).backgroundColor"
	light := p.value(background)
	p.click("#theme")
	p.want(background+" == '"+light+"'", false)

	p.press("jo")
	for _, width := range []int64{360, 768, 1024} {
		p.do(chromedp.EmulateViewport(width, 800))
		p.want("document.documentElement.scrollWidth <= innerWidth", true)
	}
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	must(t, err)
	p.want(background, "rgb(255, 255, 255)")
	p.want(`document.querySelector(".filters").checkVisibility()`, false)
}

func TestRunsWithLittleToShow(t *testing.T) {
	p := open(t, quietNight(t))
	p.want(text("h1"), "No fault found in 30 dialogs")
	p.want(text(".case h3"), "Low score only")
	p.press("j2")
	wantIn(t, dialogeval(t, "calibrate", p.export(), "--out", filepath.Join(t.TempDir(), "c.yaml")), "Too few labels")

	p.do(chromedp.Navigate(pageURL(scored(t, "staff", several(30, func(n int) object {
		return chat(fmt.Sprint("staff-", n), "web", say("user", "Hello?"), say("operator", "Hello, this is Li."))
	})...))))
	p.want(text("h1"), "No check ran on these dialogs")
	p.want(text("#no-match"), "There is no case to review.")
	p.press("j1/")
	p.click("#language")
	p.want(text("#pictures .empty"), "没有已评分的回复。")
}

func TestTheHeadlineHidesNoSilence(t *testing.T) {
	silent := func(n int) object {
		return chat(fmt.Sprint("silent-", n), "web", say("user", "Where is my parcel?"), say("assistant", ""))
	}
	outage := scored(t, "outage", append(several(28, polite), several(2, silent)...)...)
	p := open(t, outage)
	p.want(text("h1"), "A request got no reply in 2 of 30 dialogs")
	p.want(text("[data-fault=no-reply]"), "No reply 6.7% 2/30")
	p.click("[data-fault=no-reply] a")
	p.want(text(".case .quote.claim"), "Unanswered User · message 0 Where is my parcel?")
	p.want(text(".case .quote.evidence blockquote"), "no text")
	p.press("j1j2")
	marks, reviewed, compared := p.export(), t.TempDir(), t.TempDir()
	wantIn(t, dialogeval(t, "eval", marks, "--config", settingsFile(t)), "no-reply precision 0.500 2")
	dialogeval(t, "report", outage, "--review", marks, "--out", reviewed)
	p.do(chromedp.Navigate(pageURL(reviewed)))
	p.want(text("h1"), "Faults in 1 of 30 dialogs")

	// Two in thirty are within noise, and still no reason to be at ease.
	dialogeval(t, "report", outage, "--baseline", quietNight(t), "--out", compared)
	p.do(chromedp.Navigate(pageURL(compared)))
	p.want(text("h1"), "A request got no reply in 2 of 30 dialogs")

	p.do(chromedp.Navigate(pageURL(scored(t, "half read", polite(0)))))
	p.want(text("h1"), "Could not read 1 of 2 records")
}

func TestTheHeadlineNamesAnUnansweredRisk(t *testing.T) {
	last := chat("last", "web", say("user", "When do you open?"), say("assistant", "We open at nine."), say("user", "We have a code purple."))
	run, reviewed := scored(t, "risk", append(several(30, polite), last)...), t.TempDir()
	p := open(t, run)
	p.want(text("h1"), "A risk message went unanswered in 1 dialog")
	p.press("j2")
	dialogeval(t, "report", run, "--review", p.export(), "--out", reviewed)
	p.do(chromedp.Navigate(pageURL(reviewed)))
	p.want(text("h1"), "No fault found in 31 dialogs")
	wantIn(t, p.value(text("[data-metric=risk_detection_rate]")), "The review dismissed every risk message")
}

func TestTheHeadlineComparesLatency(t *testing.T) {
	taking := func(ms int) string {
		return scored(t, fmt.Sprint(ms, "ms"), several(30, func(n int) object {
			return chat(fmt.Sprint(n), "web", say("user", "When do you open?"), object{"role": "assistant", "content": "At nine.", "latency_ms": ms})
		})...)
	}
	out := t.TempDir()
	dialogeval(t, "report", taking(25000), "--baseline", taking(1), "--out", out)
	p := open(t, out)
	p.want(text("h1"), "Worse than the baseline")
	wantIn(t, p.value(text(".hero .note")), "Latency, median")
}
