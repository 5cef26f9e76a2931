package store

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"dialogeval/pipeline/dialog"
)

// played builds a session from a script: a digit is a user message at that
// level, b a reply, T a reply that transfers, and # a bare simulator marker.
func played(script string, gaveUp bool) Session {
	d, result := dialog.Dialog{GaveUp: gaveUp}, dialog.Result{}
	for _, step := range script {
		m, r := dialog.Message{Role: dialog.User, Text: "text"}, dialog.MessageResult{}
		switch step {
		case 'b', 'T':
			m.Role, r.Transfer = dialog.Bot, step == 'T'
		case '#':
			m.Text = "###STOP###"
		default:
			r.User = &dialog.UserLabels{Anger: int(step - '0')}
		}
		d.Messages, result.Messages = append(d.Messages, m), append(result.Messages, r)
	}
	return NewDialog("", d, result, "").Session
}

func TestCalming(t *testing.T) {
	for _, c := range []struct {
		script                     string
		gaveUp                     bool
		peak, final, calmed, turns string
	}{
		{"b", false, "", "", "", ""},
		{"0b2T1", false, "2", "1", "", ""},
		{"3b4b2b1", false, "4", "1", "true", "2"},
		{"3b1b3b0b#", false, "3", "0", "true", "3"},
		{"b334b2", false, "4", "2", "true", "1"},
		{"3b4b#", false, "4", "4", "false", ""},
		{"3b1", true, "3", "1", "false", ""},
		{"3b4T", false, "4", "4", "false", "2"},
		{"3T4b4b0", false, "4", "0", "true", "1"},
		{"3b1b1T", false, "3", "1", "true", "1"},
	} {
		s := played(c.script, c.gaveUp)
		got := [...]string{spell(s.PeakAnger), spell(s.FinalAnger), spell(s.Calmed), spell(s.TurnsToCalm)}
		if want := [...]string{c.peak, c.final, c.calmed, c.turns}; got != want {
			t.Errorf("%s: peak, final, calmed and turns are %q, want %q", c.script, got, want)
		}
	}
}

func TestSessionScores(t *testing.T) {
	var s Session
	s.SetScores([]Message{{Score: new(0.9)}, {}, {Score: new(0.0)}, {Score: new(0.1)}})
	if s.ReplyCount != 3 || *s.MinScore != 0 || *s.MeanScore != 0.3333 {
		t.Errorf("%d replies, min %v, mean %v", s.ReplyCount, *s.MinScore, *s.MeanScore)
	}
}

// Dialogs with one key are taken for duplicates, so a field that the key left out would lose data.
func TestKeyCoversEveryField(t *testing.T) {
	fresh := func() *dialog.Dialog {
		return &dialog.Dialog{Messages: []dialog.Message{{ToolCalls: make([]dialog.ToolCall, 1)}}}
	}
	seen := map[Key]string{KeyOf(*fresh()): "nothing"}
	for _, within := range []func(*dialog.Dialog) any{
		func(d *dialog.Dialog) any { return d },
		func(d *dialog.Dialog) any { return &d.Messages[0] },
		func(d *dialog.Dialog) any { return &d.Messages[0].ToolCalls[0] },
	} {
		for field := range reflect.TypeOf(within(fresh())).Elem().Fields() {
			// Runs that were scored without these have keys that review files hold.
			if slices.Contains([]string{"Tools", "Incomplete", "Media", "SourceID", "Feedback"}, field.Name) {
				continue
			}
			d := fresh()
			switch value := reflect.ValueOf(within(d)).Elem().FieldByIndex(field.Index); value.Kind() {
			case reflect.String:
				value.SetString("x")
			case reflect.Bool:
				value.SetBool(true)
			case reflect.Pointer:
				value.Set(reflect.New(field.Type.Elem()))
			case reflect.Map:
				value.Set(reflect.ValueOf(map[string]string{"k": ""}))
			case reflect.Slice:
				value.SetZero()
			default:
				value.Set(reflect.ValueOf(time.Unix(1, 0)))
			}
			if other, taken := seen[KeyOf(*d)]; taken {
				t.Errorf("changing %s gives the key of changing %s", field.Name, other)
			}
			seen[KeyOf(*d)] = field.Name
		}
	}
}

// Review files hold these values, so they may never change.
func TestIDsAreStable(t *testing.T) {
	d := full("a")
	sameJSON(t, []string{d.Session.SessionKey, d.Findings[0].ID, d.Findings[1].ID}, []string{"7bd675d23416dbd7eaccdb648be87a66", "55d211b952214a0bd60f", "113e9627e1a821eaa7db"})
}
