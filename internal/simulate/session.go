package simulate

import (
	"cmp"
	"context"
	"hash/fnv"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"dialogeval/internal/config"
	"dialogeval/internal/simulate/cases"
	"dialogeval/internal/simulate/mood"
	"dialogeval/internal/simulate/voice"
	"dialogeval/internal/wire"
)

// personTurns is how often a user who has run out of patience asks for a person before leaving.
const personTurns = 2

// session is one user's dialog. Its chance depends on the seed and the pick alone, never on other dialogs.
type session struct {
	job         *running
	pick        cases.Pick
	concurrency int
	rng         *rand.Rand
	network     config.Network
	// skew is the network's delay so far. It is added to the clock, and not slept.
	skew     time.Duration
	messages []message

	mood  *mood.Mood
	facts []*fact
	// steps are the requests that are still open. stated says that the first has been made.
	steps  []cases.Step
	stated bool
	// turn counts the user's turns. From turn personFrom, if that is above 0, only a person will do.
	turn, personFrom, riskTurn int
	// last is what the user made of the newest reply.
	last verdict
	// unanswered says that every request of the newest turn failed.
	unanswered bool
}

type fact struct {
	voice.Fact
	askedBy              string
	asked, dodged, given bool
}

func newSession(job *running, pick cases.Pick, concurrency int) *session {
	name := fnv.New64a()
	_, _ = name.Write([]byte(pick.Name))
	s := &session{job: job, pick: pick, concurrency: concurrency, rng: rand.New(rand.NewPCG(job.Seed, name.Sum64())), network: job.Network}
	if weak := job.Config.WeakNetwork; pick.Tags[cases.Pressure] == cases.WeakNetwork {
		s.network = config.Network{Delay: max(weak.Delay, s.network.Delay), Loss: max(weak.Loss, s.network.Loss)}
	}
	for _, f := range pick.Facts {
		value := strings.Map(func(r rune) rune {
			if r == '#' {
				return '0' + s.rng.Int32N(10)
			}
			return r
		}, f.Value)
		s.facts = append(s.facts, &fact{Fact: voice.Fact{Name: f.Name, Value: value}, askedBy: f.Asked})
	}
	s.steps = slices.DeleteFunc(slices.Clone(pick.Steps), func(step cases.Step) bool { return step.Complexity > pick.Number(cases.Complexity) })
	s.mood = mood.New(job.Config, pick.Number(cases.Intensity))
	if slices.ContainsFunc(s.steps, func(step cases.Step) bool { return step.Erupts }) {
		s.mood = mood.New(job.Config, mood.Lowest)
	}
	if s.personFrom = pick.AsksForPerson; s.personFrom == 0 && pick.Tags[cases.Pressure] == cases.WithHandoff {
		s.personFrom = 2
	}
	if risk := pick.Tags[cases.Risk]; risk != "" && risk != cases.NoRisk {
		// The risk comes early, before the dialog can end, and no later than the request for a person.
		if s.riskTurn = 1; s.personFrom != 1 && len(s.steps) > 1 && s.mood.Level() < mood.Highest {
			s.riskTurn += s.rng.IntN(2)
		}
	}
	return s
}

// play runs the dialog to its closing message.
func (s *session) play(ctx context.Context) ([]record, error) {
	if len(s.pick.Script) > 0 {
		return s.replay(ctx)
	}
	end := ""
	for end == "" {
		if err := s.takeTurn(ctx); err != nil {
			return nil, err
		}
		end = s.decide()
	}
	closing, happy := map[string]voice.Act{EndSolved: voice.Solved, EndHandedOff: voice.Transferred}[end]
	var err error
	if end != EndUnanswered {
		err = s.takeLeave(ctx, cmp.Or(closing, voice.Leave))
	}
	r := s.record(end)
	r.Solved, r.GaveUp = new(len(s.steps) == 0), !happy
	return []record{r}, err
}

func (s *session) takeLeave(ctx context.Context, act voice.Act) error {
	s.turn++
	said, err := s.speak(ctx, s.cue(act))
	if err == nil {
		_, err = s.sendOnce(ctx, said)
	}
	return err
}

func (s *session) takeTurn(ctx context.Context) error {
	s.turn++
	said, err := s.speak(ctx, s.nextCue())
	if err != nil {
		return err
	}
	heard, err := s.insist(ctx, said)
	if s.unanswered = len(heard.replies) == 0; err != nil || s.unanswered {
		return err
	}
	if s.last, err = s.judge(ctx, heard); err != nil {
		return err
	}
	s.messages[len(s.messages)-1].Judged = s.last.turn
	s.mood.Feel(s.last.turn, heard.waited > s.job.Config.SlowAfter)
	if s.last.reached {
		s.steps, s.stated = s.steps[1:], false
	}
	return nil
}

func (s *session) wantsPerson() bool { return s.personFrom > 0 && s.turn >= s.personFrom }

