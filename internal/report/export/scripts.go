package export

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
	"dialogeval/internal/lang"
	"dialogeval/internal/report/review"
	"dialogeval/internal/report/summary"
	"dialogeval/internal/run/mask"
	"dialogeval/internal/run/store"
	"dialogeval/internal/simulate/cases"
	"dialogeval/internal/simulate/mood"
	"dialogeval/pipeline/dialog"
)

// quotedRunes is how much of a reply a milestone quotes.
const quotedRunes = 400

// Scripts are the regression cases of a run.
type Scripts struct {
	Cases []cases.Case
	// ByModel counts the incidents that only a model has confirmed, and Unplayable those in which the bot answered no words of the user's.
	ByModel, Unplayable int
}

// Regressions makes a script of each incident that a person has marked as real. It masks a run that is not masked, by that run's config.
func Regressions(ctx context.Context, source Source) (scripts Scripts, err error) {
	maskers := make([]*mask.Masker, len(source.Runs))
	for i, run := range source.Runs {
		if maskers[i], err = maskerFor(run.Manifest); err != nil {
			return scripts, fmt.Errorf("%s: %w", run.Dir, err)
		}
	}
	taken := map[string]bool{}
	err = source.Summary.EachEntry(ctx, func(e *summary.Entry) error {
		for _, c := range source.casesOf(e) {
			if c.mark.Verdict != review.Real || taken[c.id()] {
				continue
			}
			taken[c.id()] = true
			messages := e.Messages
			if maskers[e.Run] != nil {
				messages = masked(maskers[e.Run], &e.Dialog)
			}
			ofUser := slices.ContainsFunc(source.Summary.Rules, func(r fault.Rule) bool { return r.Name == c.Fault && r.Subject == fault.UserMessages })
			switch script := newScript(c, e.Session.Lang, messages); {
			case c.mark.By == review.ByModel:
				scripts.ByModel++
			case ofUser || len(script.Script) == 0:
				scripts.Unplayable++
			default:
				scripts.Cases = append(scripts.Cases, script)
			}
		}
		return nil
	})
	slices.SortFunc(scripts.Cases, func(a, b cases.Case) int { return cmp.Compare(a.ID, b.ID) })
	return scripts, err
}

func maskerFor(m store.Manifest) (*mask.Masker, error) {
	if m.Masked {
		return nil, nil
	}
	c, err := config.Parse([]byte(m.Config))
	if err != nil {
		return nil, err
	}
	return mask.New(c.Mask)
}

func masked(masker *mask.Masker, d *store.Dialog) []store.Message {
	scope, messages := masker.Dialog(dialog.Dialog{Meta: d.Session.Meta, Messages: summary.Logged(d.Messages)}), slices.Clone(d.Messages)
	for i := range messages {
		messages[i].Text = scope.Text(messages[i].Text)
	}
	return messages
}

func newScript(c reviewed, language string, messages []store.Message) cases.Case {
	script := cases.Case{ID: c.id(), Scenario: "regression", Lang: lang.English, Expect: cases.Solve, ExpectNo: cmp.Or(c.CountsAs(), summary.AnyKind), Script: turnsUpTo(messages, c.first)}
	if language == lang.Chinese {
		script.Lang = language
	}
	if script.ExpectNo == fault.IgnoredHandoff || script.ExpectNo == fault.MissedRisk {
		script.Expect = cases.Handoff
	}
	for i := range script.Script {
		script.Script[i].Say = cases.Literal(script.Script[i].Say)
	}
	// A check may have found the fault only by the user's next words, or not at all. So the reply itself must not come back either.
	reply, inWords := messages[c.first], len(c.Findings) == 0 || slices.Contains(faultsOfWording, c.Fault)
	if inWords && reply.Role != user && strings.TrimSpace(reply.Text) != "" && len(script.Script) > 0 {
		script.Script[len(script.Script)-1].Reached = config.Milestone{Unless: patternOf(reply.Text)}
	}
	return script
}

// faultsOfWording cannot be mended while the reply stays the same, as a phantom action can by a real call.
var faultsOfWording = []string{
	fault.MissedRisk, fault.RudeReply, fault.IgnoredHandoff, fault.ComplaintDetour, fault.OffTopic,
	fault.ApologyLoop, fault.ReAsk, fault.RepeatedReply, fault.ToneDeaf, fault.MalformedReply,
}

var stars = regexp.MustCompile(`(\\\*)+`)

// patternOf matches a whole reply, or the start of a long one, whatever its masked parts hold.
func patternOf(reply string) string {
	runes, end := []rune(strings.TrimSpace(reply)), `\s*$`
	if len(runes) > quotedRunes {
		runes, end = runes[:quotedRunes], ""
	}
	return `^\s*` + stars.ReplaceAllLiteralString(regexp.QuoteMeta(string(runes)), ".+") + end
}

// turnsUpTo gives what the user said up to a message. A burst is one turn, without what was only sent again.
func turnsUpTo(messages []store.Message, last int) (turns []cases.Line) {
	var burst []string
	for _, m := range messages[:last+1] {
		said := strings.TrimSpace(lang.Spoken(m.Text))
		switch {
		case m.Role == string(dialog.Bot), m.Role == string(dialog.Agent):
			burst = nil
		case m.Role != user, said == "", slices.Contains(burst, said), said == strings.Join(burst, "\n"):
		default:
			if burst = append(burst, said); len(burst) == 1 {
				turns = append(turns, cases.Line{Level: mood.Lowest})
			}
			turn := &turns[len(turns)-1]
			turn.Say, turn.Level = strings.Join(burst, "\n"), min(mood.Highest, max(turn.Level, *cmp.Or(m.TargetLevel, m.Anger, new(0))))
		}
	}
	return turns
}
