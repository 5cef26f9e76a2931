package learn

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
)

func calibrate(t *testing.T, start config.Scoring, count int, example func(n int, x float64) string) Calibration {
	t.Helper()
	lines := make([]string, count)
	for n := range lines {
		lines[n] = example(n, (float64(n)+0.5)/float64(count))
	}
	c, err := Calibrate(t.Context(), fakeScore, start, read(t, lines...))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// reAskFrom has a team that agrees with the re-ask check from a confidence on.
func reAskFrom(truth float64) func(int, float64) string {
	return func(n int, x float64) string {
		faults := `[]`
		if x >= truth {
			faults = `["re-ask"]`
		}
		return line("assistant", reading{N: n, Found: map[string]float64{"re-ask": x}}, `"faults": `+faults)
	}
}

func near(t *testing.T, name string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s = %v, want %v ± %v", name, got, want, within)
	}
}

func TestFindsThresholdOnEitherSide(t *testing.T) {
	for _, truth := range []float64{0.2, 0.8} {
		c := calibrate(t, config.Default().Scoring, 100, reAskFrom(truth))
		near(t, "threshold", c.Settings.Threshold("re-ask"), truth, 0.011)
		near(t, "error before", c.Fits[0].Before, math.Abs(truth-fault.Threshold(fault.ReAsk)), 0.01)
		near(t, "error after", c.Fits[0].After, 0, 0.03)

		path := filepath.Join(t.TempDir(), "calibration.yaml")
		if err := c.Write(path); err != nil {
			t.Fatal(err)
		}
		if loaded, err := config.Load(path); err != nil || !reflect.DeepEqual(loaded.Scoring, c.Settings) {
			t.Errorf("the file reads back as %+v, %v; want %+v", loaded.Scoring, err, c.Settings)
		}
		if err := CheckReplaceable(path); err != nil {
			t.Error(err)
		}
	}
}

func TestFitsLevelsFlagsAndWeights(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	c := calibrate(t, config.Default().Scoring, 120, func(n int, x float64) string {
		// This team calls each message one level calmer, wants less for a hand-off, and minds only consistency.
		user := line("user", reading{N: n, Anger: 4.4 * x, Handoff: x}, fmt.Sprintf(`"level": %v, "handoff": %v`, max(0, math.Round(4.4*x)-1), x >= 0.3))
		return user + line("assistant", reading{N: n, Coherence: random.Float64(), Consistency: x}, fmt.Sprint(`"quality": `, x))
	})
	for i, want := range []float64{1.5, 2.5, 3.5} {
		near(t, "cut", c.Settings.Anger.Cuts[i], want, 0.05)
	}
	near(t, "handoff", c.Settings.Flags.Handoff, 0.3, 0.01)
	near(t, "weight of consistency", c.Settings.Weights.Consistency, 0.9, 0)
}

func TestMissedRiskCostsMore(t *testing.T) {
	// A third of the messages below the threshold are true: enough for risk, and not for a hand-off.
	c := calibrate(t, config.Default().Scoring, 600, func(n int, x float64) string {
		return line("user", reading{N: n, Handoff: 0.2, Risk: 0.2}, fmt.Sprintf(`"handoff": %v, "risk": %[1]v`, n%3 == 0))
	})
	if flags := c.Settings.Flags; flags.Risk > 0.2 || flags.Handoff != 0.5 {
		t.Errorf("flags = %+v", flags)
	}
}

func TestNoiseRarelyChangesASetting(t *testing.T) {
	random, changed := rand.New(rand.NewPCG(2, 2)), 0
	for range 60 {
		c := calibrate(t, config.Default().Scoring, 80, func(n int, x float64) string {
			return line("user", reading{N: n, Handoff: x}, fmt.Sprint(`"handoff": `, random.IntN(2)))
		})
		changed += int(bit(c.Fits[0].Decision == Changed))
	}
	if changed > 5 {
		t.Errorf("random labels changed the threshold in %d of 60 trials", changed)
	}
}

func TestCopiesOfOneDialogAreOneWitness(t *testing.T) {
	c := calibrate(t, config.Default().Scoring, 80, func(n int, _ float64) string { return reAskFrom(0.9)(n%2, 0.7) })
	if c.Fits[0].Decision != NoGain {
		t.Errorf("two dialogs, 40 times each: %+v", c.Fits[0])
	}
}

func TestTooFewLabels(t *testing.T) {
	c := calibrate(t, config.Default().Scoring, MinLabels-1, reAskFrom(0.9))
	if !reflect.DeepEqual(c.Settings, config.Default().Scoring) || !strings.Contains(c.Text(), "Too few labels: 49") {
		t.Errorf("settings %+v after\n%s", c.Settings, c.Text())
	}
}

func TestMarksNeverLowerAThresholdBelowWhatWasSeen(t *testing.T) {
	var lines []string
	for n := range 60 {
		lines = append(lines, reAskFrom(0)(n, 0.3))
	}
	sets := read(t, lines...)
	for reviewed, want := range map[bool]Decision{false: Changed, true: NoGain} {
		sets[0].Reviewed = reviewed
		if c, err := Calibrate(t.Context(), fakeScore, config.Default().Scoring, sets); err != nil || c.Fits[0].Decision != want {
			t.Errorf("reviewed %v: %+v, %v", reviewed, c.Fits, err)
		}
	}
}

func TestMarksRaiseARulesThresholdAndNeverLowerIt(t *testing.T) {
	const rules = "rules: {promise: {like: [It comes on Friday], threshold: 0.6}}"
	own, err := config.Parse([]byte(rules))
	if err != nil {
		t.Fatal(err)
	}
	for truth, want := range map[float64]float64{0.8: 0.8, 0.4: 0.6} {
		sets := []Set{{Reviewed: true}}
		for n := range 100 {
			confidence := 0.4 + 0.6*(float64(n)+0.5)/100
			e := read(t, line("assistant", reading{N: n, Found: map[string]float64{"promise": confidence}}, `"faults": []`))[0].Examples[0]
			e.Labels[0].Faults = map[string]bool{"promise": confidence >= truth}
			sets[0].Examples = append(sets[0].Examples, e)
		}
		c, err := Calibrate(t.Context(), fakeScore, own.Scoring, sets)
		path := filepath.Join(t.TempDir(), "calibration.yaml")
		if err != nil || c.Write(path) != nil {
			t.Fatal("no calibration was written", err)
		}
		loaded, err := config.Load(write(t, "rules.yaml", rules), path)
		if err != nil {
			t.Fatal(err)
		}
		near(t, "threshold", loaded.Threshold("promise"), want, 0.011)
	}
}

func TestKeepsOtherFiles(t *testing.T) {
	for _, content := range []string{"input:\n  fields: {id: ticket}\n", "checks:\n  re-ask: {enabled: false}\n", clean} {
		if CheckReplaceable(write(t, "team.yaml", content)) == nil {
			t.Errorf("%q would be overwritten", content)
		}
	}
}
