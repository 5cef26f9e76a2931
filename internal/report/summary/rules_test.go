package summary

import (
	"strings"
	"testing"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
)

func TestNoRuleCanHideAMetricOrAKindOfIncident(t *testing.T) {
	names := []string{KindRisk, KindLowScore}
	for _, m := range AllMetrics(fault.All) {
		if name, isRate := strings.CutSuffix(m.Name, "_rate"); isRate {
			names = append(names, name)
		}
	}
	for _, name := range names {
		if _, err := config.Parse([]byte("rules: {" + name + ": {pattern: x}}")); err == nil {
			t.Errorf("a rule may be named %s", name)
		}
	}
}
