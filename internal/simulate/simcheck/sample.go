package simcheck

import (
	"maps"
	"slices"
	"strings"
	"time"

	"dialogeval/internal/display"
	"dialogeval/internal/run/store"
	"dialogeval/pipeline/dialog"
)

const spotCheckDialogs = 20

// lowest keeps the values with the lowest keys. Session keys are hashes, so that is a random sample,
// and the same one in any order of dialogs.
type lowest[T any] struct {
	keys   []string
	values []T
}

func (l *lowest[T]) offer(key string, size int, build func() T) {
	at, _ := slices.BinarySearch(l.keys, key)
	if at >= size {
		return
	}
	l.keys, l.values = slices.Insert(l.keys, at, key), slices.Insert(l.values, at, build())
	l.keys, l.values = l.keys[:min(size, len(l.keys))], l.values[:min(size, len(l.values))]
}

// Sample is a dialog for a person to rate.
type Sample struct {
	SessionID  string          `json:"session_id"`
	SessionKey string          `json:"session_key"`
	Lang       string          `json:"lang"`
	Probe      bool            `json:"probe"`
	Messages   []SampleMessage `json:"messages"`
	// Rating is a person's, given at the time Rated.
	Rating string    `json:"rating,omitempty"`
	Rated  time.Time `json:"rated,omitzero"`
}

// SampleMessage is a message that the user sent or saw.
type SampleMessage struct {
	Role        string `json:"role"`
	Text        string `json:"text"`
	TargetLevel *int   `json:"target_level,omitempty"`
	Anger       *int   `json:"anger,omitempty"`
}

func (c *corpus) addSample(d store.Dialog) {
	s := Sample{SessionID: display.Line(d.Session.SessionID), SessionKey: d.Session.SessionKey, Lang: d.Session.Lang, Probe: d.Session.Meta[pairID] != ""}
	key := "0" + s.SessionKey
	if s.Probe { // half a dialog, so only to fill the sample up
		key = "1" + s.SessionKey
	}
	c.samples.offer(key, spotCheckDialogs, func() Sample {
		for _, m := range d.Messages {
			if role := dialog.Role(m.Role); role != dialog.System && role != dialog.Tool && strings.TrimSpace(m.Text) != "" {
				s.Messages = append(s.Messages, SampleMessage{m.Role, display.Text(m.Text), m.TargetLevel, m.Anger})
			}
		}
		return s
	})
}

// spotCheck takes from the languages in turn.
func spotCheck(corpora map[string]*corpus) []Sample {
	samples := []Sample{}
	for i := range spotCheckDialogs {
		for _, lang := range slices.Sorted(maps.Keys(corpora)) {
			if own := corpora[lang].samples.values; i < len(own) && len(samples) < spotCheckDialogs {
				samples = append(samples, own[i])
			}
		}
	}
	return samples
}