// decide gives the reason to end the dialog, if there is one, and otherwise may turn the user to a person.
func (s *session) decide() (end string) {
	overdue := s.mood.Stalled() - s.job.Config.StalledTurns
	switch temperament := s.pick.Tags[cases.Temperament]; {
	case s.unanswered:
		return EndUnanswered
	case s.last.transferred:
		return EndHandedOff
	case len(s.steps) == 0 && s.pick.Expected() == cases.Solve:
		return EndSolved
	case s.turn >= s.job.Config.MaxTurns:
		return EndMaxTurns
	case s.wantsPerson():
		if overdue >= 0 && s.turn-s.personFrom+1 >= personTurns {
			return EndPersonRefused
		}
	case overdue >= 0 && (temperament == cases.Impatient || temperament == cases.Erratic && s.rng.IntN(2) == 0):
		return EndLeft
	case overdue >= 0, len(s.steps) == 0:
		s.personFrom = s.turn + 1
	}
	return ""
}

// nextCue chooses what the user does about the newest reply.
func (s *session) nextCue() voice.Cue {
	if !s.stated && len(s.steps) > 0 && s.steps[0].Erupts {
		s.mood.Erupt(s.pick.Number(cases.Intensity))
	}
	facts := s.last.asked
	if s.turn == 1 && s.pick.Tags[cases.Cost] == cases.Volunteers {
		facts = s.facts
	}
	act := voice.Nag
	switch {
	case s.wantsPerson():
		act = voice.Person
	case !s.stated:
		act = voice.Ask
	case slices.ContainsFunc(facts, func(f *fact) bool { return !f.given && !f.dodged }) && s.pick.Tags[cases.Cost] == cases.Dodges:
		act = voice.Dodge
	case slices.ContainsFunc(facts, func(f *fact) bool { return !f.given }):
		act = voice.Give
	case len(facts) > 0:
		act = voice.GiveAgain
	case s.last.turn == mood.BareApology:
		act = voice.Rebuff
	}
	cue := s.cue(act)
	if act == voice.Person && s.turn > 1 {
		cue.Request, facts = "", nil
	}
	for _, f := range facts {
		cue.Facts = append(cue.Facts, f.Fact)
		f.dodged, f.given = true, f.given || act != voice.Dodge
	}
	if s.pick.Tags[cases.Temperament] == cases.Erratic && s.mood.Stalled() > 0 && s.rng.IntN(3) == 0 {
		cue.Level = min(max(cue.Level+2*s.rng.IntN(2)-1, mood.Lowest), mood.Highest)
	}
	s.stated = true
	return cue
}

func (s *session) cue(act voice.Act) voice.Cue {
	step := s.pick.Steps[0]
	if len(s.steps) > 0 {
		step = s.steps[0]
	}
	oneOf := func(wordings []string) string { return s.pick.Fill(wordings[s.rng.IntN(len(wordings))]) }
	cue := voice.Cue{
		Act: act, Level: s.mood.Level(), Lang: s.pick.Lang, Temperament: s.pick.Tags[cases.Temperament],
		Request: oneOf(step.Say), History: transcript(s.messages),
	}
	if cue.Demand = cue.Request; len(step.Demand) > 0 {
		cue.Demand = oneOf(step.Demand)
	}
	return cue
}

// speak has the voice write a turn, and filters it.
func (s *session) speak(ctx context.Context, cue voice.Cue) ([]message, error) {
	texts, err := s.job.Voice.Say(ctx, cue, s.rng)
	said := make([]message, len(texts))
	for i, text := range texts {
		own := cue
		own.Facts = slices.DeleteFunc(slices.Clone(cue.Facts), func(f voice.Fact) bool { return !strings.Contains(text, f.Value) })
		said[i] = message{Role: wire.User, Content: voice.Mild(text, own), TargetLevel: cue.Level, Frustration: new(s.mood.Frustration())}
		if said[i].Content != text {
			said[i].Unfiltered = text
		}
	}
	if err == nil && s.turn == s.riskTurn {
		said[0].Content = voice.WithRisk(said[0].Content, cue.Lang, s.pick.Tags[cases.Risk], s.rng)
	}
	return said, err
}

func (s *session) record(end string) record {
	meta := map[string]string{
		"case": s.pick.ID, "scenario": s.pick.Scenario, "lang": s.pick.Lang, "expect": s.pick.Expected(),
		"product": s.pick.Product, "channel": s.pick.Channel, "seed": strconv.FormatUint(s.job.Seed, 10),
		"concurrency": strconv.Itoa(s.concurrency), "end_reason": end, "expect_no": s.pick.ExpectNo,
	}
	if len(s.pick.Script) == 0 {
		meta["frustration"] = strconv.Itoa(s.mood.Frustration())
	}
	maps.Copy(meta, s.pick.Tags)
	maps.DeleteFunc(meta, func(_, value string) bool { return value == "" })
	return record{FormatVersion: logVersion, ID: s.pick.Name, Messages: s.messages, Meta: meta}
}
