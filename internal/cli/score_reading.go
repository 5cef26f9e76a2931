package cli

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"dialogeval/internal/display"
	"dialogeval/internal/run"
	"dialogeval/internal/run/store"
	"dialogeval/pipeline/dialog"
)

const (
	// shownPlaces is how many rejections, or files that were passed over, go to standard error.
	shownPlaces = 10
	// A dry run shows so many rows of a dialog, in so many columns.
	shownRows    = 20
	shownColumns = 140
)

// noteReading has a job tell of the files and records that it does not read. Beyond says where the rest of the rejections are.
func noteReading(job *run.Job, notef func(string, ...any), beyond string) {
	job.OnSkip = func(paths []string) {
		list := strings.Join(paths[:min(len(paths), shownPlaces)], ", ")
		if len(paths) > shownPlaces {
			list += fmt.Sprintf(" and %d more", len(paths)-shownPlaces)
		}
		notef("passed over for not having a log's name: %s; name one as a LOG to read it", display.Line(list))
	}
	rejections := 0
	job.OnReject = func(r store.Rejection) {
		if rejections++; rejections <= shownPlaces {
			notef("%s:%d: %s", r.File, r.Record, r.Reason)
		} else if rejections == shownPlaces+1 {
			notef("%s", beyond)
		}
	}
}

func noteWarnings(warnings []store.Warning, notef func(string, ...any)) {
	for _, w := range warnings {
		place := w.File
		if w.Record > 0 {
			place += fmt.Sprint(":", w.Record)
		}
		notef("warning: %s: %s (%s)", display.Line(place), w.Reason, display.Count(w.Count, "time"))
	}
}

func dryRun(cmd *cobra.Command, job run.Job) error {
	notef := func(format string, args ...any) { _, _ = fmt.Fprintf(cmd.ErrOrStderr(), format+"\n", args...) }
	noteReading(&job, notef, "further rejections are only counted")
	preview, err := job.Preview(cmd.Context())
	if preview == nil {
		return err
	}
	noteWarnings(preview.Warnings, notef)
	_, printErr := fmt.Fprint(cmd.OutOrStdout(), previewText(preview))
	return errors.Join(err, printErr)
}

func previewText(p *run.Preview) string {
	var shapes, roles []string
	for _, name := range slices.Sorted(maps.Keys(p.Shapes)) {
		shapes = append(shapes, fmt.Sprintf("%s (%s)", name, display.Count(p.Shapes[name], "dialog")))
	}
	for _, role := range []dialog.Role{dialog.User, dialog.Bot, dialog.Agent, dialog.Tool, dialog.System} {
		roles = append(roles, display.Number(p.Roles[string(role)])+" "+string(role))
	}
	c := p.Counts
	text := display.Table("", [][]string{
		{"Shape", strings.Join(shapes, ", ")},
		{"Dialogs", fmt.Sprintf("%s read, %s of them incomplete; %s rejected, %s", display.Number(c.Dialogs), display.Number(p.Incomplete), display.Count(c.Rejected, "record"), display.Count(c.Duplicates, "exact copy"))},
		{"Messages", strings.Join(roles, ", ") + "; " + display.Count(p.ToolCalls, "tool call")},
	})
	for _, d := range p.First {
		heading := d.Session.SessionID
		for _, key := range slices.Sorted(maps.Keys(d.Session.Meta)) {
			heading += " " + key + "=" + d.Session.Meta[key]
		}
		var rows [][]string
		for _, m := range d.Messages[:min(len(d.Messages), shownRows)] {
			rows = append(rows, []string{m.Role, display.Clip(previewRow(m), shownColumns)})
		}
		if len(d.Messages) > shownRows {
			rows = append(rows, []string{"…", fmt.Sprintf("%d more", len(d.Messages)-shownRows)})
		}
		text += "\n" + display.Clip(heading, shownColumns) + "\n" + display.Table("  ", rows)
	}
	return text
}

func previewRow(m store.Message) string {
	text := m.Text
	if m.Error != "" {
		text = "(failed: " + m.Error + ") " + text
	}
	for _, call := range m.ToolCalls {
		text += " (calls " + call.Name + " " + call.Arguments + ")"
	}
	switch {
	case m.Media:
		text += " (media)"
	case text == "":
		text = "(no text)"
	}
	return text
}
