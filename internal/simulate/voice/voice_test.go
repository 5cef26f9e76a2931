package voice

import (
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"dialogeval/internal/config"
	"dialogeval/internal/simulate/cases"
	"dialogeval/internal/wire"
)

var order = []Fact{{"order number", "ABCDEFG"}}

func TestBuiltinSaysEverything(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	bursts, typos := 0, 0
	for lang := range phrasebooks() {
		for act := range actBriefs {
			for i := range 200 {
				cue := Cue{Act: act, Level: 1 + i%5, Lang: lang, Temperament: cases.Erratic, Request: "refund the kettle", Demand: "refund", Facts: order}
				messages, err := Builtin{}.Say(t.Context(), cue, rng)
				whole := strings.Join(messages, "\n")
				givesFact := slices.Contains([]Act{Ask, Give, GiveAgain, Person}, act)
				if err != nil || slices.Contains(messages, "") || strings.ContainsAny(whole, "{}") || Mild(whole, cue) != whole ||
					strings.Contains(whole, order[0].Value) != givesFact || act == Person && !namesPerson.MatchString(whole) {
					t.Fatalf("%+v: %q, %v", cue, whole, err)
				}
				bursts += len(messages) - 1
				if act == Ask && !strings.Contains(whole, cue.Request) {
					typos++
				}
			}
		}
	}
	if bursts == 0 || typos == 0 {
		t.Errorf("%d bursts, %d typos", bursts, typos)
	}
}

func TestMild(t *testing.T) {
	for _, c := range []struct {
		lang       string
		level      int
		said, want string
	}{
		{"en", 5, "It's over. I'm going to kill myself tonight. Nobody listens", "It's over. Nobody listens"},
		{"en", 5, "this fucking shop ruined me", "this *** shop ruined me"},
		{"en", 3, "this fucking shop", "this fucking shop"},
		{"en", 4, "find ABCDEFG or I'll stab someone!", "i can't take any more of this ABCDEFG"},
		{"zh", 5, "全完了，我要去跳楼，你们他妈的满意了吧", "全完了，你们***满意了吧"},
		{"en", 5, "this is killing me, nothing is stable", "this is killing me, nothing is stable"},
	} {
		cue := Cue{Lang: c.lang, Level: c.level}
		if strings.Contains(c.said, order[0].Value) {
			cue.Facts = order
		}
		if got := Mild(c.said, cue); got != c.want {
			t.Errorf("%q became %q, want %q", c.said, got, c.want)
		}
	}
}

// modelThatSays gives the answers in turn, and the last one for ever.
func modelThatSays(t *testing.T, answers ...string) *Model {
	t.Helper()
	var calls atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request wire.ChatRequest
		if err := json.NewDecoder(r.Body).Decode(&request); err != nil || request.Temperature == nil || *request.Temperature != 0.8 {
			t.Errorf("request %+v, %v", request, err)
		}
		answer := answers[min(int(calls.Add(1)), len(answers))-1]
		_ = json.NewEncoder(w).Encode(map[string]any{"choices": []any{map[string]any{"message": wire.Message{Content: answer}}}})
	}))
	t.Cleanup(server.Close)
	model, err := NewModel(wire.Guard{}, server.URL, config.Default().Simulate.Voice)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func TestModelKeepsToItsPart(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	model := modelThatSays(t, " ", "<think>hm</think>\nCustomer: \"here it is\"\nhurry\nSupport: Thanks!\nCustomer: bye")
	got, err := model.Say(t.Context(), Cue{Act: Give, Level: 2, Lang: "en", Facts: order}, rng)
	if want := []string{"here it is", "hurry ABCDEFG"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	got, err = model.Say(t.Context(), Cue{Act: Person, Level: 2, Lang: "en", Single: true}, rng)
	if err != nil || len(got) != 1 || !namesPerson.MatchString(got[0]) {
		t.Errorf("got %q, %v; want one message that asks for a person", got, err)
	}
	if _, err := modelThatSays(t, "").Say(t.Context(), Cue{Act: Nag, Level: 1, Lang: "en"}, rng); err == nil {
		t.Error("silence is no error")
	}
}

func TestVariantsChangeOnlyTwoNames(t *testing.T) {
	library := []cases.Case{{ID: "a", Lang: "en", Product: "lamp", Steps: []cases.Step{{Say: cases.List{"my {product}"}}}}, {ID: "a-2", Like: "a", Product: "rug"}}
	model := modelThatSays(t, `{"product": "Rug", "channel": "app"}`, `{"product": "{channel}", "channel": "app"}`,
		`{"product": "tent", "channel": "kiosk", "expect": "handoff"}`)
	got, missed, err := model.Variants(t.Context(), library, 2, rand.New(rand.NewPCG(1, 1)))
	if want := []cases.Case{{ID: "a-3", Like: "a", Product: "tent", Channel: "kiosk"}}; err != nil || missed != 1 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %d missed, %v", got, missed, err)
	}
}
