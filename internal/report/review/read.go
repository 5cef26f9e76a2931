package review

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"dialogeval/internal/fault"
	"dialogeval/pipeline/dialog"
)

// ErrNotReview says that the content is something other than an export.
var ErrNotReview = errors.New(`not a review file; want what "Export marks" in report.html saves`)

func readFile(path string) (File, error) {
	in, err := os.Open(path)
	if err != nil {
		return File{}, errors.Unwrap(err)
	}
	defer func() { _ = in.Close() }()
	content, err := io.ReadAll(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return File{}, err
	}
	return Parse(content)
}

// Parse reads an export from its UTF-8 text.
func Parse(content []byte) (File, error) {
	var head struct {
		FormatVersion int             `json:"format_version"`
		Marks         json.RawMessage `json:"marks"`
	}
	// A newer file may have another shape, so its version is checked before the rest.
	err := json.Unmarshal(content, &head)
	switch {
	case err != nil && bytes.Contains(content[:min(len(content), 100)], []byte(`"format_version"`)):
		return File{}, located(content, err)
	case err != nil, head.FormatVersion < 1:
		return File{}, ErrNotReview
	case head.FormatVersion > FormatVersion:
		return File{}, fmt.Errorf("format version %d, and this release reads up to %d; use a newer dialogeval", head.FormatVersion, FormatVersion)
	case head.Marks == nil:
		return File{}, ErrNotReview
	}
	var file File
	if err := json.Unmarshal(content, &file); err != nil {
		return File{}, located(content, err)
	}
	return file, file.Validate()
}

func located(content []byte, err error) error {
	offset := int64(len(content))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset, err = mismatch.Offset, fmt.Errorf("%s cannot be a %s", mismatch.Field, mismatch.Value)
	}
	return fmt.Errorf("line %d: %w", 1+bytes.Count(content[:offset], []byte("\n")), err)
}

// Validate names the first mark or message that makes no sense.
func (f File) Validate() error {
	messages := map[string][]Message{}
	for i, d := range f.Dialogs {
		messages[d.SessionKey] = d.Messages
		for j, m := range d.Messages {
			if !slices.Contains([]dialog.Role{dialog.User, dialog.Bot, dialog.Agent, dialog.Tool, dialog.System}, dialog.Role(m.Role)) {
				return fmt.Errorf("dialog %d, message %d: unknown role %q; want user, bot, agent, tool or system", i+1, j, m.Role)
			}
		}
	}
	for i, mark := range f.Marks {
		if err := mark.validate(messages); err != nil {
			return fmt.Errorf("mark %d: %w", i+1, err)
		}
	}
	return nil
}

func (m Mark) validate(dialogs map[string][]Message) error {
	_, builtIn := fault.ByName(m.Name)
	messages, hasDialog := dialogs[m.SessionKey]
	switch {
	case !slices.Contains([]Verdict{Real, FalseAlarm, Unsure, ""}, m.Verdict):
		return fmt.Errorf("unknown verdict %q; want %s, %s or %s", m.Verdict, Real, FalseAlarm, Unsure)
	case !slices.Contains([]Author{ByPerson, ByModel, ""}, m.By):
		return fmt.Errorf("by %q; want %s or %s", m.By, ByPerson, ByModel)
	case m.FindingID == "" && m.SessionKey == "":
		return errors.New("it has neither a finding_id nor a session_key")
	case m.Name != "" && !builtIn && !fault.IsRuleName(m.Name):
		return fmt.Errorf("unknown fault %q; want the name of a rule, or one of %s", m.Name, strings.Join(fault.Names(), ", "))
	case m.Message < 0 || hasDialog && m.Message >= len(messages):
		return fmt.Errorf("its dialog has no message %d", m.Message)
	case hasDialog && m.Name == fault.NoReply && messages[m.Message].Role != string(dialog.User):
		return fmt.Errorf("message %d is not the user's, so it awaits no reply", m.Message)
	case hasDialog && fault.IsRuleName(m.Name) && messages[m.Message].Role == string(dialog.User):
		// A team's rule may be about what users write.
	case hasDialog && m.Name != fault.NoReply && (m.FindingID != "" || m.IsMissed()) && messages[m.Message].Role != string(dialog.Bot):
		return fmt.Errorf("message %d is not the bot's, so it has no finding", m.Message)
	}
	return nil
}
