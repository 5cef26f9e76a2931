package mask

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"dialogeval/internal/config"
	"dialogeval/pipeline/dialog"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line may still name another
	os.Exit(m.Run())
}

// unmark turns "tel «555»" into the text and its masked form, in which punctuation stays. Within ‹› it goes too.
func unmark(marked string) (text, want string) {
	var open rune
	for _, r := range marked {
		switch {
		case strings.ContainsRune("«»‹›", r):
			open = r
		case open == '‹', open == '«' && !strings.ContainsRune(" +-.,/()@_'＠–", r):
			text, want = text+string(r), want+"*"
		default:
			text, want = text+string(r), want+string(r)
		}
	}
	return text, want
}

func newMasker(tb testing.TB, c config.Mask) *Masker {
	tb.Helper()
	m, err := New(c)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func TestText(t *testing.T) {
	m := newMasker(t, config.Mask{})
	for _, marked := range []string{
		// Phones, by form or by cue.
		"打«13812345678»找我", "«+86 138 1234 5678»", "«138-1234-5678»或«13912345678»", "«１３８１２３４５６７８»", "«13812345678» «13912345678»",
		"座机«010-62345678»", "(«0755) 2345 6789»", "«(415) 555-0134»", "«415.555.0134»", "«1-415-555-0134»", "«415–555–0134»", "«415-555-0134»x12",
		"«+44 20 7946 0958»", "«07700 900123»", "«07700900123»", "«06 12 34 56 78»", "vx«13812345678»", "1.«13812345678»", "«13812345678»-8021",
		"my phone number is «4155550134»", "call me back on «415 555 0134» after 5", "电话：«62345678»", "«4155550134» is my phone number", "Tel«4155550134»",
		"call about my order on «415-555-0134»", "Check my order. «415-555-0134»", "查订单\n«13812345678»", "my phone number is «4 1 5 5 5 5 0 1 3 4»",
		"订单有问题，打«13812345678»", "order 1042 «13812345678»", "订单号20260318，手机号«13812345678»", "phone «4155550134», order 8830214476",
		// Cards and accounts.
		"«4111 1111 1111 1111»", "«4111-1111-1111-1111» 12/28", "«378282246310005»", "卡号«6222021234567890123»", "«4111 1111 1111 1111» 123", "cvv «123»",
		"«GB82 WEST 1234 5698 7654 32» OK", "«DE89370400440532013000»",
		// Identity.
		"«11010519491231002X»", "是«11010519491231002x»吗", "身份证号«110105194912310021»", "«078-05-1120»", "SSN «078051120»", "passport no. «E12345678»", "护照号是«G12345678»",
		// E-mail.
		"mail «jo.o'neil+shop@mail.example.co.uk».", "邮箱是«li_lei@example.cn»谢谢", "«li＠example.cn»", "«josé@example.com»",
		// JSON from tools.
		`{"phone": "«4155550134»", "order_id": "13812345678", "n": 12345678}`, `{"\u7535\u8bdd": "«62345678»"}`, `"a\n«13812345678»"`, `"\u53f7«13812345678»"`,
		// What stays readable.
		"订单号13812345678", "订单号：4111111111111111", "order #4111111111111111", "tracking number is 4111 1111 1111 1111", "Order 415-555-0134", "112-1234567-1234567",
		"$13812345678", "13812345678元", "1,299.00 or 12345678.50", "2026-03-20 09:00:00", "01-02-2026 10:30", "call me on 2026-03-20", "8830214476", "1773997200000",
		"4111111111111112", "SF13812345678", "credit_card_4421486", "my phone is broken, 8830214476", "手机坏了8830214476", "flight HAT136, E12345678", "0.13812345678",
		"@user hi", "card ending in 1234", "192.168.100.200", "order id number 8830214476", "order no. 13812345678", "2 x 3", "1200 + 13000000", "1200+13000000", "",
	} {
		text, want := unmark(marked)
		if got := m.Text(text); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestScope(t *testing.T) {
	roles := map[string]dialog.Role{"u": dialog.User, "b": dialog.Bot, "t": dialog.Tool}
	// A line marked "-" is no message, but a text about the dialog.
	for name, lines := range map[string][]string{
		"cue in the question":    {"b What is your phone number?", "u «4155550134»", "b I will use «415-555-0134».", `- asked again for "«4155550134»"`},
		"cue in an own message":  {"u 我的电话是", "u «62345678»"},
		"cue in a later result":  {"u «4155550134»", `t {"phone": "«+1 415 555 0134»"}`},
		"question is superseded": {"b Your phone number?", "u No.", "b Your order number?", "u 8830214476"},
		"own cue beats question": {"b 请提供手机号", "u 订单号8830214476"},
		"order passes checksum":  {"b 请提供订单号", "u 4111111111111111", "- 4111111111111111 was given"},
		"phone given for order":  {"b 请提供订单号", "u «13812345678»"},
		"passport":               {"b Your passport number, please.", "u «E12345678»", `- {"doc": "«E12345678»"}`},
		"name from a result":     {"u my id is «mia»_«brown»_3668", `t {"first_name": "«Mia»", "last_name": "«Brown»"}`, "b «MIA», the brown lamp is yours", "- Ms «Brown» said"},
		"name that is a word":    {"u My name is «Will May»", "b Will you wait until May 5, «Will»? I will call."},
		"name when asked":        {"b May I have your name and zip code?", "u Sure, «Xolani Dube», «19122».", "b «Xolani», it ships to «19122» for $19122"},
		"Chinese name":           {"b 请问您怎么称呼？", "u «陈晓明»", "b 已为«陈晓明»登记，«晓明»请稍等"},
		"password when asked":    {"b What is the Wi-Fi password?", "u ‹!Tr0ub4dor#›", `- called login("‹!Tr0ub4dor#›")`, `- said "!‹Tr0ub›…"`},
		"code when asked":        {"b Enter the code that we sent.", "u «482913»", "b «482 913» is right, order 4829130"},
		"birth date respelt":     {`t {"dob": "«1990-04-05»"}`, "b So «April 5, 1990» or «5/4/1990», not 1990-04-06"},
		"address respelt":        {`t {"street": "«Calle Mayor 5»"}`, "b It goes to «calle mayor 5» today"},
		"country code":           {"u «+44 20 7946 0958» is my phone number", "b «02079460958» it is"},
		"cut quotation":          {"u «13812345678»", `- said "«1381234»…"`, "- 1381234"},
	} {
		var d dialog.Dialog
		for _, line := range lines {
			if text, _ := unmark(line[2:]); line[0] != '-' {
				d.Messages = append(d.Messages, dialog.Message{Role: roles[line[:1]], Text: text})
			}
		}
		scope := newMasker(t, config.Mask{}).Dialog(d)
		for _, line := range lines {
			if text, want := unmark(line[2:]); scope.Text(text) != want {
				t.Errorf("%s: got %s, want %s", name, scope.Text(text), want)
			}
		}
	}
}

func TestMetaKeyIsACue(t *testing.T) {
	scope := newMasker(t, config.Mask{}).Dialog(dialog.Dialog{Meta: map[string]string{"customer_phone": "4155550134", "order_id": "13812345678"}})
	if got := scope.Text("4155550134, 13812345678"); got != "**********, 13812345678" {
		t.Error(got)
	}
}

func TestOwnPatterns(t *testing.T) {
	m := newMasker(t, config.Mask{Patterns: []string{`VIP-\d+`, `收件人[:：](\p{Han}{2,3})`}, Keep: []string{`400-820-\d{4}`}})
	text := "VIP-77 收件人：张三，请拨400-820-5555或415-555-0134"
	scope := m.Dialog(dialog.Dialog{Messages: []dialog.Message{{Role: dialog.User, Text: text}}})
	if got := scope.Text(text); got != "****** 收件人：**，请拨400-820-5555或***-***-****" {
		t.Error(got)
	}
	if got := scope.Text("张三您好"); got != "**您好" {
		t.Error(got)
	}
	if _, err := New(config.Mask{Patterns: []string{"("}}); err == nil || !strings.Contains(err.Error(), "mask.patterns, pattern 1") {
		t.Errorf("a broken pattern gave %v", err)
	}
}

func TestNilMasksNothing(t *testing.T) {
	var m *Masker
	if got := m.Text("13812345678"); got != "13812345678" {
		t.Error(got)
	}
}

func TestAnyMobileIsMaskedInAnyProse(t *testing.T) {
	m := newMasker(t, config.Mask{})
	prose := rapid.SliceOfN(rapid.SampledFrom([]string{"你好", "，", " please ", "😡", "\n", "退款199元", "。", " 2 items ", "手机"}), 0, 6)
	rapid.Check(t, func(t *rapid.T) {
		digits := rapid.StringMatching(`1[3-9]\d{9}`).Draw(t, "digits")
		gap := rapid.SampledFrom([]string{"", " ", "-"}).Draw(t, "gap")
		text, want := unmark(fmt.Sprintf("%s«%s»%s", strings.Join(prose.Draw(t, "before"), ""),
			digits[:3]+gap+digits[3:7]+gap+digits[7:], "，"+strings.Join(prose.Draw(t, "after"), "")))
		if got := m.Text(text); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	})
}

// TestAnyJumbleKeepsItsLength joins cues, values and punctuation at random, which reaches rules that random bytes never do.
func TestAnyJumbleKeepsItsLength(t *testing.T) {
	m := newMasker(t, config.Mask{})
	pieces := strings.Split(`password|token|cookie|key|code|PIN|name|my name|customer|Mr|hi|here|address|line|zip|dob|phone|order|is|Bearer|密码|验证码|我叫|我是|先生|您好|地址|生日|路|小区|号|是|张|伟|欧阳|𠀀|`+
		`Mia|Li|de|J.|é|Road|Apt|12|482913|13812345678|1990-04-05|a1B2!|sk-0123456789abcdef| | | |,|.|:|=|"|'|{|}|[|]|<|>|(|-|_|**|…|，|\|\n|\u5f20|`+"\n|\t|\xff", "|")
	jumble := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 14), func(parts []string) string { return strings.Join(parts, "") })
	rapid.Check(t, func(t *rapid.T) {
		question, answer, remark := jumble.Draw(t, "question"), jumble.Draw(t, "answer"), jumble.Draw(t, "remark")
		scope := m.Dialog(dialog.Dialog{Messages: []dialog.Message{{Role: dialog.Bot, Text: question}, {Role: dialog.User, Text: answer}}})
		for _, text := range []string{question, answer, remark} {
			for _, got := range []string{scope.Text(text), scope.Label(text), scope.Field(question, text)} {
				if utf8.RuneCountInString(got) != utf8.RuneCountInString(text) {
					t.Fatalf("%q became %q", text, got)
				}
			}
		}
	})
}

func FuzzText(f *testing.F) {
	for _, seed := range []string{"电话１３８１２３４５６７８", `\u7535 a@b.cn`, "+1 (415) 555-0134 \xff VIP-1234", "GB82 WEST 1234 5698 7654 32", "passport E12345678",
		`{"user": {"name": "Mia Li", "token": ["a1"], "dob": "1990-04-05"}}`, "我叫张伟，住在建国路88号，密码是abc123，王先生", "name,zip\nBo Xu,19122\nMr. Li here, 12 Mill Rd, code is 4821"} {
		f.Add(seed)
	}
	m := newMasker(f, config.Mask{Patterns: []string{`VIP.(\S+)`}})
	f.Fuzz(func(t *testing.T, text string) {
		got := m.Text(text)
		if utf8.RuneCountInString(got) != utf8.RuneCountInString(text) {
			t.Fatalf("%q became %q, of another length", text, got)
		}
		original := []rune(text)
		for i, r := range []rune(got) {
			if r != original[i] && r != star {
				t.Fatalf("%q became %q", text, got)
			}
		}
	})
}
