package browsertest

import (
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// spilling names what is wider than its box, and so lies over its neighbour.
const spilling = `[document.documentElement, ...document.querySelectorAll(".top > div, .top .run, .panel, .case, .cohorts td")]
	.filter((node) => node.scrollWidth > node.clientWidth + 1 || [...node.querySelectorAll(":scope > table")].some((table) => table.offsetWidth > node.clientWidth - 30))
	.map((node) => innerWidth + " px, " + lang + ": " + node.innerText.slice(0, 30)).join("; ")`

func TestEveryWidthInBothLanguages(t *testing.T) {
	out := t.TempDir()
	dialogeval(t, "report", faulty(t), "--baseline", sound(t), "--out", out)
	p := open(t, out)
	for range 2 {
		p.value(`document.querySelectorAll("#breakdowns details, #topics details").forEach((node) => { node.open = true; })`)
		for _, width := range []int64{360, 390, 768, 901, 1024, 1200, 1281, 1440} {
			p.do(chromedp.EmulateViewport(width, 664))
			p.want(spilling, "")
			for range 3 {
				p.press("j")
				p.want(`(({left, top}) => Boolean(document.elementFromPoint(left + 2, top + 2)?.closest(".current h3")))(document.querySelector(".current h3").getBoundingClientRect())`, true)
			}
		}
		p.click("#language")
	}
}

func TestPrintHasAllThatNeedsAction(t *testing.T) {
	p := open(t, faulty(t))
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	must(t, err)
	p.do(chromedp.EmulateViewport(700, 1000))
	const shown = `[...document.querySelectorAll("#action .sample")].filter((node) => node.checkVisibility() && node.scrollWidth <= node.clientWidth + 1 && node.scrollHeight <= node.clientHeight + 1).length`
	p.want(shown, p.value("Object.values(data.faults).filter((f) => f.count).length"))
	p.want(shown+" > 6", true)
	p.want(`document.querySelector("#threats").checkVisibility()`, true)
}
