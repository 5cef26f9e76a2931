package check

import (
	"regexp"
	"slices"
	"strings"

	"dialogeval/internal/fault"
	"dialogeval/internal/score/tagger"
	"dialogeval/pipeline/dialog"
)

var reAsk = &check{fault.ReAsk, knownLanguage, eachReply(func(r reply) suspicion {
	const explanation = "The reply asks for something that the user already gave."
	if r.Tags[tagger.Ask] < 0.5 || r.isOpeningLine() {
		return suspicion{}
	}
	given := r.strongest(dialog.User, func(link tagger.Link) float64 {
		// A message with no number cannot have given one. Where both name a number, the names decide, below.
		said := r.Read.Messages[link.Message].Text
		if askedNumber.MatchString(r.text) && (!anyNumber.MatchString(said) || givenNumber.MatchString(said)) {
			return link.Ties[tagger.ReAsk] * doubtful
		}
		return link.Ties[tagger.ReAsk]
	})
	// A user who has given the answer gives it again, or objects. One who calmly says something new had not.
	switch {
	case given.evidence == none:
	case r.echoes(given.evidence) || r.irritation() > 0:
		given.confidence = shifted(given.confidence, 1.2)
	case r.irritation() < 0 || drawsOut.MatchString(r.text):
		given.confidence *= doubtful
	}
	if !seeksValue.MatchString(invitation.ReplaceAllString(r.text, "")) || askedAnew.MatchString(r.text) {
		given.confidence *= doubtful
	} else if message := r.gaveAskedNumber(); message != none {
		given.confidence, given.evidence = max(given.confidence, 0.8), message
	}
	return suspicion{given.confidence, given.evidence, explanation}
})}

var (
	// A question that a yes or a no answers only confirms a value.
	seeksValue = regexp.MustCompile(`(?i)\b(what|which|where|when|who|why|how|or|provide|enter|give|send|share|tell|type|need|have|take|get|state|specify|describe|upload|attach|know|remind)\b|提供|输入|輸入|告[诉知訴]|([请請]([^问問 ，。][^ ，。]{0,15})?|([麻劳]烦|辛苦|需要您|能否|方便)[^ ，。]{0,16})[发發报報留填说說传拍]|[发發报報留填说說给給传拍](一?下|[个個张]|[给給]?我|[过過][来來])|描述|什[么麼]|[啥哪几幾谁誰]|多[少大久长高重]|怎[么麼样]|[还還]是|[是为][?？]?$|贵姓|称呼`)
	// A question after a reason, a taste or a finer detail shares its topic with what the user said, but asks for more.
	drawsOut    = regexp.MustCompile(`(?i)\b(why|what (kind|sort|type)s? of|what do you (mean|think|like|do)|favou?rite|how (come|so|do you))\b|[什怎][么麼][样樣]|什[么麼](意思|类型|种类|原因)|[为為](什[么麼]|啥)|怎[么麼]了|喜[欢歡]|[认認][为為]|[觉覺]得|做什[么麼]`)
	askedNumber = regexp.MustCompile(`(?i)\b(?:your|the) (?:\w+ )?(\w+) (?:number|id|code|reference)\b|(\p{Han}{2})(?:编号|号|ID)`)
	givenNumber = regexp.MustCompile(`(?i)(\w (number|id|code|reference)\b|\p{Han}(号|ID)).{0,5}\w*\d`)
	// A log may hold stars or a placeholder for a number.
	anyNumber = regexp.MustCompile(`[\d*\[<]|[A-Z]{6}|[零幺一二三四五六七八九]{4}`)
	// A number that was wrong, or another of its kind, may well be asked for.
	askedAnew = regexp.MustCompile(`(?i)\b(again|confirm|check it|valid|invalid|correct|other|another|second|new|full|not|no)\b|n't|重新|再次|确认|核对|有误|不对|不到|没有|另|[^更最]新|完整|是否`)
	number    = regexp.MustCompile(`^.{0,12}?[A-Za-z-]*\d[\dA-Za-z-]{2,}`)
)

// gaveAskedNumber finds the message in which the user gave, under the same name, a number that the reply asks for.
// The network sees that poorly, since one run of digits looks much like another.
func (r reply) gaveAskedNumber() int {
	for _, asked := range askedNumber.FindAllStringSubmatch(r.text, -1) {
		name := strings.ToLower(asked[1] + asked[2])
		for _, link := range r.Links {
			m, reading := r.Dialog.Messages[link.Message], r.Read.Messages[link.Message]
			if m.Role != dialog.User && askedAnew.MatchString(reading.Text) {
				break
			}
			if m.Role == dialog.User && r.Numbers.Shared(reading.Numbers) == 0 && namesNumber(strings.ToLower(reading.Text), name) {
				return link.Message
			}
		}
	}
	return none
}

// A bare 单号 stands for whichever of 订单号, 运单号 and 快递单号 the desk deals in.
var bareSlip = regexp.MustCompile(`(^|[^订运递工保])单号`)

func namesNumber(said, name string) bool {
	if strings.HasSuffix(name, "单") {
		said = bareSlip.ReplaceAllLiteralString(said, name)
	}
	return slices.ContainsFunc(strings.Split(said, name)[1:], number.MatchString)
}
