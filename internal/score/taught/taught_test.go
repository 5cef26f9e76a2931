package taught

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
	"dialogeval/internal/model/tensor"
)

func everyFeature(_, _ string) bool { return true }

// vector is a direction of its own for each seed.
func vector(seed int) []float32 {
	rng, v := rand.New(rand.NewPCG(uint64(seed), 1)), make([]float32, 64)
	for i := range v {
		v[i] = float32(rng.NormFloat64())
	}
	return tensor.Unit(v)
}

func near(v []float32, seed int) []float32 {
	moved := append([]float32{}, v...)
	tensor.AddScaled(moved, vector(seed), 0.2)
	return tensor.Unit(moved)
}

// unique is a finding whose wording and vector are like no other's.
func unique(name string, n int) Suspicion {
	word := strings.Map(func(digit rune) rune { return digit - '0' + 'a' }, fmt.Sprint(n))
	return Suspicion{Fault: name, Confidence: 0.8, Claim: "sentence " + word, Vector: vector(n)}
}

var groups int

func mark(s Suspicion, real bool) Mark {
	groups++
	return Mark{Dialog: &Dialog{Encoder: "e", Suspicions: []Suspicion{s}}, Group: fmt.Sprint(groups), Fault: s.Fault, Real: real, OnFinding: true}
}

// fit passes the lessons through a config's text, as a user's are.
func fit(t *testing.T, earlier []config.Lesson, marks ...Mark) []config.Lesson {
	t.Helper()
	settings := config.Default().Scoring
	settings.Taught = earlier
	settings.Taught, _, _ = Teacher{Settings: settings, Measured: everyFeature}.Fit(marks)
	c, err := config.Parse(settings.YAML())
	if err != nil {
		t.Fatal(err)
	}
	return c.Taught
}

func stays(stored []config.Lesson, s Suspicion) bool {
	return New(stored, everyFeature).Confidence("e", s) >= fault.Threshold(s.Fault)
}

func TestAClearedWordingStaysCleared(t *testing.T) {
	say := func(name, claim, evidence string) Suspicion {
		return Suspicion{Fault: name, Confidence: 0.99, Claim: claim, Evidence: evidence}
	}
	byModel := func(m Mark) Mark { m.ByModel = true; return m }
	stock, shipped := say(fault.OffTopic, "We mailed ***@*******.*** about order 17.", "Hi"), say(fault.Contradiction, "It ships in 2 days.", "packed")
	risk := say(fault.MissedRisk, "It is on its way.", "This wait is killing me")
	proof := shipped
	proof.Rule = "failed-call"
	for name, c := range map[string]struct {
		marks []Mark
		later Suspicion
		stays bool
	}{
		"other values, unmasked":      {[]Mark{mark(stock, false)}, say(fault.OffTopic, "we mailed li@example.com about ORDER A-9920!", "Why?"), false},
		"in Chinese":                  {[]Mark{mark(say(fault.ReAsk, "请提供订单号，谢谢", ""), false)}, say(fault.ReAsk, "請提供訂單號！謝謝", "123"), false},
		"other words":                 {[]Mark{mark(stock, false)}, say(fault.OffTopic, "We phoned about order 17.", "Hi"), true},
		"another fault":               {[]Mark{mark(stock, false)}, say(fault.RudeReply, stock.Claim, "Hi"), true},
		"once confirmed":              {[]Mark{mark(stock, false), mark(stock, true)}, stock, true},
		"confirmed by a model only":   {[]Mark{mark(stock, false), byModel(mark(stock, true))}, stock, false},
		"cleared by a model only":     {[]Mark{byModel(mark(stock, false)), mark(stock, true)}, stock, true},
		"the same statement":          {[]Mark{mark(shipped, false)}, shipped, false},
		"beside another record":       {[]Mark{mark(shipped, false)}, say(fault.Contradiction, shipped.Claim, "cancelled"), true},
		"cleared beside two":          {[]Mark{mark(shipped, false), mark(say(fault.Contradiction, shipped.Claim, "paid"), false)}, say(fault.Contradiction, shipped.Claim, "new"), false},
		"another value":               {[]Mark{mark(shipped, false)}, say(fault.Contradiction, "It ships in 9 days.", "packed"), true},
		"a proof":                     {[]Mark{mark(shipped, false)}, proof, true},
		"the same idiom":              {[]Mark{mark(risk, false)}, risk, false},
		"a stock reply to a new risk": {[]Mark{mark(risk, false), mark(say(fault.MissedRisk, risk.Claim, "Dying to get it"), false)}, say(fault.MissedRisk, risk.Claim, "I will end my life"), true},
	} {
		if got := stays(fit(t, nil, c.marks...), c.later); got != c.stays {
			t.Errorf("%s: the finding stays: %v", name, got)
		}
	}
	earlier := fit(t, nil, mark(stock, false))
	if stays(fit(t, earlier, mark(shipped, false), byModel(mark(stock, true))), stock) || !stays(fit(t, earlier, mark(stock, true)), stock) {
		t.Error("an earlier calibration must hold until a person overrules it")
	}
}

// byFeature has false alarms that only a feature gives away, beside one that is the same in all.
func byFeature(n int) (Suspicion, bool) {
	s, real := unique(fault.RepeatedReply, n), n%2 == 0
	s.Features = map[string]float64{"asked_again": 3 * float64(n%2), "length": 50 + float64(n%7), "screen": float64(n % 2)}
	return s, real
}

func featureMarks() (marks []Mark) {
	for n := range 100 {
		marks = append(marks, mark(byFeature(n)))
	}
	return marks
}

