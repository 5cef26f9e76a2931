package export

import (
	"bufio"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"dialogeval/internal/report/review"
	"dialogeval/internal/report/summary"
)

// score is the body of Langfuse's POST /api/public/scores.
type score struct {
	// ID is the same in every export, so a second import replaces the first.
	ID       string  `json:"id"`
	TraceID  string  `json:"traceId"`
	Name     string  `json:"name"`
	Value    float64 `json:"value"`
	DataType string  `json:"dataType"`
	Comment  string  `json:"comment,omitempty"`
}

// Langfuse writes a score on each line. It counts them, and the replies that it left out for want of a source_id.
func Langfuse(ctx context.Context, w io.Writer, source Source) (scores, leftOut int, err error) {
	buffered := bufio.NewWriter(w)
	out := json.NewEncoder(buffered)
	out.SetEscapeHTML(false)
	err = source.Summary.EachEntry(ctx, func(e *summary.Entry) error {
		own, without := source.scoresOf(e)
		scores, leftOut = scores+len(own), leftOut+without
		for _, s := range own {
			if err := out.Encode(s); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil && scores == 0 {
		err = errors.New("no scored message has a source_id, by which Langfuse would find its trace; score a log with trace ids, or name their field under input.message_id")
	}
	return scores, leftOut, cmp.Or(err, buffered.Flush())
}

// scoresOf keeps, where a trace has several messages, the worst value under each name.
func (s Source) scoresOf(e *summary.Entry) (scores []score, leftOut int) {
	places := map[string]int{}
	put := func(at int, name, dataType string, value float64, higherIsWorse bool, comment string) (placed bool) {
		// An id that masking has changed names no trace.
		trace := sourceID(e.Messages, at)
		if trace == "" || strings.Contains(trace, "*") {
			return false
		}
		hash := sha256.Sum256(fmt.Appendf(nil, "%q%q", trace, name))
		next := score{fmt.Sprintf("%x", hash[:16]), trace, "dialogeval." + name, value, dataType, comment}
		if earlier, seen := places[next.ID]; !seen {
			places[next.ID], scores = len(scores), append(scores, next)
		} else if value != scores[earlier].Value && value > scores[earlier].Value == higherIsWorse {
			scores[earlier] = next
		}
		return true
	}
	for at, m := range e.Messages {
		if m.Anger != nil {
			put(at, "anger", "NUMERIC", float64(*m.Anger), true, "")
		}
		if m.Score == nil || m.Coherence == nil || m.Consistency == nil {
			continue
		}
		if !put(at, "score", "NUMERIC", *m.Score, false, "") {
			leftOut++
		}
		put(at, "coherence", "NUMERIC", *m.Coherence, false, "")
		put(at, "consistency", "NUMERIC", *m.Consistency, false, "")
	}
	// A false alarm is sent as 0, which takes back what an earlier import said.
	stands := func(mark review.Mark) float64 { return map[bool]float64{true: 1}[mark.Verdict != review.FalseAlarm] }
	for _, f := range e.Findings {
		if f.Message >= 0 && f.Message < len(e.Messages) {
			put(f.Message, f.Name, "BOOLEAN", stands(s.Marks.Finding(f.ID)), true, f.Explanation)
		}
	}
	for _, c := range slices.DeleteFunc(s.casesOf(e), func(c reviewed) bool { return len(c.Findings) > 0 || c.CountsAs() == "" }) {
		put(c.Message, c.CountsAs(), "BOOLEAN", stands(c.mark), true, c.Explanation)
	}
	return scores, leftOut
}
