package lang

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestLanguageOfAText(t *testing.T) {
	for s, want := range map[string]string{
		"where is my order":     English,
		"refund":                English,
		"我的 iPhone 15 Pro 还没发货": Chinese,
		"退款":                    Chinese,
		"Please put the name 李明 on the booking that I made with you last week, as it is spelt on his passport and on the card": English,
		"whatever ¯\\_(ツ)_/¯":                       English,
		"Hola, quiero cancelar mi pedido por favor": Other,
		"Ich habe meine Bestellung nicht erhalten":  Other,
		"注文をキャンセルしたいのですが":                           Other,
		"где мой заказ":                             Other,
		"12345 ???":                                 "",
	} {
		if got := Of(s); got != want {
			t.Errorf("Of(%q) = %q, want %q", s, got, want)
		}
	}
}

func TestSentences(t *testing.T) {
	s := "Dr. Wu paid $12.50. Is that all?\n1. Yes\n已发货。请查收！"
	var got []string
	for _, sentence := range Read(s).Sentences {
		got = append(got, string([]rune(s)[sentence.Start:sentence.End]))
	}
	if want := []string{"Dr. Wu paid $12.50.", "Is that all?", "Yes", "已发货。", "请查收！"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFlatten(t *testing.T) {
	for s, want := range map[string]string{
		`{"order_id": 9007199254740993, "items": [{"名称": "鞋"}], "eta": null}`: "order id: 9007199254740993, items: 名称: 鞋, eta: none",
		" not {json ": "not {json",
	} {
		if got := Flatten(s); got != want {
			t.Errorf("Flatten(%q) = %q, want %q", s, got, want)
		}
	}
}

func TestQuoteNeverEndsWithinANumberOrAnAddress(t *testing.T) {
	for _, secret := range []string{"4111 1111 1111 1111", "jo.smith@example.com"} {
		for padding := 141 - len(secret); padding < 140; padding++ {
			if got := Quote(strings.Repeat("好", padding-1) + " " + secret + " and more"); strings.ContainsAny(got, "41j@") {
				t.Errorf("%q keeps a stump", got)
			}
		}
	}
}

func TestClosestKeepsTheSentencesOnTheSameThing(t *testing.T) {
	s := "Thanks for waiting. The baggage fee is $50. Seats are free to choose. Enjoy the flight."
	if got := Closest(s, "how much are the baggage fees", 30); got != "The baggage fee is $50." {
		t.Errorf("got %q", got)
	}
}

func TestHarmlessWordingLeavesTheGist(t *testing.T) {
	for want, spellings := range map[string][]string{
		"The fee is $12.": {
			"Hello! The fee is $12.", "Hi Sam, thanks for waiting. The fee is **$12**. 😊", "The fee is $12. Is there anything else I can help with?",
			"The fee is `$12`.\n\nLet me know if you have any other questions!", "Ｔhe fee is $１２.",
		},
		"运费是12元。": {"您好，运费是12元。", "運費是12元。", "**运费是****12**元。", "运费是**12元**。请问还有其他可以帮您的吗？", "亲，运费是12元。祝您生活愉快~"},
		"Hello!":  {"Hello!"},
	} {
		for _, s := range spellings {
			if got := Read(s).Gist(); got != want {
				t.Errorf("the gist of %q is %q", s, got)
			}
		}
	}
}

func TestNegation(t *testing.T) {
	for s, want := range map[string]bool{
		"It can't be returned": true, "no fee": true, "不能退货": true, "无法取消": true, "尚未发货": true,
		"No problem, it ships today": false, "房间有无线网络": false, "七天无理由退货": false, "非常感谢": false, "不锈钢锅": false,
	} {
		if Denies(Tokens(s)) != want {
			t.Errorf("Denies(%q) = %v", s, !want)
		}
	}
}

func TestNumbersHaveOneSpelling(t *testing.T) {
	for s, want := range map[string]string{"1,299.50": "1299.50", "1.299,50 €": "1299.50", "12,50": "12.50", "1,250": "1250", "３.５": "3.5"} {
		if got := Tokens(s)[0]; got.Text != want || got.Class != Digits {
			t.Errorf("%q gives %+v", s, got)
		}
	}
}

func TestEveryLanguageHasEveryExplanation(t *testing.T) {
	for _, language := range Languages {
		if got, want := slices.Sorted(maps.Keys(explanations()[language])), slices.Sorted(maps.Keys(explanations()[English])); !slices.Equal(got, want) {
			t.Errorf("%s has %v, want %v", language, got, want)
		}
	}
}
