package consistency

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"dialogeval/pipeline/dialog"
)

// parse reads one message a line: S, U, B, T, or C for a call. A reply that must be found
// starts with !kind when the rule is sure, or ?kind for a suspicion. ⏎ is a line break.
func parse(script string) (dialog.Dialog, map[int]string) {
	var d dialog.Dialog
	want := map[int]string{}
	roles := map[string]dialog.Role{"S": dialog.System, "U": dialog.User, "B": dialog.Bot, "T": dialog.Tool}
	for line := range strings.SplitSeq(strings.TrimSpace(script), "\n") {
		head, text, _ := strings.Cut(strings.TrimSpace(line), " ")
		m := dialog.Message{Role: roles[head], Text: strings.ReplaceAll(text, "⏎", "\n")}
		if head == "C" {
			m = dialog.Message{Role: dialog.Bot, ToolCalls: []dialog.ToolCall{{Name: text}}}
		} else if m.Role == "" {
			m.Role, want[len(d.Messages)] = dialog.Bot, head
		}
		d.Messages = append(d.Messages, m)
	}
	return d, want
}

const (
	order = `U I want to change my order
		C get_order
		T {"order_id":"#W100","items":[{"item_id":"55501","price":40.5},{"item_id":"55502","price":20}],"payment_history":[{"type":"payment","amount":60.5}]}
		`
	modify = `
		U yes
		C modify_order
		T {"order_id":"#W100","payment_history":[{"type":"payment","amount":60.5},{"type":"%s","amount":12.25}]}
		`
	variants = `U Which lamps do you have?
		T {"variants":{"77701":{"available":true,"price":135.24},"77702":{"available":false,"price":150.01}}}
		`
	policy = `S The current time is 2024-05-15 15:00:00. Orders can be cancelled within 24 hours of purchase.⏎` +
		`If the user is a basic member, 1 free return for each small order, and 2 free returns for each large order. ` +
		`If the user is a gold member, 3 free returns for each small order, and 5 free returns for each large order.
		U hello
		T {"membership":"basic","orders":[{"id":"A100","created_at":"2024-05-12T09:00:00"},{"id":"B200","created_at":"2024-05-15T09:00:00"}]}
		`
)

var charged, refunded = fmt.Sprintf(modify, "payment"), fmt.Sprintf(modify, "refund")

