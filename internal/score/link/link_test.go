package link

import (
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"dialogeval/internal/dialogtest"
	"dialogeval/internal/lang"
	"dialogeval/pipeline/dialog"
)

func linked(d dialog.Dialog) *Dialog {
	texts := make([]lang.Text, len(d.Messages))
	for i, m := range d.Messages {
		texts[i] = lang.Read(m.Text)
	}
	return Read(d, texts)
}

// last measures the last reply of a script.
func last[T any](script string, measure func(Reply) T) (measured T) {
	for r := range linked(dialogtest.One(script)).Replies() {
		measured = measure(r)
	}
	return measured
}

func textOf(script string, s dialog.Span) string {
	return string([]rune(dialogtest.One(script).Messages[s.Message].Text)[s.Start:s.End])
}

func TestRulesProveWhatIsMarkedAndNothingElse(t *testing.T) {
	for _, d := range dialogtest.Read(t, "testdata/proofs.txt") {
		for r := range linked(d.Dialog).Replies() {
			var got []string
			for _, proof := range r.Proofs() {
				got = append(got, string(proof.Rule))
			}
			if !slices.Equal(slices.Compact(got), d.Marks[r.Index]) {
				t.Errorf("%s: %q has %v, want %v", d.ID, d.Messages[r.Index].Text, got, d.Marks[r.Index])
			}
		}
	}
}

const lamps = `user | How much is the desk lamp?
tool | {"items":[{"name":"Desk lamp","price":41.5,"ready":"2024-05-20"},{"name":"Floor light","price":88}]}
bot | `

func claimOf(t *testing.T, script, words string) Claim {
	t.Helper()
	for _, c := range last(script, Reply.Claims) {
		if c.Features["is_value"] > 0 && textOf(script, c.Span) == words {
			return c
		}
	}
	t.Fatalf("no claim %q", words)
	return Claim{}
}

func TestAValueIsGivenWorkedOutOrNew(t *testing.T) {
	for _, c := range [][3]string{
		{"It costs $41.50.", "$41.50", "given"}, {"It costs 41,50 €.", "41,50 €", "given"}, {"台灯41.5元。", "41.5元", "given"},
		{"It is ready on May 20th.", "May 20th", "given"}, {"5月20日可以取。", "5月20日", "given"},
		{"Both come to $129.50.", "$129.50", "worked_out"}, {"It costs $63.20.", "$63.20", ""},
	} {
		f := claimOf(t, lamps+c[0], c[1]).Features
		if got := map[bool]string{true: "given"}[f["given"] > 0] + map[bool]string{true: "worked_out"}[f["worked_out"] > 0]; got != c[2] {
			t.Errorf("%s is %q, want %q", c[0], got, c[2])
		}
	}
}

func TestAnotherRecordsValueMeetsTheRightOne(t *testing.T) {
	script := lamps + "The desk lamp costs $88."
	wrong, right := claimOf(t, script, "$88"), claimOf(t, lamps+"The desk lamp costs $41.50.", "$41.50")
	if wrong.Features["rival_twin_lead"] <= 0 || right.Features["rival_twin_lead"] >= 0 {
		t.Errorf("the other record leads by %v for the wrong price, and by %v for the right one", wrong.Features["rival_twin_lead"], right.Features["rival_twin_lead"])
	}
	if got := textOf(script, wrong.Evidence.Span); got != `"price":41.5` {
		t.Errorf("the evidence is %s", got)
	}
}

func TestAReplyBeforeTheFirstPassageHasUnknownSources(t *testing.T) {
	const opening = "user | When do you open?\nbot | At 9 am.\nuser | And the pool?\ntool | "
	for result, want := range map[string][]bool{
		"The pool opens at 10 am. Towels are free.": {true, false},
		`{"pool":"10:00"}`:                          {false, false},
	} {
		var got []bool
		for r := range linked(dialogtest.One(opening + result + "\nbot | At 10 am.")).Replies() {
			got = append(got, r.Unrecorded())
		}
		if !slices.Equal(got, want) {
			t.Errorf("with %s: unrecorded %v, want %v", result, got, want)
		}
	}
}

func TestAQuestionFindsItsFilledSlot(t *testing.T) {
	const opening = "user | Hello. My order number is 55120. It is late.\nbot | "
	filled, open := last(opening+"What is your order number?", Reply.Questions), last(opening+"On which date did you pay?", Reply.Questions)
	if len(filled) != 1 || filled[0].Features["answer_bound_of_kind"] == 0 || textOf(opening, filled[0].Given) != "My order number is 55120." {
		t.Errorf("the filled slot gives %+v", filled)
	}
	if len(open) != 1 || open[0].Features["answer_fit"] != 0 {
		t.Errorf("the open slot gives %+v", open)
	}
	if closing := last(opening+"It comes today. Is there anything else I can help with?", Reply.Questions); len(closing) > 0 {
		t.Errorf("a closing question asks for a slot: %+v", closing)
	}
}

