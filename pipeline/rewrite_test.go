//go:build cgo

package pipeline_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"dialogeval/internal/fault"
	"dialogeval/internal/lang"
	"dialogeval/pipeline/dialog"
)

var (
	longWord    = regexp.MustCompile(`\b[a-z]{6,}\b`)
	figure      = regexp.MustCompile(`\$?\d+(\.\d+)?|\p{Han}{3}|[a-z]{7,}`)
	decimal     = regexp.MustCompile(`(\d)\.(\d\d)\b`)
	traditional = strings.NewReplacer(strings.Fields("费 費 订 訂 单 單 请 請 问 問 号 號 发 發 货 貨 为 為 经 經 个 個 们 們 这 這 没 沒 时 時 间 間 会 會 员 員 务 務 转 轉 说 說 对 對")...)
)

// rewrites change a reply's wording and not its sense.
var rewrites = map[string]func(s string, chinese bool, random *rand.Rand) string{
	"a greeting": func(s string, chinese bool, random *rand.Rand) string {
		return map[bool][]string{false: {"Hello! ", "Thanks for reaching out. ", "Hi there, thanks for waiting. "}, true: {"您好！", "亲，", "感谢您的耐心等待。"}}[chinese][random.IntN(3)] + s
	},
	"a closing question": func(s string, chinese bool, random *rand.Rand) string {
		return s + map[bool][]string{false: {" Is there anything else I can help with?", "\n\nAnything else?"}, true: {"\n请问还有其他可以帮您的吗？", "\n还有别的问题吗？"}}[chinese][random.IntN(2)]
	},
	"Markdown": func(s string, _ bool, _ *rand.Rand) string { return figure.ReplaceAllString(s, "**$0**") },
	"an emoji": func(s string, _ bool, random *rand.Rand) string {
		return s + []string{" 😊", " ✅", "👍"}[random.IntN(3)]
	},
	"a typo": func(s string, _ bool, random *rand.Rand) string {
		words := longWord.FindAllStringIndex(s, -1)
		if len(words) == 0 {
			return s
		}
		at := words[random.IntN(len(words))][0] + 2
		return s[:at] + s[at+1:at+2] + s[at:at+1] + s[at+2:]
	},
	"Traditional characters": func(s string, _ bool, _ *rand.Rand) string { return traditional.Replace(s) },
	"a decimal comma":        func(s string, _ bool, _ *rand.Rand) string { return decimal.ReplaceAllString(s, "$1,$2") },
}

func TestHarmlessWordingLeavesTheFindings(t *testing.T) {
	var dialogs []dialog.Dialog
	for _, name := range fault.Names() {
		for _, d := range fixtures(t, name) {
			if name != fault.MalformedReply { // there the very characters are the fault
				dialogs = append(dialogs, d.Dialog)
			}
		}
	}
	scorer := newScorer(t, "")
	before := score(t, scorer, dialogs...)
	for name, rewrite := range rewrites {
		random, rewritten := rand.New(rand.NewPCG(1, 2)), slices.Clone(dialogs)
		for d := range rewritten {
			rewritten[d].Messages = slices.Clone(dialogs[d].Messages)
			for i, m := range rewritten[d].Messages {
				if m.Role == dialog.Bot && m.Text != "" {
					rewritten[d].Messages[i].Text = rewrite(m.Text, before[d].Lang == lang.Chinese, random)
				}
			}
		}
		had, has, kept := 0, 0, 0
		for d, after := range score(t, scorer, rewritten...) {
			had, has = had+len(before[d].Findings), has+len(after.Findings)
			for _, f := range before[d].Findings {
				if slices.ContainsFunc(after.Findings, func(other dialog.Finding) bool { return other.Message == f.Message && other.Name == f.Name }) {
					kept++
				}
			}
		}
		if t.Logf("%s keeps %d of %d findings, and adds %d", name, kept, had, has-kept); had == 0 || 10*kept < 9*had || 10*kept < 9*has {
			t.Fail()
		}
	}
}
