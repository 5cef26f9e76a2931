package export

import (
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"io"

	"dialogeval/internal/display"
	"dialogeval/internal/report/summary"
)

// cellColumns keeps a text within the 32,767 characters of an Excel cell.
const cellColumns = 30_000

var csvHeader = []string{
	"case", "session_id", "session_key", "message", "source_id", "topic", "fault", "severity", "confidence",
	"score", "anger", "user", "reply", "explanation", "verdict", "verdict_by", "note",
}

// CSV writes a row for each case, in the order of the logs.
func CSV(ctx context.Context, w io.Writer, source Source) (rows int, err error) {
	// Without a byte-order mark, Excel reads Chinese in the system's legacy encoding.
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return 0, err
	}
	out := csv.NewWriter(w)
	if err := out.Write(csvHeader); err != nil {
		return 0, err
	}
	err = source.Summary.EachEntry(ctx, func(e *summary.Entry) error {
		if e.Probe {
			return nil
		}
		for _, c := range source.casesOf(e) {
			if err := out.Write(csvRow(c, e, source.Summary.TopicOf(&e.Session).Name)); err != nil {
				return err
			}
			rows++
		}
		return nil
	})
	out.Flush()
	return rows, cmp.Or(err, out.Error())
}

func csvRow(c reviewed, e *summary.Entry, topic string) []string {
	var said, reply, confidence, by string
	if lines := turnsUpTo(e.Messages, c.Message); len(lines) > 0 {
		said = lines[len(lines)-1].Say
	}
	if m := e.Messages[c.Message]; m.Role != user {
		reply = cmp.Or(m.Text, c.BotText)
	}
	if len(c.Findings) > 0 {
		confidence = fmt.Sprint(c.Confidence)
	}
	if c.mark.Verdict != "" {
		by = cmp.Or(string(c.mark.By), "person")
	}
	cell := func(text string) string { return display.Cell(display.Clip(text, cellColumns)) }
	return []string{
		cell(c.id()), cell(c.SessionID), c.SessionKey, fmt.Sprint(c.Message), cell(sourceID(e.Messages, c.Message)), cell(topic), cell(c.CountsAs()), cell(c.Severity), confidence,
		optional(c.Score), optional(c.Anger), cell(said), cell(reply), cell(c.Explanation), string(c.mark.Verdict), by, cell(cmp.Or(c.mark.Note, c.mark.Reason)),
	}
}

func optional[T any](value *T) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(*value)
}
