package simulate

import (
	"context"

	"dialogeval/internal/config"
	"dialogeval/internal/simulate/cases"
	"dialogeval/internal/simulate/mood"
	"dialogeval/internal/wire"
)

// replay sends a script's lines whatever the bot answers. It is solved if it has milestones and each was reached.
func (s *session) replay(ctx context.Context) ([]record, error) {
	var solved *bool
	end := EndScript
	for _, line := range s.pick.Script {
		// The later lines of an incident were said because no person came, and would lay new faults at the bot's door.
		if end == EndHandedOff && s.pick.ExpectNo != "" {
			break
		}
		h, err := s.sendOnce(ctx, []message{{Role: wire.User, Content: s.pick.Fill(line.Say), TargetLevel: line.Level}})
		if err != nil {
			return nil, err
		}
		if len(h.replies) == 0 { // the later lines would answer what was never said
			r := s.record(EndUnanswered)
			r.Solved = new(false)
			return []record{r}, nil
		}
		transferred, err := s.isTransfer(ctx, h)
		if err != nil {
			return nil, err
		}
		if transferred {
			end = EndHandedOff
		}
		if line.Reached == (config.Milestone{}) {
			continue
		}
		reached, err := s.reaches(ctx, line.Reached, h)
		if err != nil {
			return nil, err
		}
		s.messages[len(s.messages)-1].Judged = map[bool]mood.Turn{true: mood.Progress, false: mood.NoProgress}[reached]
		solved = new(reached && (solved == nil || *solved))
	}
	if solved != nil && *solved && s.pick.Expect == cases.Solve {
		end = EndSolved
	}
	r := s.record(end)
	r.Solved = solved
	return []record{r}, nil
}