func TestLearnsFromFeaturesByName(t *testing.T) {
	marks := featureMarks()
	stored, lost := fit(t, nil, marks...), 0
	for n := 100; n < 300; n++ {
		s, real := byFeature(n)
		s.Features["added_by_a_refit"] = 5
		if kept := stays(stored, s); kept && !real {
			t.Fatalf("false alarm %d stays", n)
		} else if !kept && real {
			lost++
		}
	}
	if _, has := stored[0].Features["screen"]; has || lost > 10 {
		t.Errorf("%d of 100 real findings are lost, with %v", lost, stored[0].Features)
	}
	if again := fit(t, nil, marks...); !reflect.DeepEqual(again, stored) {
		t.Error("the same marks give another lesson")
	}
	// A feature that a refit has dropped counts as its mean, and not as 0.
	s, _ := byFeature(100)
	s.Features["length"] = math.Expm1(stored[0].Features["length"].Mean)
	whole := New(stored, everyFeature).byKind[s.kind()].shift("e", s)
	delete(s.Features, "length")
	if without := New(stored, func(_, name string) bool { return name != "length" }).byKind[s.kind()].shift("e", s); math.Abs(without-whole) > 1e-6 {
		t.Errorf("the shift goes from %v to %v", whole, without)
	}
}

func TestFalseAlarmsAloneClearOnlyTheirLike(t *testing.T) {
	for name, likeStays := range map[string]bool{fault.OffTopic: false, fault.MissedRisk: true} {
		var marks []Mark
		for n := range 60 {
			s := unique(name, n)
			s.Vector = near(vector(-1), n)
			marks = append(marks, mark(s, false))
		}
		stored, like := fit(t, nil, marks...), unique(name, 100)
		like.Vector = near(vector(-1), 100)
		if stays(stored, like) != likeStays || !stays(stored, unique(name, 101)) {
			t.Errorf("%s: a like one stays: %v; an unlike one: %v", name, stays(stored, like), stays(stored, unique(name, 101)))
		}
		if New(stored, everyFeature).Confidence("another encoder", like) != like.Confidence {
			t.Errorf("%s: vectors of two encoders were compared", name)
		}
	}
}

func TestMarksThatTellNothingLoseFewRealFindings(t *testing.T) {
	rng, lost := rand.New(rand.NewPCG(1, 2)), 0
	noise := func(n int) Suspicion {
		s := unique(fault.OffTopic, n)
		s.Confidence, s.Features = 0.5+rng.Float64()/2, map[string]float64{"a": rng.NormFloat64(), "b": rng.NormFloat64()}
		return s
	}
	for range 5 {
		var marks []Mark
		for n := range 100 {
			marks = append(marks, mark(noise(n), rng.Float64() < 0.3))
		}
		lessons := New(fit(t, nil, marks...), everyFeature)
		for n := range 200 {
			if s := noise(100 + n); lessons.Confidence("e", s) < 0.5 {
				lost++
			} else if lessons.Confidence("e", s) > s.Confidence {
				t.Fatal("a lesson raised a suspicion")
			}
		}
	}
	if lost > 120 {
		t.Errorf("%d of 1,000 are lost", lost)
	}
}

func TestAMissedFaultIsFoundAgain(t *testing.T) {
	exchange := func(reply, asked []float32, suspicions ...Suspicion) *Dialog {
		return &Dialog{Encoder: "e", Replies: []Reply{{Vector: reply, Asked: asked}}, Suspicions: suspicions}
	}
	reply, asked := vector(1), vector(2)
	like, otherRequest := exchange(near(reply, 3), near(asked, 4)), exchange(reply, vector(5))
	missed := func(name string) Mark { return Mark{Dialog: exchange(reply, asked), Fault: name, Real: true} }
	for name, c := range map[string]struct {
		marks []Mark
		later *Dialog
		found int
	}{
		"a like exchange":          {[]Mark{missed(fault.OffTopic)}, like, 1},
		"another reply":            {[]Mark{missed(fault.OffTopic)}, exchange(vector(6), asked), 0},
		"another request":          {[]Mark{missed(fault.OffTopic)}, otherRequest, 0},
		"rude after any request":   {[]Mark{missed(fault.RudeReply)}, otherRequest, 1},
		"nearer to a fine one":     {[]Mark{missed(fault.OffTopic), {Dialog: like, Fault: fault.OffTopic}}, like, 0},
		"a model calls it fine":    {[]Mark{missed(fault.OffTopic), {Dialog: exchange(reply, asked), Fault: fault.OffTopic, ByModel: true}}, like, 1},
		"no sign in the history":   {[]Mark{missed(fault.ReAsk)}, like, 0},
		"a sign in the history":    {[]Mark{missed(fault.ReAsk)}, exchange(reply, asked, Suspicion{Fault: fault.ReAsk, Confidence: 0.2}), 1},
		"it was found, not missed": {[]Mark{{Dialog: exchange(reply, asked, unique(fault.OffTopic, 1)), Fault: fault.OffTopic, Real: true}}, like, 0},
	} {
		if got := New(fit(t, nil, c.marks...), everyFeature).Recurrences(*c.later); len(got) != c.found {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func BenchmarkFit(b *testing.B) {
	var marks []Mark
	for n := range 5000 {
		marks = append(marks, mark(byFeature(n)))
	}
	for b.Loop() {
		Teacher{Settings: config.Default().Scoring, Measured: everyFeature}.Fit(marks)
	}
}