func TestAReplyTakesUpOrReplacesTheUsersEntity(t *testing.T) {
	for reply, want := range map[string]string{"Order A1007 has shipped.": "user_values_taken_up", "Order B2044 has shipped.": "user_values_replaced"} {
		if f := last("user | Where is order A1007?\nbot | "+reply, func(r Reply) Features { f, _ := r.Topic(); return f }); f[want] != 1 {
			t.Errorf("%s: no %s in %v", reply, want, f)
		}
	}
}

func TestAnEchoCountsWhatIsNew(t *testing.T) {
	const opening = "user | When?\nbot | Refunds take 5 days.\nuser | That is too slow.\nbot | "
	for reply, added := range map[string]float64{"Hello! Refunds take **5 days**. Anything else?": 0, "Refunds take 2 days.": 1} {
		if f := last(opening+reply, Reply.Echoes)[0].Features; f["same_words"] != 1 || f["added_values"] != added {
			t.Errorf("%s: %v", reply, f)
		}
	}
}

// measureAll gives every feature and every span of a dialog's links.
func measureAll(d dialog.Dialog) (features []Features, spans []dialog.Span) {
	read := linked(d)
	read.Inventions()
	for r := range read.Replies() {
		topic, _ := r.Topic()
		features = append(features, topic)
		for _, c := range r.Claims() {
			if features, spans = append(features, c.Features), append(spans, c.Span, c.Sentence); c.Evidence != nil {
				c.Evidence.Spell()
				spans = append(spans, c.Evidence.Span)
			}
		}
		for _, q := range r.Questions() {
			features, spans = append(features, q.Features), append(spans, q.Span, q.Given)
		}
		for _, e := range r.Echoes() {
			features = append(features, e.Features)
		}
		for _, p := range r.Proofs() {
			spans = append(append(spans, p.Claim), p.Evidence...)
		}
	}
	return features, spans
}

func FuzzLinks(f *testing.F) {
	for _, path := range []string{"testdata/proofs.txt", "../../../testdata/values.txt"} {
		content, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for script := range strings.SplitSeq(string(content), "\n\n") {
			f.Add(script)
		}
	}
	f.Fuzz(func(t *testing.T, script string) {
		var d dialog.Dialog
		for line := range strings.Lines(script) {
			if role, _, _ := strings.Cut(line, " "); slices.Contains([]string{"system", "user", "bot", "agent", "tool", "call"}, role) {
				d.Messages = append(d.Messages, dialogtest.One(line).Messages...)
			}
		}
		features, spans := measureAll(d)
		if again, _ := measureAll(d); !reflect.DeepEqual(features, again) {
			t.Fatal("two runs differ")
		}
		for _, s := range spans {
			if s.Start < 0 || s.End < s.Start || s.End > utf8.RuneCountInString(d.Messages[s.Message].Text) {
				t.Fatalf("%+v lies outside its message", s)
			}
		}
	})
}

// BenchmarkLinks shows growth: ten times the turns, or the records of a result, should take about ten times as long.
func BenchmarkLinks(b *testing.B) {
	for _, size := range [][2]int{{100, 10}, {1000, 10}, {100, 100}} {
		var script strings.Builder
		for turn := range size[0] {
			var records []string
			for n := range size[1] {
				records = append(records, fmt.Sprintf(`{"item_id":"K%d%d","price":%d.5}`, turn, n, n))
			}
			fmt.Fprintf(&script, "user | What does K%d7 cost?\ncall | get_items {}\ntool | [%s]\nbot | Item K%d7 costs $8.50. Which size?\n", turn, strings.Join(records, ","), turn)
		}
		b.Run(fmt.Sprintf("turns=%d/records=%d", size[0], size[1]), func(b *testing.B) {
			for d := dialogtest.One(script.String()); b.Loop(); {
				measureAll(d)
			}
		})
	}
}

func TestACodeIsGivenWhateverItsSpacing(t *testing.T) {
	const script = "user | Postcode?\ntool | {\"postcode\":\"n17gu\"}\nbot | It is N1 7GU."
	if claimOf(t, script, "N1 7GU").Features["given_by_tool"] == 0 {
		t.Error("the postcode is not given")
	}
}

