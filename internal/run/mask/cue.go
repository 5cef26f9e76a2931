package mask

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// request is what the words near a number, or the question before it, say that it is.
type request struct {
	phone, card, identity bool
	// public is an order number or its like.
	public bool
	// adjacent is set when nothing but words such as "is" stand between the cue and the number.
	adjacent bool
}

func (r request) fits(n number) bool {
	count := len(n.digits)
	return r.phone && count <= 15 || r.card && count >= 12 || r.identity
}

const (
	phoneCues = `(?:phone|mobile|cell|contact|callback|fax)[ _-]?(?:number|num|no\b|#)|telephone|whatsapp|(?:call|text|reach|ring|contact) (?:me|us|him|her)\b|my number|` +
		`手机号|电话|联系方式|联系号码|座机|传真|致电|回电|联系我|打给我|我的号码`
	cardCues     = `card[ _-]?(?:number|num|no\b|#)|(?:credit|debit|bank)[ _]?card|bank account|卡号|银行卡|信用卡|储蓄卡|借记卡|银行账[号户]`
	identityCues = `\bssn\b|social[ _]security|passport|national[ _](?:id|insurance)|(?:^|[^a-z] |my |your |")id[ _]?(?:card|number)|identity[ _](?:card|number)|` +
		`driv(?:er'?s?|ing)[ _]licen[cs]e|tax[ _]id|身份证|证件号|护照|驾驶证|驾照|社保号|通行证`
	publicCues = `\b(?:orders?|tracking|invoice|ticket|booking|reservation|confirmation|transaction|reference|shipment|waybill|serial|sku|imei|ref|rma|amount|total|price|balance|timestamp)(?:\b|_|id|no|num)|` +
		`\b(?:parcel|case|claim|item|product)[ _]?(?:id|no\b|num|#)|` +
		`订单|单号|运单|工单|流水号|交易号|序列号|商品(?:id|编)|货号|发票号|快递号|金额`
	// These name a product or a verb as often, so they count only right before a number.
	weakPhoneCues = `phone|mobile|cell|\btel|\bcall|\bfax|手机`
	weakCardCues  = `card|\bvisa|\bamex|卡`
)

var (
	cues   = regexp.MustCompile(`(` + phoneCues + `)|(` + cardCues + `)|(` + identityCues + `)|(` + publicCues + `)|(` + weakPhoneCues + `)|(` + weakCardCues + `)`)
	filler = regexp.MustCompile(`^(?:[\s"':=#_.(\[【-]|是|为|号|码|编|就|的|尾|numbers?|num|no|ids?|code|is|was|at|on|s)*$`)
	// A wrong "public" leaks a number, so "about my order on 555…" must not pass.
	publicFiller = regexp.MustCompile(`^(?:[ "':=#_(\[【-]|是|为|号|码|编|numbers?|num|no\.?|ids?|code|is|was)*$`)
	fullStop     = regexp.MustCompile(`[。!?;\n]|\. |", ?"|, "`)
	trailing     = regexp.MustCompile(`^ ?(?:\(|,? ?(?:这|就)?是我?的?| is my )`)
)

// leadUp is the stretch before a number in which a cue may stand.
func leadUp(text string, start int) string {
	from := max(0, start-64)
	for from < start && !utf8.RuneStart(text[from]) {
		from++
	}
	return text[from:start]
}

func requestOf(match []int) (r request, weak bool) {
	took := func(group int) bool { return match[2*group] >= 0 }
	return request{phone: took(1) || took(5), card: took(2) || took(6), identity: took(3), public: took(4)}, took(5) || took(6)
}

// cueBefore finds the nearest cue in the sentence that leads up to a number.
func cueBefore(before string) request {
	before = strings.ToLower(before)
	found := cues.FindAllStringSubmatchIndex(before, -1)
	for i := len(found) - 1; i >= 0; i-- {
		r, weak := requestOf(found[i])
		between := before[found[i][1]:]
		if r.adjacent = filler.MatchString(between) && (!r.public || publicFiller.MatchString(between)); r.adjacent {
			return r
		}
		if fullStop.MatchString(between) {
			break
		}
		if !weak {
			return r
		}
	}
	return request{}
}

// cueAfter finds the cue of "5551234567 is my phone number".
func cueAfter(after string) request {
	after = strings.ToLower(after[:min(len(after), 48)])
	lead := trailing.FindString(after)
	if match := cues.FindStringSubmatchIndex(after[len(lead):]); lead != "" && match != nil && match[0] == 0 {
		r, _ := requestOf(match)
		return r
	}
	return request{}
}

// requestIn gathers the cues of a message, for the numbers in its answer.
func requestIn(text string) request {
	var all request
	text = strings.ToLower(leadUp(text, max(0, len(text)-448)) + text[max(0, len(text)-448):]) // the question comes last
	for _, match := range cues.FindAllStringSubmatchIndex(text, -1) {
		if r, weak := requestOf(match); !weak {
			all = request{phone: all.phone || r.phone, card: all.card || r.card, identity: all.identity || r.identity, public: all.public || r.public}
		}
	}
	if all.phone || all.card || all.identity {
		all.public = false
	}
	return all
}

var (
	documentNumber = regexp.MustCompile(`\b[A-Za-z]{1,5}\d{6,14}(?:[A-Za-z]\b|\([\dA]\)|\b)`)
	securityCode   = regexp.MustCompile(`(?i)(?:cvv2?|cvc|security[ _]code|安全码)(?:[\s"':=]|is|是|为)*(\d{3,4})\b`)
)

// documentNumbers finds the likes of a passport's E12345678, which only a cue tells from an order's code.
func documentNumbers(text string, asked request) []span {
	var spans []span
	for _, s := range matchesAround(documentNumber, text, letterAndSixDigits) {
		if cue := cueBefore(leadUp(text, s.start)); cue.identity || asked.identity && cue == (request{}) {
			spans = append(spans, s)
		}
	}
	return spans
}

func letterAndSixDigits(text string, i int) bool {
	return i+6 < len(text) && isDigit(text[i+1]) && isLetter(text[i]) && strings.Trim(text[i+1:i+7], "0123456789") == ""
}

func securityCodes(text string) []span {
	return matchesAround(securityCode, text, func(text string, i int) bool {
		word := text[i:min(len(text), i+3)]
		return word == "码" || text[i]|0x20 == 'c' && (strings.EqualFold(word, "cvv") || strings.EqualFold(word, "cvc") || strings.EqualFold(word, "cod"))
	})
}
