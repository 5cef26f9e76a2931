package simcheck

import (
	"context"
	"errors"
	"fmt"
	"math"

	"dialogeval/internal/config"
	"dialogeval/internal/lang"
	"dialogeval/internal/report/summary"
	"dialogeval/internal/run/store"
)

const (
	// minMessages is the fewest cases on which a rate is compared or held to a limit.
	minMessages = 20
	// A difference is worth a change of prompt from this gap between rates, or this ratio of lengths.
	notableGap   = 0.05
	notableRatio = 1.25
)

// Trait is one rate of the simulated users, beside that of real ones.
type Trait struct {
	Name      string           `json:"name"`
	Simulated summary.Measure  `json:"simulated"`
	Real      *summary.Measure `json:"real"`
	// Differs is "higher" or "lower" than the real users or, where there is no figure for them, than a rule of thumb.
	Differs    string               `json:"differs,omitempty"`
	Suggestion string               `json:"suggestion,omitempty"`
	Limit      *config.RealismLimit `json:"limit,omitempty"`
	Verdict    Verdict              `json:"verdict"`
	Why        string               `json:"why,omitempty"`
}

// guides have each rate's rule of thumb, and the line to add to the simulator's prompt when the rate is off.
var guides = map[string]struct {
	least, most       float64
	ifLower, ifHigher string
}{
	"length": {3, 25, "Explain the problem in a full sentence or two.", "Say one thing per message, in as few words as will do."},
	"very_short": {0.05, 0.6, "Often answer with one to three words, or only the number asked for.",
		"Give some context with each answer, not only a word or two."},
	"closing_punctuation": {0, 0.7, "End most messages with a full stop or a question mark.", "Usually leave out the full stop or question mark at the end."},
	"politeness":          {0, 0.3, "Say please or thanks now and then.", "Do not say please or thank you, except perhaps at the very end."},
	"stock_phrases": {0, 0.1, "Word some requests formally, as in a letter.",
		`Avoid formulas such as "I would like to" and "thank you for your help"; name the thing directly.`},
	"repeats": {0.005, 0.3, "When you are not understood, send the same message again.", "When you repeat a demand, use other words."},
	"bursts": {0.02, 0.6, "Sometimes send two or three messages in a row, without waiting for a reply.",
		"Put what you have to say in one message, and wait for the reply."},
	"anger_without_swearing": {0.4, 1, "Show anger through repeats, sarcasm and threats to complain, mostly without swearing.",
		"When you are angry, swear now and then."},
}

func checkTraits(simulated, reference rates, limits map[string]config.RealismLimit) []Trait {
	traits := make([]Trait, len(config.RealismRates))
	for i, name := range config.RealismRates {
		t := Trait{Name: name, Simulated: simulated[name], Verdict: Advice}
		if actual := reference[name]; actual.Value != nil {
			t.Real = &actual
		}
		t.advise()
		if limit, ok := limits[name]; ok {
			t.Limit = &limit
			t.Verdict, t.Why = t.hold(limit)
		}
		traits[i] = t
	}
	return traits
}

func enough(m *summary.Measure) bool {
	return m != nil && m.Cases >= minMessages && m.Value != nil && m.Low != nil && m.High != nil
}

// advise speaks up only where the whole interval lies outside what real users show, and by enough to matter.
func (t *Trait) advise() {
	if !enough(&t.Simulated) {
		return
	}
	guide := guides[t.Name]
	least, most := guide.least, guide.most
	if enough(t.Real) {
		least, most = *t.Real.Low, *t.Real.High
		small, large := min(*t.Simulated.Value, *t.Real.Value), max(*t.Simulated.Value, *t.Real.Value)
		if large-small < notableGap || t.Name == "length" && large < small*notableRatio {
			return
		}
	}
	if *t.Simulated.High < least {
		t.Differs, t.Suggestion = "lower", guide.ifLower
	} else if *t.Simulated.Low > most {
		t.Differs, t.Suggestion = "higher", guide.ifHigher
	}
}

func (t *Trait) hold(limit config.RealismLimit) (Verdict, string) {
	if !enough(&t.Simulated) {
		return Inconclusive, fmt.Sprintf("%d of the %d messages that a limit needs", t.Simulated.Cases, minMessages)
	}
	switch value := t.Simulated.Exact(); {
	case limit.Min != nil && value < *limit.Min:
		return Fail, fmt.Sprintf("%.4g is below the limit of %g", value, *limit.Min)
	case limit.Max != nil && value > *limit.Max:
		return Fail, fmt.Sprintf("%.4g is above the limit of %g", value, *limit.Max)
	case limit.MaxGap == nil:
	case !enough(t.Real):
		return Inconclusive, fmt.Sprintf("max_gap needs %d such messages of real users, from --real or --profile", minMessages)
	case *rounded(math.Abs(value - *t.Real.Value)) > *limit.MaxGap:
		return Fail, fmt.Sprintf("%.4g is more than %g from the real users' %.4g", value, *limit.MaxGap, *t.Real.Value)
	}
	return Pass, "within its limits"
}

// Profile is the rates of real users, by language. It holds no text and no id, so it can be shared where their logs cannot.
type Profile struct {
	FormatVersion int              `json:"format_version"`
	Languages     map[string]rates `json:"realism_profile"`
}

func profileOf(corpora map[string]*corpus) *Profile {
	p := &Profile{FormatVersion: store.FormatVersion, Languages: map[string]rates{}}
	for language, c := range corpora {
		if language != lang.Other {
			p.Languages[language] = c.traits.rates()
		}
	}
	return p
}

// SaveProfile writes the profile of runs.
func SaveProfile(ctx context.Context, path string, runs []*store.Run) error {
	corpora, err := gather(ctx, runs)
	if err != nil {
		return err
	}
	p := profileOf(corpora)
	if len(p.Languages) == 0 {
		return errors.New("the run has no English or Chinese user message")
	}
	return store.WriteJSON(path, p)
}

// ReadProfile reads what SaveProfile wrote.
func ReadProfile(path string) (*Profile, error) {
	var p Profile
	if err := store.ReadJSON(path, &p); err != nil {
		return nil, err
	}
	if len(p.Languages) == 0 {
		return nil, fmt.Errorf("%s is no profile; `dialogeval simcheck RUN --save-profile FILE` writes one", path)
	}
	return &p, nil
}