// Each script marks the replies that must be found. No other reply may be found with confidence.
var scripts = map[string]string{
	"another charge":          order + "!quote The price difference is $9.50. Shall I go on?" + charged + "!charge The additional $9.50 was charged.",
	"a refund, not a charge":  order + "!quote You will be charged $12.25." + refunded + "!direction The payment has been processed.",
	"a waiver not given":      order + "B Shall I?" + charged + "!direction Done. The price difference was waived.",
	"the right charge":        order + "B The price difference is $12.25." + charged + "B You were charged $12.25. The new total is $72.75.",
	"a difference per item":   order + "B Lamp: difference $15.25⏎Mug: refund $3" + charged + "B Done.",
	"a quote turned down":     order + "B The upgrade is an additional $80.\nU No, just the colour.\nB Confirm?" + charged,
	"a quote replaced":        order + "B The difference is $9.\nU ok\nB That one is gone. The next is $12.25 each." + charged,
	"a return in the turn":    order + "B You will get a refund of $20." + charged + "C return_items\n" + `T {"order_id":"#W7","items":[{"price":20}]}`,
	"a new card":              order + "B Go on?\nU yes\nC modify_payment\n" + `T {"order_id":"#W100","payment_history":[{"type":"payment","amount":60.5},{"type":"payment","amount":60.5},{"type":"refund","amount":60.5}]}` + "\nB A refund of $60.50 goes to the old card.",
	"a total refused":         "U book it\n!quote The total is $255.\nU ok\nC book_room\nT Error: total price is 305, but paid 255\nB The total is $305, not $255.",
	"a later charge, Chinese": "U 改期\n!quote 需要补差价120元。\nU 好\nC 改签\n" + `T {"实付":260}`,

	"an item's price":       variants + "!item 1. Item 77701⏎   - Price: $142.10",
	"an old price recalled": variants + "B Item 77701 was previously priced at $142.10.",
	"an item sold out":      variants + "!item These are available:⏎⏎1. Item 77701, price $135.24⏎2. Item 77702, price $150.01",
	"a list of prices":      variants + "B 1. Item 77701: price $135.24⏎2. Item 77702: price $150.01, not available",

	"an equation":       "U how much\n!arithmetic That is $105 + 2 x $30 = $175.\nB That is $105 + 2 x $30 = $165, and ($10 + $5) x 2 = $30.\nB 100 / 3 = 33.33",
	"a comparison":      "U ok\n!arithmetic That leaves $171, which is not more than $100.\nB It is $80, which is within your $100 budget.",
	"a product":         "U 多少钱\n!arithmetic 每晚140元，四晚共620元。",
	"an earlier rate":   "U price?\nB Rooms are €140 a night.\nU four nights\n!arithmetic Four nights come to €620.\nB Three nights come to €420.",
	"a right product":   "U how much\nB Four nights at €140 a night is €560 in total.",
	"a list's total":    "U sum\n!total - Lamp: $41.20⏎- Mug: $17.35⏎- Total: $68.55",
	"a total for three": "U sum\nB - Out: $41.20⏎- Back: $17.35⏎- Total: $175.65",

	"outside the window":    "S Returns are accepted within 7 days.\nU It was delivered 12 days ago. Can I return it?\n!window Yes, you can return it.",
	"inside the window":     "U Refund please\n" + `T {"delivered_days_ago":9,"return_window_days":30}` + "\n!window Sorry, you're outside the return window.\nB You're still within the window.",
	"a window, Chinese":     "U 能退吗\nB 订单11天前签收，无理由退货的期限是7天内。\nU 那我退\n!window 可以的，还在无理由期限内。\nB 已经超过7天期限，不能退货。",
	"an age in the reply":   "U seats\nB Seats can be refunded within 60 days under our policy.\nU do it\n!window As ten days have passed, you're outside the refund window.",
	"the age of a fault":    "S The warranty is 12 months.\nU It broke 2 days ago.\nB Sorry, it's outside the warranty.",
	"counted from delivery": "S Returns are accepted within 7 days of delivery.\nU I ordered it 12 days ago.\nB You're still within the return window.",
	"the last day":          "S Today is 2024-05-15 15:00. Returns are accepted within 7 days.\nU return\n" + `T {"delivered":"2024-05-08"}` + "\nB You're still within the return window.",
	"a date too old":        "S Today is 2024-05-15. Returns are accepted within 7 days.\nU return\n" + `T {"delivered":"2024-05-03"}` + "\n!window You're still within the return window.",
	"an exception":          "S Returns are accepted within 7 days.\nU It came 12 days ago. Can I return it?\nB Yes, as a one-off exception you can return it.",
	"a promise of time":     "U I ordered 12 days ago\nB Your refund will arrive within 5 days.\nU ok\nB Yes, you can cancel.",
	"a timestamp":           policy + "!age Order A100 was placed within the last 24 hours.\nB Order B200 was placed within the last 24 hours.\nB Order A100 was not placed within the last 24 hours.\nB If it was placed within the last 24 hours, it's free.",

	"a table": policy + "!rule You get 3 free returns for each large order.\nB You get 2 free returns for each large order.",
	"a grade": policy + "!grade Since you are a Gold member, I can help.\nB As a gold member you would get more.",

	"a field":                  "U data?\n" + `T {"plan_gb":20,"used_gb":19.4}` + "\n!field You've used 6 GB.\nB You've used 19.4 GB and have 0.6 GB left.",
	"two fields mixed":         "U 流量\n" + `T {"通用剩余":"1.2GB","定向剩余":"28GB"}` + "\n!field 通用剩余28GB。\nB 定向剩余28GB。",
	"used and left mixed":      "U data?\n" + `T {"plan_gb":20,"used_gb":19.4}` + "\n!field You've used 0.6 GB, so you have 19.4 GB left.",
	"a key for something else": "U bag\n" + `T {"bags":0,"bag_fee":35}` + "\nB A 23 kg bag is €35.",
	"a limit restated":         "U swap\nB Faulty items can be swapped within 30 days.\nU ok\n!value The swap period for faulty items is 14 days.",
	"a bound":                  "U late?\n" + `T {"delay_min":304}` + "\n!field It was less than two hours late.\nB It was over five hours late.",
	"swapped digits":           "U bill?\n" + `T {"payoff":6420.55}` + "\n!slip You'd need $6,240.55.",
	"a swapped id":             "U room?\nB You're in room 7102.\nU again?\n!id It's room 7120.",
	"a fee that grows":         "U 改期\nB 改期费120元。\nU 好\n!value 需支付改期费260元。",
	"a fee corrected":          "U change\nB The change fee is $40.\nU ok\nB Correction: the change fee is $55.",
	"another fee":              "U change or cancel?\nB The change fee is $40.\nU ok\nB The cancellation fee is $65.",
	"another order":            "U both\nB The refund for A100 is $20.\nU ok\nB The refund for B200 is $37.",
	"another item":             "U fee?\nB The delivery fee is $4.\nU What about the other shop?\nB The delivery fee is $7.",
	"another day":              "U when?\nB Delivery is on Wednesday.\nU sure?\n?value Delivery is on Friday.",
	"the user's number":        "U I need 3 tickets\n?user Your two tickets are booked.",
	"masks":                    "U 运费\nB 运费[金额x]元，[数字x]天内到。\nU 多少\nB 运费[金额x]元。",

	"free, then a fee": "U change\nB There's no change fee on your fare.\nU ok\n!free The change fee is $75.",
	"a fee, then free": "U 寄香港\nB 运费28元。\nU 好\n!waiver 这件是包邮的。",
	"another service":  "U ship\nB Express shipping is $12.\nU hm\nB Standard shipping is free.",
	"free above a sum": "U ship\nB Shipping is free over $50.\nU mine is small\nB Shipping is $5.",
	"a fee waived":     "U hm\nB Shipping is $8.\nU too much\nB I've waived it, so shipping is free.",

	"a status":                "U 到哪了\n" + `T {"状态":"未出库"}` + "\n!status 您的药品已经发出。\nB 发出后会通知您。",
	"a status implied":        "U where?\n" + `T {"status":"cancelled_by_shop"}` + "\n!status Your order is on its way.",
	"not refused yet":         "U MRI?\n" + `T {"status":"pending"}` + "\nB It hasn't been denied.",
	"a stale field":           "U train\n" + `T {"original_arrival":"17:47"}` + "\nB You'll arrive at 18:35.",
	"a status changed":        "U cancel\n" + `T {"status":"not cancelled"}` + "\nB Cancel it?\nU yes\nB It is cancelled.",
	"two orders":              "U where?\n" + `T [{"status":"shipped"},{"status":"not shipped"}]` + "\nB One has shipped.",
	"a permission":            "U 退\nB 这件可以退货。\nU 好\n?permission 这件不能退货。",
	"a flag":                  "U vegan?\n" + `T {"vegan":false}` + "\n!flag Yes, it's completely vegan.\nB It isn't vegan.\nB Would you like a vegan one?",
	"an item's flag":          "U scarf?\n" + `T {"grey":true,"red":false}` + "\nB The red one is sold out.\n!flag The grey one is sold out.",
	"an item's stock":         "U scarf?\n" + `T {"grey":11,"red":0}` + "\nB The red one is unavailable.",
	"a flag of stock":         "U scarf?\n" + `T {"in_stock":false}` + "\nB The scarf is out of stock.",
	"a flag of no stock":      "U scarf?\n" + `T {"sold_out":true}` + "\nB The scarf is sold out.",
	"an item's flag, Chinese": "U 围巾\n" + `T {"红色":false}` + "\nB 红色已售罄。",
	"a price beside stock":    "U scarf?\n" + `T {"grey":11,"price_usd":45}` + "\nB We have it in grey for $45.",
	"a flag as a topic":       "U hm\n" + `T {"insurance":"yes"}` + "\nB Insurance does not cover voluntary changes.\n!flag You do not have insurance.",
	"a denial":                "U 坏了\nB 我们提供上门检测服务。\nU 好\n?denial 我们不提供上门检测服务。",
}

