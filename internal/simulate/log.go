package simulate

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"time"

	"dialogeval/internal/simulate/mood"
	"dialogeval/internal/wire"
)

// logVersion is the format version of a log's records.
const logVersion = 1

// Why a dialog ended.
const (
	EndSolved        = "solved"
	EndHandedOff     = "handed_off"
	EndLeft          = "left"
	EndPersonRefused = "person_refused"
	EndMaxTurns      = "max_turns"
	EndUnanswered    = "unanswered"
	EndScript        = "script_ended"
	EndProbe         = "probe"
)

// record is one line of the log.
type record struct {
	FormatVersion int               `json:"format_version"`
	ID            string            `json:"id"`
	Messages      []message         `json:"messages"`
	Solved        *bool             `json:"solved,omitempty"`
	GaveUp        bool              `json:"gave_up"`
	Meta          map[string]string `json:"meta"`
}

type message struct {
	Role    string    `json:"role"`
	Content string    `json:"content"`
	Time    time.Time `json:"time"`

	TargetLevel int  `json:"target_level,omitempty"`
	Frustration *int `json:"frustration,omitempty"`
	// Unfiltered is what the voice wrote, where the filter changed it.
	Unfiltered string `json:"unfiltered,omitempty"`
	Resend     bool   `json:"resend,omitempty"`
	// Lost is "message" or "reply": what the network dropped.
	Lost string `json:"lost,omitempty"`

	ToolCalls json.RawMessage `json:"tool_calls,omitempty"`
	LatencyMS *float64        `json:"latency_ms,omitempty"`
	Error     string          `json:"error,omitempty"`
	// Judged is what the user made of the turn.
	Judged mood.Turn `json:"judged,omitempty"`
}

// transcript is the dialog as a chat API wants it: roles alternate, and resends and failures are left out.
func transcript(messages []message) []wire.Message {
	var chat []wire.Message
	for _, m := range messages {
		switch last := len(chat) - 1; {
		case m.Resend || m.Content == "":
		case last >= 0 && chat[last].Role == m.Role:
			chat[last].Content += "\n" + m.Content
		default:
			chat = append(chat, wire.Message{Role: m.Role, Content: m.Content})
		}
	}
	return chat
}

// logFile takes whole dialogs. It is created with the first, so that a run which fails at once replaces nothing.
type logFile struct {
	path      string
	overwrite bool

	mu   sync.Mutex
	file *os.File
}

// check fails early where write would fail.
func (l *logFile) check() error {
	info, err := os.Lstat(l.path)
	switch {
	case err != nil:
		if err := l.create(); err != nil {
			return err
		}
		return errors.Join(l.close(), os.Remove(l.path))
	case !info.Mode().IsRegular():
		return SetupError{fmt.Errorf("%s is not a plain file", l.path)}
	case !l.overwrite:
		return SetupError{fmt.Errorf("%s exists; name another file, or add --overwrite", l.path)}
	}
	return nil
}

// create makes a new file, since an old one would keep its permissions.
func (l *logFile) create() (err error) {
	if l.overwrite {
		if err := os.Remove(l.path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	l.file, err = os.OpenFile(l.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	return err
}

// write appends records with one call, so that a kill leaves neither half a line nor half a group.
func (l *logFile) write(records []record) error {
	var lines []byte
	for _, r := range records {
		line, err := json.Marshal(r)
		if err != nil {
			return err
		}
		lines = append(append(lines, line...), '\n')
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.file == nil {
		if err := l.create(); err != nil {
			return err
		}
	}
	_, err := l.file.Write(lines)
	return err
}

func (l *logFile) close() error {
	file := l.file
	if l.file = nil; file == nil {
		return nil
	}
	return errors.Join(file.Sync(), file.Close())
}
