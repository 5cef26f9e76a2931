package learn

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
	"dialogeval/internal/run/input"
	"dialogeval/pipeline/dialog"
)

// reading is what the stand-in scorer finds in a message. The message's text is its JSON.
type reading struct {
	N                      int
	Anger, Handoff, Risk   float64
	Coherence, Consistency float64
	Found                  map[string]float64
}

// fakeScore applies the settings as the pipeline does, to scores that the test chose.
func fakeScore(_ context.Context, s config.Scoring, dialogs []dialog.Dialog) ([]dialog.Result, error) {
	results := make([]dialog.Result, len(dialogs))
	for n, d := range dialogs {
		result := dialog.Result{Messages: make([]dialog.MessageResult, len(d.Messages)), Solved: new(true), NotRun: []string{"phantom-action"}}
		for i, m := range d.Messages {
			var r reading
			if json.Unmarshal([]byte(m.Text), &r) != nil {
				result.Messages[i].Unscored = "unreadable"
			} else if m.Role == dialog.User {
				user := &dialog.UserLabels{AngerScore: r.Anger, HandoffScore: r.Handoff, Handoff: r.Handoff >= s.Flags.Handoff, RiskScore: r.Risk}
				for _, cut := range s.Anger.Cuts {
					user.Anger += int(bit(r.Anger >= cut))
				}
				result.Messages[i].User = user
			} else {
				score := s.Weights.Coherence*r.Coherence + s.Weights.Consistency*r.Consistency
				result.Messages[i].Reply = &dialog.ReplyScores{Coherence: r.Coherence, Consistency: r.Consistency, Score: score}
			}
			for name, confidence := range r.Found {
				if confidence >= s.Threshold(name) {
					result.Findings = append(result.Findings, dialog.Finding{Message: i, Name: name, Confidence: confidence})
				}
			}
		}
		results[n] = result
	}
	return results, nil
}

func (r reading) String() string {
	text, _ := json.Marshal(r)
	return string(text)
}

// line is a dialog of one labelled message.
func line(role string, r reading, labels string) string {
	content, _ := json.Marshal(r.String())
	return `{"messages": [{"role": "` + role + `", "content": ` + string(content) + `, "labels": {` + labels + "}}]}\n"
}

func write(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func read(t *testing.T, lines ...string) []Set {
	t.Helper()
	sets, err := Read([]string{write(t, "set.jsonl", strings.Join(lines, ""))}, input.Options{}, fault.All)
	if err != nil {
		t.Fatal(err)
	}
	return sets
}
