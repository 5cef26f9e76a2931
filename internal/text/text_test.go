package text

import (
	"slices"
	"strings"
	"testing"
)

func TestLang(t *testing.T) {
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
		if got := Lang(s); got != want {
			t.Errorf("Lang(%q) = %q, want %q", s, got, want)
		}
	}
}

func TestSentences(t *testing.T) {
	s := "Dr. Wu paid $12.50. Is that all?\n1. Yes\n已发货。请查收！"
	var got []string
	for _, piece := range Sentences(s) {
		got = append(got, s[piece.Start:piece.End])
	}
	if want := []string{"Dr. Wu paid $12.50.", "Is that all?", "1. Yes", "已发货。", "请查收！"}; !slices.Equal(got, want) {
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