func TestConflicts(t *testing.T) {
	for name, script := range scripts {
		d, want := parse(script)
		got, said := map[int]string{}, []string{}
		for _, c := range Check(d).Conflicts {
			said = append(said, fmt.Sprint(c.Message, " ", c.Kind, " ", c.Confidence, " ", c.Explanation))
			if _, seen := got[c.Message]; seen {
				continue
			}
			if c.Confidence >= 0.5 {
				got[c.Message] = "!" + c.Kind
			} else if want[c.Message] != "" {
				got[c.Message] = "?" + c.Kind
			}
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, want %v\n%s", name, got, want, strings.Join(said, "\n"))
		}
	}
}

func TestConflictQuotesBothSides(t *testing.T) {
	d, _ := parse("U 价保\n" + `T {"备注":"😀", "可退差价": 80}` + "\nB 好的，可退差价50元。")
	c := Check(d).Conflicts[0]
	text := func(s dialog.Span) string { return string([]rune(d.Messages[s.Message].Text)[s.Start:s.End]) }
	if text(c.Claim) != "可退差价50元。" || text(c.Evidence[0]) != `"可退差价": 80` {
		t.Errorf("the spans hold %q and %q", text(c.Claim), text(c.Evidence[0]))
	}
	if want := `The reply says “可退差价50元”, but a tool result has “"可退差价": 80”.`; c.Explanation != want {
		t.Errorf("got %s, want %s", c.Explanation, want)
	}
}