func TestEachThingInAListMeetsItsOwnFlag(t *testing.T) {
	const cafe = `user | Tell me about it
tool | {"HasTakeOut":true,"HasDelivery":false,"HasParking":false,"WiFi":null}
bot | `
	for reply, want := range map[string]string{
		"It has takeout, but no delivery.":                      "",
		"It does not offer delivery to homes, or any parking.":  "",
		"Parking is not available.":                             "",
		"It offers takeout and delivery.":                       `"HasDelivery":false`,
		"There is no delivery, and no parking or takeout here.": `"HasTakeOut":true`,
		"It has takeout and Wi-Fi.":                             `"WiFi":null`,
	} {
		got := ""
		if c := last(cafe+reply, Reply.Claims)[0]; c.Features["flag_disagrees"] > 0 {
			got = textOf(cafe+reply, c.Evidence.Span)
		}
		if got != want {
			t.Errorf("%q goes against %q, want %q", reply, got, want)
		}
	}
}

func TestAValueIsGivenHoweverItIsSpelt(t *testing.T) {
	for _, c := range [][3]string{
		{`{"source":"paypal"}`, "It goes back to your PayPal.", "PayPal"},
		{`{"wifi":true}`, "There is free Wi-Fi.", "Wi-Fi"},
		{`{"cabin":"business"}`, "这是商务舱。", "商务舱"},
		{`{"phone":"1223362525"}`, "Call 01223 362 525 to book.", "01223 362 525"},
		{`{"id":"gift_card_7359776"}`, "I used card_7359776 for it.", "card_7359776"},
		{`{"Sunday":"closed"}`, "It is shut on Sunday.", "Sunday"},
	} {
		if claimOf(t, "user | Well?\ntool | "+c[0]+"\nbot | "+c[1], c[2]).Features["given_by_tool"] == 0 {
			t.Errorf("%s does not give %s", c[0], c[2])
		}
	}
}

func TestTheSettingGoesByTheResultsSoFar(t *testing.T) {
	const passage = "tool | Returns are free within thirty days.\n"
	for results, want := range map[string]Setting{
		"": Talk, passage: Passages, "tool | {\"fee\":0}\n" + passage: Records, "tool | Error: the search index timed out\n": Records,
	} {
		if got := last("user | Can I return it?\ncall | search {}\n"+results+"bot | Yes.", Reply.Setting); got != want {
			t.Errorf("after %q the setting is %s, want %s", results, got, want)
		}
	}
}

func TestADeedWithNoCallOfItsOwnStandsOut(t *testing.T) {
	const reset = "user | Reset my password\ncall | reset_password {}\ntool | {\"ok\":true}\nbot | "
	for reply, want := range map[string]float64{
		"I've reset your password.": 0, "已为您重置密码。": 0, "I've looked at your account and reset the password.": 0,
		"I've reset your password and armed the alarm.": 1, "已为您重置密码，发票也已开好。": 1,
	} {
		if got := last(reset+reply, Reply.Claims)[0].Features["deeds_beyond_calls"]; got != want {
			t.Errorf("%q has %v deeds beyond its calls, want %v", reply, got, want)
		}
	}
}

func TestAReplyMayDifferFromWhatItSaidOfSomethingElse(t *testing.T) {
	for _, c := range []struct {
		earlier, reply string
		want           bool
	}{
		{"The monthly fee is $10.", "The setup fee is $25.", true},
		{"改签费用是40元。", "取消费用是65元。", true},
		{"Order A100 costs $20.", "Order B277 costs $37.", true},
		{"The fee is $40.", "Correction: the fee is $55.", true},
		{"The monthly fee is $10.", "The monthly fee is $25.", false},
		{"The monthly fee is $10.", "The fee is $25.", false},
		{"Order A100 costs $20.", "Order A100 costs $37.", false},
	} {
		if got := last("user | Fees?\nbot | "+c.earlier+"\nuser | ok\nbot | "+c.reply, func(r Reply) bool { return r.MayDifferFrom(1) }); got != c.want {
			t.Errorf("%q after %q: %v", c.reply, c.earlier, got)
		}
	}
}

func TestAReplyThatChangesOrReversesAnEarlierOneIsNoEcho(t *testing.T) {
	for script, want := range map[string]int{
		"bot | A sauna for 2 people?\nuser | Make it 5\nbot | A sauna for 5 people?":           0,
		"bot | Sale items can be returned.\nuser | How?\nbot | Sale items cannot be returned.": 0,
		"bot | A sauna for 2 people?\nuser | Make it 5\nbot | A sauna for 2 people?":           1,
	} {
		if got := last("user | Hello\n"+script, Reply.Echoes); len(got) != want {
			t.Errorf("%q has %d echoes, want %d", script, len(got), want)
		}
	}
}
