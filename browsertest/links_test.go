package browsertest

import (
	_ "embed"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"
)

//go:embed links.js
var linksScript string

// clickEverything fails for each link that does not open what it counts, and for fewer links than least.
func (p *tab) clickEverything(least int) {
	p.t.Helper()
	p.value(linksScript)
	for p.value("Boolean(window.audit)") != "true" {
		time.Sleep(200 * time.Millisecond)
	}
	if problems := p.value(`audit.problems.join("\n")`); problems != "" {
		p.t.Error(problems)
	}
	p.t.Log("clicked", p.value("audit.clicked"))
	p.want("audit.clicked >= "+strconv.Itoa(least), true)
}

// simulated gives the folder of a run against a demo bot, with every check on.
func simulated(t *testing.T, bot string, flags ...string) string {
	t.Helper()
	run := filepath.Join(work, bot)
	if _, err := os.Stat(run); err != nil {
		dialogeval(t, append([]string{"simulate", "--bot", "demo:" + bot, "--out", run + ".jsonl"}, flags...)...)
		dialogeval(t, "score", run+".jsonl", "--out", run)
	}
	return run
}

func faulty(t *testing.T) string { return simulated(t, "faulty", "--cases", "200") }
func sound(t *testing.T) string {
	return simulated(t, "sound", "--cases", "60", "--counterfactual", "--groups", "10")
}

func TestEveryNumberOpensWhatItCounts(t *testing.T) {
	out := t.TempDir()
	dialogeval(t, "report", faulty(t), "--baseline", sound(t), "--out", out)
	p := open(t, out)
	p.want(count("#threats a"), 1)
	p.want(count("#fixes tbody tr:not(:has(a))"), 0)
	p.clickEverything(300)
}

// Probes count in the scores and the tail, and nowhere else. The demo log has tool calls and a risk.
func TestLinksWithProbesToolsAndMarks(t *testing.T) {
	demo, out := filepath.Join(t.TempDir(), "demo"), t.TempDir()
	dialogeval(t, "score", "../testdata/demo.jsonl", "--out", demo)
	p := open(t, demo)
	p.press("j2j2j1j2j2")
	dialogeval(t, "report", demo, sound(t), "--review", p.export(), "--tail", "0.3", "--by", "scenario", "--out", out)
	open(t, out).clickEverything(100)
}