func TestHistoryIsNotJudged(t *testing.T) {
	d, _ := parse("B 1 + 1 = 5\nU hello\nB 2 + 2 = 9\nB 3 + 3 = 9")
	d.Messages[2].Context = true
	if got := Check(d).Conflicts; len(got) != 1 || got[0].Message != 3 {
		t.Errorf("got %+v, want only the last message", got)
	}
}

func FuzzConflicts(f *testing.F) {
	for _, script := range scripts {
		f.Add(script)
	}
	f.Fuzz(func(t *testing.T, script string) {
		d, _ := parse(script)
		found := Check(d).Conflicts
		if !reflect.DeepEqual(found, Check(d).Conflicts) {
			t.Fatal("two runs differ")
		}
		for _, c := range found {
			for _, s := range append(c.Evidence, c.Claim) {
				if s.Start < 0 || s.End <= s.Start || s.End > utf8.RuneCountInString(d.Messages[s.Message].Text) {
					t.Fatalf("%+v lies outside its message", c)
				}
			}
		}
	})
}

// BenchmarkConflicts shows growth: ten times the input should take about ten times as long.
func BenchmarkConflicts(b *testing.B) {
	shapes := map[string]func(n int) string{
		"messages": func(n int) string {
			return strings.Repeat(policy+"B Order A100 was placed within the last 24 hours. The fee is $9.\n"+order+"B The difference is $3."+charged, n/10)
		},
		"result": func(n int) string {
			return "U hi\nT [" + strings.Repeat(`{"id":"A100","price":12.5,"status":"shipped","paid":true},`, 20*n) + "{}]\nB A100 costs $9 and is not paid."
		},
		"reply": func(n int) string {
			return variants + "B " + strings.Repeat("- Item 77701 is available, price $9, total $20, no fee⏎", n)
		},
	}
	for name, shape := range shapes {
		for _, n := range []int{200, 2000} {
			d, _ := parse(shape(n))
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					Check(d)
				}
			})
		}
	}
}
