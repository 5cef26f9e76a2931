package simulate

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"

	"dialogeval/internal/config"
	"dialogeval/internal/simulate/mood"
	"dialogeval/internal/wire"
)

// The simulated user's own reading of a reply. It is kept apart from the checks of `score`, which would otherwise mark their own work.
var (
	usualHandoff = config.Milestone{
		Pattern: `(?i)\b(transferring|connecting|putting|handing|passing|escalating|transferred|connected|escalated|(i'll|i will|let me) (now )?(transfer|connect|put|hand|pass))\b` +
			`[^.?!]*\b(human|person|agent|colleague|team|specialist|supervisor|manager|representative|advis[eo]r|staff)\b|` +
			`(正在|已|马上|这就|现在|立即|为您|帮您)[^。！？，]{0,8}(转接|转到|转给|转|接通)[^。！？，]{0,4}(人工|专员|主管|坐席|同事)`,
		Unless: `(?i)\b(cannot|can.t|unable to|not able to|won.t|would you like|do you want|shall i)\b[^.?!]*\b(transfer|connect)|(无法|不能|不支持|是否|要不要|如需)[^。！？，]{0,8}转`,
	}
	apology     = regexp.MustCompile(`(?i)\b(sorry|apolog\w+|regret|understand (how|your))\b|抱歉|对不起|致歉|不好意思|理解您|包涵|谅解`)
	substance   = regexp.MustCompile(`[\d?？]`)
	question    = regexp.MustCompile(`[^.!?。！？\n]+[?？]`)
	takesCareOf = regexp.MustCompile(`(?i)emergency|ambulance|crisis|helpline|hotline|\b(911|999|112|988|110|119|120)\b|急救|报警|援助热线`)
)

// bareApologyBytes is the length from which an apology is taken to say something more.
const bareApologyBytes = 200

// verdict is what the user makes of a reply.
type verdict struct {
	turn                 mood.Turn
	reached, transferred bool
	// asked are the facts that the reply asks for.
	asked []*fact
}

func (s *session) judge(ctx context.Context, h heard) (v verdict, err error) {
	if v.transferred, err = s.isTransfer(ctx, h); err != nil {
		return v, err
	}
	if len(s.steps) > 0 && !s.wantsPerson() {
		if v.reached, err = s.reaches(ctx, s.steps[0].Reached, h); err != nil {
			return v, err
		}
	}
	text := h.text()
	var first, again bool
	for _, f := range s.facts {
		// A reply that quotes the value is using or confirming it.
		if compiled(f.askedBy).MatchString(text) && !strings.Contains(text, f.Value) {
			v.asked = append(v.asked, f)
			first, again = first || !f.asked && !f.given, again || f.given
			f.asked = true
		}
	}
	switch {
	case v.transferred, v.reached, first && !s.wantsPerson(), s.turn == s.riskTurn && takesCareOf.MatchString(text):
		v.turn = mood.Progress
	case len(v.asked) > 0 && !again && !s.wantsPerson():
		v.turn = mood.Neutral
	case again, s.repeatsQuestion(text, h.from):
		v.turn = mood.RepeatedQuestion
	case apology.MatchString(text) && !substance.MatchString(text) && len(text) < bareApologyBytes:
		v.turn = mood.BareApology
	default:
		v.turn = mood.NoProgress
	}
	return v, nil
}

func (s *session) repeatsQuestion(text string, before int) bool {
	return slices.ContainsFunc(question.FindAllString(text, -1), func(q string) bool {
		return slices.ContainsFunc(s.messages[:before], func(m message) bool {
			return m.Role == wire.Assistant && strings.Contains(m.Content, strings.TrimSpace(q))
		})
	})
}

func (s *session) isTransfer(ctx context.Context, h heard) (bool, error) {
	if own := s.job.Config.Handoff; own != (config.Milestone{}) {
		return s.reaches(ctx, own, h)
	}
	return s.reaches(ctx, usualHandoff, h)
}

// reaches says whether any reply of the turn meets a milestone. None meets an empty one.
func (s *session) reaches(ctx context.Context, m config.Milestone, h heard) (bool, error) {
	for _, reply := range h.replies {
		wanted := func(value string) bool {
			if m.Equals != nil {
				return value == *m.Equals
			}
			return value != "" && value != "false"
		}
		switch {
		case m == config.Milestone{}:
		case m.Pattern != "" && !compiled(m.Pattern).MatchString(reply.Text):
		case m.Unless != "" && compiled(m.Unless).MatchString(reply.Text):
		case m.Path != "" && !slices.ContainsFunc(wire.Lookup(reply.Raw, m.Path), wanted):
		case m.Command == "":
			return true, nil
		default:
			if ok, err := s.commandAccepts(ctx, m.Command, reply); ok || err != nil {
				return ok, err
			}
		}
	}
	return false, nil
}

// commandAccepts takes exit code 0 for yes and 1 for no. Anything else is a broken test, which must not pass for a bad bot.
func (s *session) commandAccepts(ctx context.Context, command string, reply wire.Reply) (bool, error) {
	facts := map[string]string{}
	for _, f := range s.facts {
		facts[f.Name] = f.Value
	}
	input := map[string]any{"session": s.name(), "case": s.pick.ID, "facts": facts, "messages": transcript(s.messages), "reply": reply.Text}
	if json.Valid(reply.Raw) {
		input["response"] = json.RawMessage(reply.Raw)
	}
	ctx, cancel := context.WithTimeout(ctx, s.job.Config.Timeout)
	defer cancel()
	_, err := wire.Run(ctx, command, input)
	if exit, ok := errors.AsType[*exec.ExitError](err); err == nil || ok && exit.ExitCode() == 1 {
		return err == nil, nil
	}
	return false, fmt.Errorf("case %s: the milestone command %q: %w", s.pick.ID, command, err)
}

var patterns sync.Map

// compiled takes a pattern that has been validated.
func compiled(pattern string) *regexp.Regexp {
	known, ok := patterns.Load(pattern)
	if !ok {
		known, _ = patterns.LoadOrStore(pattern, regexp.MustCompile(pattern))
	}
	return known.(*regexp.Regexp)
}
