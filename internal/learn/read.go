package learn

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"dialogeval/internal/fault"
	"dialogeval/internal/report/review"
	"dialogeval/internal/run/input"
)

const knownLabels = "faults, contradiction, relevance or quality on a reply; level, anger, handoff, threat or risk on a user's message; solved or handed_off on a dialog"

// Read reads labelled sets and review exports. The exports become one set, in which a later mark wins.
// Any bad record is an error, since leaving it out would change the figures unseen.
func Read(paths []string, options input.Options, kinds fault.List) ([]Set, error) {
	var sets []Set
	var marks review.Set
	var exports []string
	for _, path := range paths {
		content, err := readText(path, options.Stdin)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		export, err := review.Parse(content)
		switch {
		case err == nil:
			marks.Add(export)
			exports = append(exports, path)
		case errors.Is(err, review.ErrNotReview):
			set, err := parseSet(path, content, options, kinds)
			if err != nil {
				return nil, err
			}
			sets = append(sets, set)
		default:
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	if len(exports) == 0 {
		return sets, nil
	}
	set := fromMarks(strings.Join(exports, ", "), marks)
	if len(set.Examples) == 0 {
		return nil, fmt.Errorf("%s: %s", set.Name, strings.Join(append([]string{"no mark to use, of a case as real or as a false alarm"}, set.Notes...), "; "))
	}
	return append(sets, set), nil
}

func readText(path string, source io.Reader) ([]byte, error) {
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, errors.Unwrap(err)
		}
		defer func() { _ = file.Close() }()
		source = file
	}
	if strings.HasSuffix(strings.ToLower(path), ".gz") {
		unpacked, err := gzip.NewReader(source)
		if err != nil {
			return nil, err
		}
		source = unpacked
	}
	content, err := io.ReadAll(transform.NewReader(source, unicode.BOMOverride(transform.Nop)))
	if err == nil && !utf8.Valid(content) {
		err = errors.New("the text is not UTF-8; save it as UTF-8, and name a gzip file *.gz")
	}
	return content, err
}

// parseSet reads JSON Lines, or one array of the same records.
func parseSet(path string, content []byte, options input.Options, kinds fault.List) (Set, error) {
	set, unused, unlabelled := Set{Name: path}, map[string]bool{}, 0
	decoder := json.NewDecoder(bytes.NewReader(content))
	if bytes.HasPrefix(bytes.TrimSpace(content), []byte("[")) {
		_, _ = decoder.Token() // the bracket that was just seen
	}
	for decoder.More() {
		rest := bytes.TrimLeft(content[decoder.InputOffset():], ", \t\r\n")
		var r record
		var e Example
		err := decoder.Decode(&r)
		if err != nil {
			err = fmt.Errorf(`want a JSON object such as {"messages": [{"role", "content", "labels"}]}: %w`, err)
		} else {
			e, err = r.example(options, kinds, unused)
		}
		switch {
		case err != nil:
			return Set{}, fmt.Errorf("%s:%d: %w", path, 1+bytes.Count(content[:len(content)-len(rest)], []byte("\n")), err)
		case e.labelled():
			set.Examples = append(set.Examples, e)
		default:
			unlabelled++
		}
	}
	if rest := bytes.TrimSpace(content[decoder.InputOffset():]); len(rest) > 0 && string(rest) != "]" {
		return Set{}, fmt.Errorf("%s:%d: a bracket closes nothing, or more follows the array", path, 1+bytes.Count(content[:bytes.LastIndex(content, rest)], []byte("\n")))
	}
	if unlabelled > 0 {
		set.Notes = append(set.Notes, fmt.Sprintf("dialogs with no label to use: %d", unlabelled))
	}
	if len(unused) > 0 {
		set.Notes = append(set.Notes, "labels that are not used: "+strings.Join(slices.Sorted(maps.Keys(unused)), ", "))
	}
	if len(set.Examples) == 0 {
		return Set{}, fmt.Errorf("%s: %s; want \"labels\" with %s", path, strings.Join(append([]string{"nothing to compare with"}, set.Notes...), "; "), knownLabels)
	}
	return set, nil
}

type record struct {
	Messages []map[string]json.RawMessage `json:"messages"`
	Labels   map[string]any               `json:"labels"`
	Premise  any                          `json:"premise"`
}

// example hands only the messages, without their labels, to the log reader, so that no label can reach a result.
func (r record) example(options input.Options, kinds fault.List, unused map[string]bool) (e Example, err error) {
	if r.Messages == nil && r.Premise != nil {
		return e, errors.New(`this is a set of sentence pairs, and only dialogs can be scored; write each pair as "messages", with "labels": {"contradiction": 0 or 1} on the reply`)
	} else if len(r.Messages) == 0 {
		return e, errors.New(`the record has no "messages"`)
	}
	e.Labels = make([]Labels, len(r.Messages))
	for i, message := range r.Messages {
		for key, raw := range message {
			if fold(key) != "labels" {
				continue
			}
			var values map[string]any
			if json.Unmarshal(raw, &values) != nil {
				return e, fmt.Errorf(`message %d: "labels" is not an object`, i)
			}
			if e.Labels[i], err = parseLabels(values, kinds, unused); err != nil {
				return e, fmt.Errorf("message %d: %w", i, err)
			}
			delete(message, key)
		}
	}
	outcome := newLabelReader(r.Labels)
	e.Solved, e.HandedOff = outcome.truth("solved"), outcome.truth("handed_off")
	if err := outcome.finish(unused); err != nil {
		return e, err
	}
	bare, err := json.Marshal(r.Messages)
	if err == nil {
		e.Dialog, err = input.ParseLine(bare, options)
	}
	if err == nil && len(e.Dialog.Messages) != len(e.Labels) {
		err = fmt.Errorf("its %d messages make %d rows, so the labels have no sure place; write it in OpenAI's chat form", len(e.Labels), len(e.Dialog.Messages))
	}
	return e, err
}
