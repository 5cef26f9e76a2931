package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"dialogeval/internal/atomicfile"
	"dialogeval/internal/fault"
)

// FormatVersion is the version of the runs that this release writes, and the newest that it reads.
const FormatVersion = 1

// The files of a run, beside its tables.
const (
	ManifestFile  = "manifest.json"
	RejectedFile  = "rejected.jsonl"
	WorstFile     = "worst.parquet"
	TopicsFile    = "topics.parquet"
	HistogramFile = "histogram.png"
	SummaryFile   = "summary.json"
	ReportFile    = "report.html"

	FixesMarkdownFile = "fixes.md"
	FixesCSVFile      = "fixes.csv"
)

// Files lists the files that a run may have beside its tables, the manifest first. --overwrite removes these and no others.
var Files = []string{ManifestFile, RejectedFile, WorstFile, TopicsFile, HistogramFile, SummaryFile, ReportFile, FixesMarkdownFile, FixesCSVFile}

// Manifest says what made a run. It is written last, so a run without one is unfinished.
type Manifest struct {
	FormatVersion int `json:"format_version"`
	// Release is the version of the binary that scored the run.
	Release  string    `json:"release"`
	Started  time.Time `json:"started"`
	Finished time.Time `json:"finished,omitzero"`

	Inputs []Input `json:"inputs"`
	// SkippedFiles lay in a folder of logs and may hold dialogs, but were not read.
	SkippedFiles []string `json:"skipped_files,omitempty"`
	// Encoding is the value of --encoding.
	Encoding string `json:"encoding,omitempty"`
	// Digest hashes every record that was read, in order. The shards of one job share it.
	Digest string `json:"digest,omitempty"`
	Shard  *Shard `json:"shard,omitempty"`

	// Config is YAML text in the schema of the --config files: the sections on which rows depend.
	Config string `json:"config"`
	Masked bool   `json:"masked"`
	// Tail is the share of the replies that --tail asked for.
	Tail float64 `json:"tail"`
	// Models names the method, the engine, and the hash of each model and head.
	Models      map[string]string `json:"models"`
	Fingerprint string            `json:"fingerprint"`
	// Checks names those that the release had, whether or not they ran.
	Checks []string `json:"checks,omitempty"`
	// Rules are the team's own.
	Rules []fault.Rule `json:"rules,omitempty"`

	Counts Counts `json:"counts"`
	// Warnings cover the whole input, in every shard.
	Warnings []Warning `json:"warnings,omitempty"`
	// MaxRejectedShare is the limit on rejected records that applied.
	MaxRejectedShare float64 `json:"max_rejected_share"`
	// Parts is the number of part files of each table.
	Parts map[Table]int `json:"parts"`
}

// firstChecks are those of a run with no Checks in its manifest.
var firstChecks = []string{
	fault.MissedRisk, fault.Contradiction, fault.PhantomAction, fault.RudeReply, fault.IgnoredHandoff, fault.ComplaintDetour,
	fault.OffTopic, fault.ApologyLoop, fault.ToolLoop, fault.ReAsk, fault.RepeatedReply, fault.ToneDeaf,
}

// missingChecks names the checks that are newer than the run.
func (m Manifest) missingChecks() []string {
	had := m.Checks
	if had == nil {
		had = firstChecks
	}
	return slices.DeleteFunc(fault.Names(), func(name string) bool { return slices.Contains(had, name) })
}

// Input is one log. A stream has no size or hash.
type Input struct {
	Path   string `json:"path"`
	Bytes  int64  `json:"bytes,omitempty"`
	SHA256 string `json:"sha256,omitempty"`
}

// Shard is one of Count slices of a job, counted from 0.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// Counts say what became of the records. Each is a dialog, a duplicate or rejected.
type Counts struct {
	Dialogs int `json:"dialogs"`
	// Duplicates are dialogs with the id and content of an earlier one. They are
	// left out, so that a join on session_key counts nothing twice.
	Duplicates int `json:"duplicates"`
	Rejected   int `json:"rejected"`

	Messages int `json:"messages"`
	// Replies counts the replies that have a score; Unscored, the messages with a reason for having none.
	Replies  int `json:"replies"`
	Unscored int `json:"unscored"`
	Findings int `json:"findings"`
}

// Records is the number of records read.
func (c Counts) Records() int { return c.Dialogs + c.Duplicates + c.Rejected }

// Plus gives the sum of two counts.
func (c Counts) Plus(o Counts) Counts {
	return Counts{
		Dialogs: c.Dialogs + o.Dialogs, Duplicates: c.Duplicates + o.Duplicates, Rejected: c.Rejected + o.Rejected,
		Messages: c.Messages + o.Messages, Replies: c.Replies + o.Replies, Unscored: c.Unscored + o.Unscored, Findings: c.Findings + o.Findings,
	}
}

// Count counts the rows of dialogs.
func Count(dialogs []Dialog) Counts {
	c := Counts{Dialogs: len(dialogs)}
	for _, d := range dialogs {
		c.Messages += len(d.Messages)
		c.Replies += d.Session.ReplyCount
		c.Findings += len(d.Findings)
		for _, m := range d.Messages {
			if m.Unscored != "" {
				c.Unscored++
			}
		}
	}
	return c
}

func (c Counts) rows(table Table) int {
	return map[Table]int{Messages: c.Messages, Sessions: c.Dialogs, Findings: c.Findings}[table]
}

// WriteJSON writes one of a run's JSON files, whole or not at all.
func WriteJSON(path string, value any) error {
	content, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, append(content, '\n'))
}

// ReadJSON reads a file that has a format_version, and refuses a newer one before it looks at the rest.
func ReadJSON(path string, into any) error {
	content, err := os.ReadFile(path)
	if err == nil {
		content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	}
	if err != nil {
		return err
	}
	var head struct {
		FormatVersion int `json:"format_version"`
	}
	switch err := json.Unmarshal(content, &head); {
	case err != nil:
		return fmt.Errorf("%s: %w", path, err)
	case head.FormatVersion < 1:
		return fmt.Errorf("%s has no format_version, so dialogeval did not write it", path)
	case head.FormatVersion > FormatVersion:
		return fmt.Errorf("%s has format version %d, and this release reads up to %d; use a newer dialogeval", path, head.FormatVersion, FormatVersion)
	}
	if err := json.Unmarshal(content, into); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func readManifest(dir string) (Manifest, error) {
	var m Manifest
	if info, err := os.Stat(dir); err != nil {
		return m, fmt.Errorf("%s is not a run: %w", dir, errors.Unwrap(err))
	} else if !info.IsDir() {
		return m, fmt.Errorf("%s is a file; want the folder that `dialogeval score --out` wrote", dir)
	}
	err := ReadJSON(filepath.Join(dir, ManifestFile), &m)
	if !errors.Is(err, fs.ErrNotExist) {
		return m, err
	}
	if _, err := os.Stat(filepath.Join(dir, string(Messages))); err == nil {
		return m, fmt.Errorf("%s is an unfinished run: it has no %s; repeat its `dialogeval score` command to finish it", dir, ManifestFile)
	}
	return m, fmt.Errorf("%s is not a run: it has no %s", dir, ManifestFile)
}
