package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"dialogeval/pipeline/dialog"
)

// A study is a dialog with verdicts on some of its replies, from which the checks learn.
type study struct {
	dialog.Dialog
	verdicts map[int]*verdict
	// hidesCalls makes it like the many logs that record retrieved passages, but no call for them.
	hidesCalls bool
}

// verdict is what is known of one reply. train/decide/replies.py weighs it by its kind.
type verdict struct {
	// Kind says where the verdict is from, such as "real" or "planted".
	Kind string `json:"kind"`
	// Set, ID and Message lead back to the reply. A whole Domain is held out at once.
	Set     string   `json:"set"`
	ID      string   `json:"id"`
	Message int      `json:"message"`
	Domain  string   `json:"domain"`
	Faults  []string `json:"faults"`
	// Unsure faults count neither way.
	Unsure []string `json:"unsure"`
	// Start and End mark the faulty or the edited words. With an End of 0, they may be anywhere.
	Start int `json:"start"`
	End   int `json:"end"`
}

// cutAt keeps a dialog up to one reply, with a new text for it.
func cutAt(d dialog.Dialog, text string, v verdict) study {
	d.Messages = slices.Clone(d.Messages[:v.Message+1])
	d.Messages[v.Message].Text = text
	return study{Dialog: d, verdicts: map[int]*verdict{v.Message: &v}}
}

// record is a line of a public set, or a written dialog in the same shape.
type record struct {
	ID, Lang string
	Meta     struct{ Domain string }
	Messages []struct {
		Role, Content string
		ToolCallID    string `json:"tool_call_id"`
		ToolCalls     []struct {
			ID       string
			Function struct{ Name, Arguments string }
		} `json:"tool_calls"`
		Labels publicLabels
	}
	Premise, Hypothesis, Label string
}

func (r record) dialog() (d dialog.Dialog) {
	for _, m := range r.Messages {
		message := dialog.Message{Role: dialog.Role(strings.Replace(m.Role, "assistant", "bot", 1)), Text: m.Content, ToolCallID: m.ToolCallID}
		for _, call := range m.ToolCalls {
			message.ToolCalls = append(message.ToolCalls, dialog.ToolCall{ID: call.ID, Name: call.Function.Name, Arguments: call.Function.Arguments})
		}
		d.Messages = append(d.Messages, message)
	}
	return d
}

// library reads the train splits of the public sets from some folders, each set once.
type library struct {
	folders []string
	sets    map[string][]record
	// err is the first failure. A set that failed is empty.
	err error
}

func (l *library) set(name string) []record {
	if _, read := l.sets[name]; !read && l.err == nil {
		if l.sets[name], l.err = l.read(name + ".train.jsonl.gz"); l.err != nil {
			l.err = fmt.Errorf("set %s: %w", name, l.err)
		}
	}
	return l.sets[name]
}

func (l *library) read(name string) (records []record, err error) {
	for _, folder := range l.folders {
		file, err := os.Open(filepath.Join(folder, name))
		if errors.Is(err, os.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }()
		unpacked, err := gzip.NewReader(file)
		if err != nil {
			return nil, err
		}
		return decodeLines[record](json.NewDecoder(unpacked))
	}
	return nil, fmt.Errorf("no %s in %s", name, strings.Join(l.folders, " or "))
}

func decodeLines[T any](lines *json.Decoder) (all []T, err error) {
	for lines.More() {
		var next T
		if err := lines.Decode(&next); err != nil {
			return nil, fmt.Errorf("record %d: %w", len(all)+1, err)
		}
		all = append(all, next)
	}
	return all, nil
}

func readLines[T any](path string) ([]T, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	lines, err := decodeLines[T](json.NewDecoder(bytes.NewReader(content)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return lines, nil
}
