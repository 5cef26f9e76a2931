package extract

import (
	"fmt"
	"reflect"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"
)

func TestFacts(t *testing.T) {
	for text, want := range map[string]string{
		"It is £12.80, or twenty-five euros":     "amount 12.8 GBP|amount 25 EUR",
		"一共三千五百元，定金１．５万元，找零三块五":                  "amount 3500 CNY|amount 15000 CNY|amount 3.5 CNY",
		"两千零五元，八千八块":                             "amount 2005 CNY|amount 8800 CNY",
		"共120，300元另算":                            "count 120|amount 300 CNY",
		"in 5 to 7 business days":                "duration 5..7 business day",
		"a 24-hour window, 2 hours 30 minutes":   "duration 24 hour|duration 150 minute",
		"一个半小时，半年，3-5个工作日":                       "duration 1.5 hour|duration 0.5 year|duration 3..5 business day",
		"一年半，二十三点五克，三点五十分":                       "duration 1.5 year|count 23.5 g|time 03:50 12h",
		"May 20, 2024 or the 3rd of June":        "date 2024-05-20|date XXXX-06-03",
		"you may come on the 14th":               "date XXXX-XX-14",
		"2024-05-15T15:04:00":                    "date 2024-05-15|time 15:04",
		"十二月十九号下午三点半，周五或明天":                      "date XXXX-12-19|time 15:30|date 5 weekday|date 1 relative",
		"at 7pm, 07:15 AM, 12 am or 6:45":        "time 19:00|time 07:15|time 00:00|time 06:45 12h",
		"2-4 pm, or between 11 and 1:30 pm":      "time 14:00|time 16:00|time 11:00|time 13:30",
		"9:0-17:30, or 8 PM-12 AM till midnight": "time 09:00 12h|time 17:30|time 20:00|time 00:00|time 00:00",
		"Mon-Fri, in the sun":                    "date 1 weekday|date 5 weekday",
		"5月27-28日，长安街17号":                        "date XXXX-05-27|count 17",
		"it runs 1h 46m":                         "duration 106 minute",
		"3 free checked bags and 20GB":           "count 3 bag|count 20 gb",
		"我儿子九岁，买了两件":                             "count 9 age|count 2 件",
		"HAT136, #W2378156, card ending in 7447": "id hat136|id w2378156|id 7447",
		"订单号：88213004":                           "id 88213004",
		"可以退货":                                   "permission return",
		"不能退货":                                   "!permission return",
		"這件無法退貨":                                 "!permission return",
		"订单取消不了":                                 "!permission cancel",
		"It cannot be modified":                  "!permission change",
		"It is non-refundable":                   "!permission refund",
		"No problem, you can return it":          "permission return",
		"It hasn't been dispatched yet":          "!status shipped",
		"It is sold out":                         "!status available",
		"已发货，尚未签收":                               "status shipped|!status delivered",
		"退款[金额x]元，[数字x]天内，[数字x]-[数字x]个工作日": "",
		"请等一下，快一点，十分感谢，我们一块看看":             "",
		"签收后再说，可能退货":                       "",
		"Feel free to wait one moment":     "",
	} {
		var got []string
		for _, f := range Facts(text) {
			line := strings.TrimSpace(fmt.Sprint(f.Kind, " ", f.Value, " ", f.Unit))
			if f.Negated {
				line = "!" + line
			}
			got = append(got, line)
		}
		if strings.Join(got, "|") != want {
			t.Errorf("Facts(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestFactsCountCodePoints(t *testing.T) {
	text := "😀运费是**２８元**"
	f := Facts(text)[0]
	if got := string([]rune(text)[f.Start:f.End]); got != "２８元" {
		t.Errorf("the span holds %q", got)
	}
}

func TestTriplesFromManyGoroutines(t *testing.T) {
	var group sync.WaitGroup
	for text, want := range map[string][]Triple{
		"I can't change the delivery address.": {{"i", "change", "address", true}},
		"The courier has your parcel.":         {{"courier", "have", "parcel", false}},
		"商品支持退货。":                              {{"商品", "支持", "退货", false}},
		"商品不支持退货。":                             {{"商品", "支持", "退货", true}},
		"Thanks!":                              nil,
		"":                                     nil,
	} {
		group.Go(func() {
			if got := Triples(text); !reflect.DeepEqual(got, want) {
				t.Errorf("Triples(%q) = %v, want %v", text, got, want)
			}
		})
	}
	group.Wait()
}

func FuzzFacts(f *testing.F) {
	for _, seed := range []string{"$5 to 7pm on 2024-05-15T15:00", "三千五百元，不能退货[数字x]\xff", "an hour ago"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for _, found := range Facts(text) {
			if found.Start < end || found.End <= found.Start || found.End > utf8.RuneCountInString(text) {
				t.Fatalf("%+v overlaps the fact before it or lies outside %q", found, text)
			}
			end = found.End
		}
	})
}

func BenchmarkFacts(b *testing.B) {
	for b.Loop() {
		Facts("Order A-6631 was delivered 12 days ago, so the $49.90 can't be refunded. 您的订单已于5月3日签收，运费28元。")
	}
}
