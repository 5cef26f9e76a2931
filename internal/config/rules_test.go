package config

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

func TestAMistakeInARuleIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		`{a: {about: x}}`:                              "rules.a: want like, pattern or call",
		`{a: }`:                                        "rules.a: want like, pattern or call",
		`{a: {likes: [x]}}`:                            `unknown key "likes"`,
		`{"a b": {pattern: x}}`:                        `"a b" is no name for a rule`,
		`{Off_Topic: {pattern: x}}`:                    "has the name off-topic",
		`{error: {pattern: x}}`:                        "has the name error",
		`{a-b: {pattern: x}, a_b: {pattern: y}}`:       "has the name a-b",
		`{a: {pattern: "("}}`:                          "rules.a.pattern: error parsing regexp",
		`{a: {pattern: "x|"}}`:                         "matches every text",
		`{a: {pattern: x, severity: huge}}`:            `rules.a.severity: "huge" is unknown`,
		`{a: {pattern: x, role: assistant}}`:           "want bot or user",
		`{a: {pattern: x, unlike: [y]}}`:               "unlike and threshold go with like",
		`{a: {like: [x], threshold: 50}}`:              "rules.a.threshold: 50 is not between 0 and 1",
		`{a: {like: [x, " "]}}`:                        "rules.a.like, example 2: it has no words",
		`{a: {like: [x], unlike: [y, x]}}`:             "rules.a.unlike, example 2: it is under like too",
		`{a: {call: x}}`:                               "call wants needs",
		`{a: {pattern: x, needs: {call: y}}}`:          "needs wants a call",
		`{a: {call: x, pattern: y, needs: {call: z}}}`: "make two rules",
		`{a: {call: "*", needs: {call: z}}}`:           "rules.a.call: error parsing regexp",
		`{a: {call: '\Qx', needs: {call: z}}}`:         "rules.a.call: error parsing regexp",
		`{a: {call: x, needs: {user: agrees}}}`:        "want confirms",

		`{a: {like: [` + strings.Repeat("x,", maxExamples+1) + `]}}`: "more than the limit",
		"{a: {pattern: x}}\nchecks: {a: {phrases: [y]}}":             "takes its pattern as rules.a.pattern",
	} {
		if _, err := Parse([]byte("rules: " + text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %q", text, err, want)
		}
	}
}

func TestARuleIsTunedLikeAnyCheck(t *testing.T) {
	c, err := Parse([]byte(`
rules: {a: {like: [x], threshold: 0.7}, b: {like: [x], threshold: 0.7}, 承诺: {call: x, needs: {user: confirms}}}
checks: {b: {threshold: 0.9}}
fix_list: {risk: {a: 9}}`))
	if err != nil {
		t.Fatal(err)
	}
	a, _ := c.Faults().ByName("a")
	if got := []float64{c.Threshold("a"), c.Threshold("b"), c.FixList.RiskOf(a)}; !reflect.DeepEqual(got, []float64{0.7, 0.9, 9}) {
		t.Errorf("the thresholds and the risk are %v", got)
	}
	if again, err := Parse(c.YAML()); err != nil || !reflect.DeepEqual(again.Scoring, c.Scoring) {
		t.Errorf("read back as %+v, %v", again.Scoring, err)
	}
}

func TestAPastedExampleIsKeptAsItIs(t *testing.T) {
	for _, example := range []string{"\nI lost my card", "  I lost\nmy card\n", "\n\n lost \n\n", "lost\r\ncard", "\tlost\ncard", "lost: #1", "no"} {
		c, err := Parse(fmt.Appendf(nil, "rules: {a: {like: [%q]}}", example))
		if err == nil {
			c, err = Parse(c.YAML())
		}
		if err != nil || c.Rules["a"].Like[0] != example {
			t.Errorf("%q is read back as %+v, %v", example, c.Rules, err)
		}
	}
}
