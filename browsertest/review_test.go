package browsertest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestTheNewestExportHasEveryMark(t *testing.T) {
	run, first, second := night(t), t.TempDir(), t.TempDir()
	p := open(t, run)
	p.press("j2j2j2")
	monday := p.export()

	// Another browser gets the page without those three, dismisses one more, and takes one back.
	dialogeval(t, "report", run, "--review", monday, "--out", first)
	p = open(t, first)
	p.press("j2")
	p.choose("#filter-status", "false_alarm")
	p.want(count(".case"), 4)
	p.click(".case:last-child button[data-verdict=false_alarm]")
	tuesday := p.export()
	for _, files := range [][]string{{"--review", tuesday}, {"--review", tuesday, "--review", monday}} {
		dialogeval(t, append([]string{"report", run, "--out", second}, files...)...)
		p.do(chromedp.Navigate(pageURL(second)))
		p.want("data.review.dismissed", 3)
	}
	wantIn(t, dialogeval(t, "eval", tuesday, "--config", settingsFile(t)), "rude-reply precision 0.000 3")
}

func TestMarksThatABrowserStoredByCaseAloneAreKept(t *testing.T) {
	p := open(t, night(t))
	p.value(`localStorage.setItem("dialogeval.mark." + data.cases[0].id, '{"verdict": "real", "note": "seen", "over": " "}')`)
	p.do(chromedp.Reload())
	p.want(`document.querySelector(".judge[data-verdict=real] .note-field")?.value`, "seen")
}

func TestAModelsMarkShowsAsOne(t *testing.T) {
	run, out, file := night(t), t.TempDir(), filepath.Join(t.TempDir(), "model.json")
	p := open(t, run)
	var mark object
	must(t, json.Unmarshal([]byte(p.value("JSON.stringify(subjectOf(data.cases[0]).targets[0])")), &mark))
	mark["verdict"], mark["by"], mark["model"], mark["reason"] = "real", "model", "judge-1", markup
	content, err := json.Marshal(object{"format_version": 2, "marks": []object{mark}})
	must(t, err)
	must(t, os.WriteFile(file, content, 0o600))
	dialogeval(t, "report", run, "--review", file, "--out", out)
	p.do(chromedp.Navigate(pageURL(out)))
	p.want(text(".case .opinion"), "model judge-1 Real: "+markup)
	p.want(count("[aria-pressed=true]"), 0)
	p.want(text("#progress"), "0 of 62 marked")
	p.press("j2")
	dialogeval(t, "report", run, "--review", p.export(), "--review", file, "--out", out)
	p.do(chromedp.Reload())
	p.want("data.review.dismissed", 1)
}

func TestKeysMarkOnlyWhatIsInSight(t *testing.T) {
	p := open(t, night(t))
	p.press("j")
	p.value(`document.querySelectorAll(".case")[10].scrollIntoView()`)
	p.press("2")
	p.want(text("#progress"), "0 of 62 marked")
	p.want(text(".current .rank"), "#11")
	p.value("scrollTo(0, 0)")
	p.press("2")
	p.want(text("#toast"), "No case is in sight, so nothing was marked.")
	p.press("j2")
	p.want(text(".case:has(.judge[data-verdict=false_alarm]) .rank"), "#11")
	p.want(text("#progress"), "1 of 62 marked")
}

func TestALanguageKeepsThePlaceAndIsRemembered(t *testing.T) {
	p := open(t, night(t))
	p.do(chromedp.EmulateViewport(390, 844))
	p.press("/parcel")
	p.click("#more")
	p.click(".case:nth-child(33) .open")
	p.value(`document.querySelector(".current").scrollIntoView()`)
	const top = `document.querySelector(".current").getBoundingClientRect().top`
	before := p.value(top)
	// The driver would scroll before it clicks.
	p.value(`document.querySelector("#language").click()`)
	p.want(fmt.Sprintf("Math.abs(%s - %s) < 2", top, before), true)
	p.want(count(".case"), 40)
	p.want(count(".current .chat"), 1)
	p.want(`document.querySelector("#search").value`, "parcel")
	p.do(chromedp.Reload())
	p.want("document.documentElement.lang", "zh")
}

func TestARebuildWithMarksKeepsTheReportsShape(t *testing.T) {
	run := copied(t, night(t))
	dialogeval(t, "report", run, "--baseline", quietNight(t), "--lang", "zh", "--by", "channel", "--tail", "0.5")
	p := open(t, run)
	p.press("j2")
	marks := p.export()
	for _, out := range []string{t.TempDir(), run} {
		wantIn(t, dialogeval(t, "report", run, "--review", marks, "--out", out), "keeping the earlier report's baseline", "By channel")
		p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(pageURL(out)))
		p.want(text("h1"), "比基线更差")
		p.want("data.tail.share", 0.5)
	}
	dialogeval(t, "report", run, "--review", marks, "--baseline", "")
	p.do(chromedp.Reload())
	p.want(text("h1"), "61 段对话中有 60 段存在问题")
}
