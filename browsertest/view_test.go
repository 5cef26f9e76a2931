package browsertest

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestMarksOutliveTheServer(t *testing.T) {
	log := scored(t, "mixed", append(several(56, rude), several(5, polite)...)...) + ".jsonl"
	run := copied(t, strings.TrimSuffix(log, ".jsonl"))
	address, stop := serve(t, run)
	p := visit(t, address)
	p.want(count(".case"), 20)
	p.press("j3nask Mei" + kb.Escape)
	for _, key := range strings.Repeat("1112", 13) {
		before := p.value(text(".current .rank"))
		p.press("j")
		p.want(text(".current .rank")+" != '"+before+"'", true)
		p.press(string(key))
	}

	// This dialog has no case.
	p.press("/polite-3")
	p.want(text(".case h3"), "Dialog")
	p.click(".case .open")
	p.click(".chat .mark-reply")
	p.choose(".chat .missed", "rude-reply")
	p.want(unsaved, 0)
	p.click("#language")
	stop()

	address, _ = serve(t, run)
	p.do(chromedp.Navigate(address))
	p.want(text("#progress"), "已标记 54 个")
	p.click("#language")
	p.want(text("h1"), "Faults in 43 of 61 dialogs")
	p.want(text("#precision [data-type=rude-reply]"), "Rude reply 75% 39/52")
	p.want(`document.querySelector(".judge[data-verdict=unsure] .note-field")?.value`, "ask Mei")
	p.choose("#filter-status", "false_alarm")
	p.want(text("#matching"), "13 found Clear filters")
	p.choose("#filter-status", "real")
	p.press("/polite")
	p.want(text(".case .said .chip"), "Missed: Rude reply")

	// No command needs a flag to find them, and scoring again keeps them.
	wantIn(t, dialogeval(t, "calibrate", run, "--config", settingsFile(t), "--out", filepath.Join(t.TempDir(), "c.yaml")), "53 labelled messages")
	dialogeval(t, "score", log, "--config", settingsFile(t), "--out", run, "--overwrite")
	p.do(chromedp.Navigate(pageURL(run)))
	p.want(text("h1"), "Faults in 43 of 61 dialogs")
}

func TestAMarkThatWasNotSavedSaysSo(t *testing.T) {
	run := copied(t, night(t))
	address, stop := serve(t, run)
	p := visit(t, address)
	p.want(count(".case"), 20)
	stop()
	p.press("j2")
	p.want(text("#trouble")+`.startsWith("Not saved yet: the server does not answer")`, true)
	address, _ = serve(t, run, "--review", p.export())
	visit(t, address).want(text("h1"), "Faults in 60 of 61 dialogs")
}

func TestTheServerOpensWhatEachNumberCounts(t *testing.T) {
	// There are more dialogs than one answer of the server holds.
	run := scored(t, "large", append(several(230, rude), append(several(20, polite), looping())...)...)
	address, _ := serve(t, run, "--baseline", quietNight(t))
	p := visit(t, address)
	p.clickEverything(30)
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(address+"#case-"+p.value(`data.cases.find((c) => c.fault === "tool-loop").id`)))
	p.want(text(".current:has(.chat) h3"), "Tool loop")
}

func TestSpotCheckRatingsLast(t *testing.T) {
	run := copied(t, sound(t))
	check := func(flags ...string) string {
		path, err := binary()
		must(t, err)
		// Its verdict is up to the models.
		out, _ := exec.Command(path, append([]string{"simcheck", run}, flags...)...).Output()
		return string(out)
	}
	check()
	p := visit(t, strings.Replace(pageURL(run), "report.html", "simcheck.html", 1))
	wantIn(t, p.value(text("#en [data-trait=length]")), "Message length", "3 words to 25 words rule of thumb")
	p.click("fieldset [value=unsure]")
	p.do(chromedp.Reload())
	p.want(text("#rated"), "1 of 20 rated, 0 believable")
	wantIn(t, check("--ratings", p.export()), "1 of 20 rated: 0 believable, 1 unsure")

	address, stop := serve(t, run)
	p.do(chromedp.Navigate(address))
	p.click("nav [href=simcheck]")
	p.click("fieldset:last-child [value=believable]")
	p.want(unsaved, 0)
	stop()
	address, _ = serve(t, run)
	p.do(chromedp.Navigate(address + "simcheck"))
	p.click("#language")
	p.want(text("#rated"), "已评定 2/20，其中 1 段可信")
	wantIn(t, check(), "2 of 20 rated: 1 believable, 1 unsure")

	p.value(`Object.assign(result, {verdict: "pass"}).languages.en.realism[0].differs = "higher", render()`)
	p.want(`document.querySelector("h1").className`, "inconclusive")
}
