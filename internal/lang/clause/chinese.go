package clause

import (
	"strings"
	"sync"

	"github.com/go-ego/gse"
)

var segmenter = sync.OnceValue(func() *gse.Segmenter {
	s := &gse.Segmenter{SkipLog: true}
	_ = s.LoadDictEmbed("zh_s") // parsing the embedded dictionary has no way to fail
	return s
})

// The dictionary's tags for these words would hide what they do in a clause.
var chineseParts = map[string]part{
	"不": denial, "没": denial, "未": denial, "没有": denial, "不能": denial, "不可": denial, "不会": denial, "无法": denial,
	"不是": denial, "尚未": denial, "不予": denial, "不可以": denial,
	"可以": other, "能": other, "可": other, "会": other, "要": other, "请": other, "是": helper, "有": helper,
	"，": boundary, ",": boundary, ";": boundary, ":": boundary,
}

func tagChinese(sentence string) []word {
	var words []word
	for _, token := range segmenter().Pos(sentence, false) {
		w := word{text: token.Text}
		known, ok := chineseParts[w.text]
		switch {
		case ok:
			w.part = known
		case token.Pos == "r":
			w.part = pronoun
		case strings.HasPrefix(token.Pos, "n"):
			w.part = noun
		case strings.HasPrefix(token.Pos, "v"):
			w.part = verb
		}
		words = append(words, w)
	}
	return withVerbObjects(words)
}

// withVerbObjects makes a noun of a verb that ends its clause after another verb, as 退货 does in 支持退货.
func withVerbObjects(words []word) []word {
	for i := 1; i < len(words); i++ {
		last := i+1 == len(words) || words[i+1].part == boundary || words[i+1].part == other
		if last && words[i].part == verb && words[i-1].part == verb {
			words[i].part = noun
		}
	}
	return words
}
