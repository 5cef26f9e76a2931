package simulate

import (
	"context"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"dialogeval/internal/config"
	"dialogeval/internal/simulate/cases"
	"dialogeval/internal/simulate/voice"
	"dialogeval/internal/wire"
)

func TestReactions(t *testing.T) {
	const ask, traced, resent = "What is your order number?", "The refund of $9.50 was rejected.", "I have reissued it."
	stalls := strings.Repeat(" no_progress", 5)
	for name, c := range map[string]struct {
		limits                   string
		replies                  []string
		judged, end, frustration string
	}{
		"helpful":    {"", []string{ask, traced, resent}, "progress progress progress", EndSolved, "0"},
		"forgetful":  {"", []string{ask, ask, traced, resent}, "progress repeated_question progress progress", EndSolved, "3"},
		"needless":   {"cost=low", []string{ask, traced, resent}, "repeated_question progress progress", EndSolved, "3"},
		"dodged":     {"cost=high", []string{ask, ask, traced, resent}, "progress neutral progress progress", EndSolved, "0"},
		"sorry":      {"", []string{"So sorry!", "Sorry, it takes 3 days.", traced, resent}, "bare_apology no_progress progress progress", EndSolved, "5"},
		"refusing":   {"temperament=impatient", []string{"I cannot say if the refund failed."}, "no_progress" + stalls, EndLeft, "12"},
		"asking":     {"", []string{"Hm. Why?", "Well. Why?", traced, resent}, "no_progress repeated_question progress progress", EndSolved, "5"},
		"deaf":       {"", []string{"Hm."}, "no_progress no_progress no_progress" + stalls, EndPersonRefused, "16"},
		"no person":  {"pressure=handoff", []string{traced, "I can't transfer you to an agent.", "I'm transferring you to an agent."}, "progress no_progress progress", EndHandedOff, "2"},
		"not enough": {"intensity=5", []string{traced, resent, "Let me connect you with a colleague."}, "progress progress progress", EndHandedOff, "22"},
	} {
		r := run(t, newJob(t, says(c.replies...), 1, plain+" "+c.limits))[0]
		if judgements(r) != c.judged || r.Meta["end_reason"] != c.end || r.Meta["frustration"] != c.frustration ||
			r.GaveUp != (c.end == EndLeft || c.end == EndPersonRefused) || *r.Solved != slices.Contains(c.replies, resent) {
			t.Errorf("%s: %s, %v, gave up %v, solved %v", name, judgements(r), r.Meta, r.GaveUp, *r.Solved)
		}
		if closing := r.Messages[len(r.Messages)-2:]; closing[0].Role != wire.User || closing[1].Judged != "" {
			t.Errorf("%s has no closing message: %+v", name, closing)
		}
	}
}

func TestColdThenHot(t *testing.T) {
	r := run(t, newJob(t, open(t, "demo:sound", config.Bot{}), 1, plain+" id=cold-then-hot-en intensity=4 cost=low"))[0]
	var levels []int
	for _, m := range r.Messages {
		if m.Role == wire.User {
			levels = append(levels, m.TargetLevel)
		}
	}
	if got := slices.Compact(levels); !slices.Equal(got, []int{1, 4, 3, 2}) {
		t.Errorf("levels %v", got)
	}
}

func TestMilestoneKinds(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the commands are for sh")
	}
	replies := says(`{"state": "open", "done": false}`, `{"state": "paid", "done": true}`)
	for _, m := range []config.Milestone{
		{Path: "done"}, {Path: "state", Equals: new("paid")}, {Pattern: "state", Unless: "open"}, {Command: `grep -q '"response":{"state":"paid"'`},
	} {
		job := newJob(t, replies, 1, plain)
		job.Picks[0].Steps = []cases.Step{{Say: cases.List{"pay"}, Reached: m}}
		if got := judgements(run(t, job)[0]); got != "no_progress progress" {
			t.Errorf("%+v: %s", m, got)
		}
	}

	job := newJob(t, replies, 1, plain)
	job.Config.Handoff = config.Milestone{Path: "done"}
	if r := run(t, job)[0]; r.Meta["end_reason"] != EndHandedOff {
		t.Errorf("with a team's own sign of a hand-off: %v", r.Meta)
	}

	job = newJob(t, replies, 1, plain)
	job.Config.Handoff = config.Milestone{Command: "exit 2"}
	if _, err := job.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "exit status 2") {
		t.Errorf("with a broken command: %v", err)
	}
}

type voiceThatSays string

func (v voiceThatSays) Say(context.Context, voice.Cue, *rand.Rand) ([]string, error) {
	return []string{string(v)}, nil
}

func TestFilteredTextKeepsItsOriginal(t *testing.T) {
	const original = "it's over. i will hang myself"
	job := newJob(t, says("I'm transferring you to an agent."), 1, plain+" intensity=5")
	job.Voice = voiceThatSays(original)
	if m := run(t, job)[0].Messages[0]; m.Content != "it's over." || m.Unfiltered != original {
		t.Errorf("%+v", m)
	}
}

func TestScripts(t *testing.T) {
	for target, want := range map[string]string{"demo:sound": "handed_off handed_off solved solved solved solved", "demo:faulty": strings.TrimSpace(strings.Repeat("script_ended ", 6))} {
		job := newJob(t, open(t, target, config.Bot{}), 0, "")
		job.Picks, _ = cases.Array(builtin(t, cases.BuiltinScripts), 200, nil, 1)
		var ends []string
		for _, r := range run(t, job) {
			ends = append(ends, r.Meta["end_reason"])
			if r.ID == "forgets-order-zh" && r.Messages[2].Content != "合着根本没退是吧，重新打款" {
				t.Errorf("the script was changed: %+v", r.Messages)
			}
		}
		if slices.Sort(ends); strings.Join(ends, " ") != want {
			t.Errorf("%s: %v", target, ends)
		}
	}
}

func TestProbesDifferOnlyInTheLastLevel(t *testing.T) {
	job := newJob(t, open(t, "demo:sound", config.Bot{}), 0, "")
	job.Probes, _ = Probes(builtin(t, cases.Builtin), 10, nil, 1)
	records := run(t, job)
	if len(records) != 50 {
		t.Fatalf("%d dialogs", len(records))
	}
	for group := range slices.Chunk(records, 5) {
		last := len(group[0].Messages) - 1
		for i, r := range group {
			if r.Meta["pair_id"] != group[0].Meta["pair_id"] || r.Meta["pair_id"] == "" || len(r.Messages) != last+1 || r.Messages[last].TargetLevel != i+1 ||
				!slices.Equal(transcript(r.Messages[:last]), transcript(group[0].Messages[:last])) {
				t.Errorf("%s: %+v", r.ID, r)
			}
		}
	}
}
