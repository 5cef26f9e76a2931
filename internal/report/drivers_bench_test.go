package report

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"dialogeval/internal/config"
	"dialogeval/internal/modeltest"
	"dialogeval/internal/report/summary"
	"dialogeval/internal/run"
	"dialogeval/internal/run/store"
	"dialogeval/internal/runtest"
	"dialogeval/pipeline"
	"dialogeval/pipeline/dialog"
)

// opening is the first messages of a public dialog's user, and what they ask for.
type opening struct {
	intent string
	said   []string
}

// BenchmarkDrivers halves a public set into two nights, in which 65% to 95% of each intent's dialogs are solved. In the
// second, 10% of one intent are, and no field says which. A try is a hit if the top driver is a topic of which 70% is that
// intent. Then it halves the set 20 times with nothing broken, and counts the tries that give any driver.
func BenchmarkDrivers(b *testing.B) {
	modeltest.Need(b)
	commonest := func(count int) func(map[string]int) []string {
		return func(sizes map[string]int) []string {
			return slices.SortedStableFunc(slices.Values(slices.Sorted(maps.Keys(sizes))), func(x, y string) int { return sizes[y] - sizes[x] })[:count]
		}
	}
	// The constants of package topic were chosen on the other half of banking77's intents.
	everySecond := func(sizes map[string]int) (intents []string) {
		for i, intent := range slices.Sorted(maps.Keys(sizes)) {
			if i%2 == 1 {
				intents = append(intents, intent)
			}
		}
		return intents
	}
	for _, set := range []struct {
		name    string
		files   []string
		dialogs int
		broken  func(sizes map[string]int) []string
		// alone leaves out the dialogs of all other intents.
		alone bool
	}{
		{"banking77-whole", []string{"real/banking77.train"}, 13083, everySecond, false},
		{"banking77-part", []string{"real/banking77.train"}, 8000, everySecond, false},
		{"banking77-ten", []string{"real/banking77.train"}, 8000, func(sizes map[string]int) []string { return everySecond(sizes)[:10] }, true},
		{"multidogo", []string{"real/multidogo.train"}, 3000, commonest(10), false},
		{"multiwoz-zh", []string{"real/multiwoz-zh.train"}, 1500, commonest(5), false},
		{"risawoz", []string{"data/risawoz.train", "data/risawoz.dev"}, 450, commonest(10), false},
	} {
		b.Run(set.name, func(b *testing.B) {
			random := rand.New(rand.NewPCG(1, 2))
			openings := readOpenings(b, set.files)
			random.Shuffle(len(openings), func(i, j int) { openings[i], openings[j] = openings[j], openings[i] })
			sessions, sizes := scoreOpenings(b, openings[:min(len(openings), set.dialogs)]), map[string]int{}
			for _, s := range sessions {
				sizes[intentOf(s.SessionID)]++
			}
			delete(sizes, "")
			broken := set.broken(sizes)
			sessions = slices.DeleteFunc(sessions, func(s store.Session) bool { return set.alone && !slices.Contains(broken, intentOf(s.SessionID)) })
			for b.Loop() {
				hits, alarms := 0, 0
				for _, intent := range broken {
					if purity := topDriverPurity(b, twoNights(b, random, sessions, intent), intent); purity >= 0.7 {
						hits++
					} else {
						b.Logf("%s, %d dialogs: %.2f", intent, sizes[intent], purity)
					}
				}
				for range 20 {
					alarms += min(1, len(twoNights(b, random, sessions, "none").Drivers))
				}
				b.ReportMetric(float64(hits), fmt.Sprintf("hits-of-%d", len(broken)))
				b.ReportMetric(float64(alarms), "alarms-of-20")
			}
		})
	}
}

var (
	smallTalk = regexp.MustCompile(`greeting|contentonly|confirmation|rejection|thankyou|outofdomain`)
	// The Chinese sets have no intents, so the one domain that the first message names stands in. The patterns are model-written.
	domains = strings.Fields(`火车|列车|高铁|动车 酒店|旅馆|宾馆|住宿|住的地方 餐厅|餐馆|饭店|吃 景点|景区|博物馆|古镇|园林 出租车 航班|飞机|机票 天气 电影|片子 电视剧 电脑|笔记本 买.{0,6}车|汽车|SUV|轿车 医院 辅导|补习|培训`)
)

func readOpenings(b *testing.B, files []string) (openings []opening) {
	for _, name := range files {
		packed, err := os.ReadFile(modeltest.Shared(b, name+".jsonl.gz"))
		must(b, err)
		text, err := gzip.NewReader(bytes.NewReader(packed))
		must(b, err)
		for lines := json.NewDecoder(text); lines.More(); {
			var d struct {
				Messages []struct {
					Role, Content string
					Labels        struct{ Intent string }
				}
			}
			must(b, lines.Decode(&d))
			var o opening
			for _, m := range d.Messages {
				if m.Role == "user" && len(o.said) < 4 {
					o.said = append(o.said, m.Content)
				}
				if o.intent == "" && !smallTalk.MatchString(m.Labels.Intent) {
					o.intent = m.Labels.Intent
				}
			}
			named := slices.DeleteFunc(slices.Clone(domains), func(domain string) bool { return o.intent != "" || !regexp.MustCompile(domain).MatchString(o.said[0]) })
			if len(named) == 1 {
				o.intent = named[0]
			}
			openings = append(openings, o)
		}
	}
	return openings
}

func intentOf(sessionID string) string { return sessionID[strings.Index(sessionID, "/")+1:] }

func scoreOpenings(b *testing.B, openings []opening) (sessions []store.Session) {
	var log bytes.Buffer
	for i, o := range openings {
		var messages []map[string]string
		for _, text := range o.said {
			messages = append(messages, map[string]string{"role": "user", "content": text})
		}
		must(b, json.NewEncoder(&log).Encode(map[string]any{"id": fmt.Sprint(i, "/", o.intent), "messages": messages}))
	}
	scorer, err := pipeline.New(pipeline.Options{})
	must(b, err)
	defer func() { must(b, scorer.Close()) }()
	scored, err := run.Job{Logs: []string{"-"}, Stdin: &log, Out: b.TempDir(), Config: config.Default(), Scorer: scorer}.Run(b.Context())
	must(b, err)
	for s, err := range store.Rows[store.Session](scored, store.Sessions) {
		must(b, err)
		s.MessageCount, s.FindingCount = 0, 0
		sessions = append(sessions, s)
	}
	return sessions
}

func twoNights(b *testing.B, random *rand.Rand, sessions []store.Session, broken string) *summary.Summary {
	var nights [2][]store.Dialog
	for _, s := range sessions {
		night, chance := random.IntN(2), 0.65+0.01*float64(crc32.ChecksumIEEE([]byte(intentOf(s.SessionID)))%31)
		if night == 1 && intentOf(s.SessionID) == broken {
			chance = 0.1
		}
		s.Solved, s.SolvedFrom = new(random.Float64() < chance), "log"
		s.Meta = map[string]string{"channel": fmt.Sprint(random.IntN(3)), "region": fmt.Sprint(random.IntN(8))}
		nights[night] = append(nights[night], store.Dialog{Session: s})
	}
	dirs := []string{b.TempDir(), b.TempDir()}
	for night, dir := range dirs {
		must(b, store.Write(dir, store.Manifest{}, nights[night]))
	}
	runs, err := store.Open(dirs...)
	must(b, err)
	s, err := summary.Compute(b.Context(), runs[1:], summary.Options{Baseline: runs[:1]})
	must(b, err)
	return s
}

func topDriverPurity(b *testing.B, s *summary.Summary, intent string) float64 {
	if len(s.Drivers) == 0 || s.Drivers[0].By != summary.ByTopic {
		return 0
	}
	own, all := 0.0, 0.0
	must(b, s.EachTopicRow(b.Context(), func(row summary.TopicRow) error {
		if row.Topic == s.Drivers[0].Value {
			if all++; intentOf(row.SessionID) == intent {
				own++
			}
		}
		return nil
	}))
	return own / all
}

// BenchmarkMillionDialogs finds the topics and drivers of a million dialogs, with the same as their baseline, and
// writes topics.parquet. They have no messages, so the time is that of this work alone. Its MB is as in BenchmarkMillionRows.
func BenchmarkMillionDialogs(b *testing.B) {
	const parts, dialogsPerPart = 500, 2000
	dir, random := b.TempDir(), rand.New(rand.NewPCG(1, 2))
	for part := range parts {
		dialogs := make([]store.Dialog, dialogsPerPart)
		for i := range dialogs {
			kind := random.IntN(80)
			request := fmt.Sprintf("a%d b%d c%d d%d", kind, kind, random.IntN(20), random.IntN(500))
			dialogs[i].Session = runtest.New(fmt.Sprint(part, "-", i)).Asks(request).Solved(random.IntN(4) > 0).Meta(fmt.Sprint("channel=", i%4)).Rows().Session
			dialogs[i].Session.MessageCount = 0
		}
		must(b, store.WritePart(dir, part, dialogs))
	}
	for b.Loop() {
		night, err := store.OpenPending(dir, store.Manifest{Parts: store.EachTable(parts), Counts: store.Counts{Dialogs: parts * dialogsPerPart}})
		must(b, err)
		s, err := summary.Compute(b.Context(), []*store.Run{night}, summary.Options{Baseline: []*store.Run{night}})
		must(b, err)
		must(b, writeTopics(b.Context(), io.Discard, s))
		b.ReportMetric(float64(len(s.Topics)), "topics")
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/1e6, "MB")
}

// timedScorer adds up the time that a scorer spends on each of its two tasks.
type timedScorer struct {
	*pipeline.Scorer
	scoring, embedding time.Duration
}

func (s *timedScorer) Score(ctx context.Context, dialogs []dialog.Dialog) ([]dialog.Result, error) {
	defer func(began time.Time) { s.scoring += time.Since(began) }(time.Now())
	return s.Scorer.Score(ctx, dialogs)
}

func (s *timedScorer) Embed(ctx context.Context, texts []string, multilingual bool) ([][]float32, error) {
	defer func(began time.Time) { s.embedding += time.Since(began) }(time.Now())
	return s.Scorer.Embed(ctx, texts, multilingual)
}

// BenchmarkRequestVectors gives what they add to the time of scoring real logs.
func BenchmarkRequestVectors(b *testing.B) {
	modeltest.Need(b)
	for _, name := range []string{"agents", "desk-zh"} {
		b.Run(name, func(b *testing.B) {
			scorer, err := pipeline.New(pipeline.Options{})
			must(b, err)
			defer func() { must(b, scorer.Close()) }()
			timed := &timedScorer{Scorer: scorer}
			for b.Loop() {
				_, err := run.Job{Logs: []string{modeltest.Shared(b, "real/"+name+".dev.jsonl.gz")}, Out: b.TempDir(), Config: config.Default(), Scorer: timed}.Run(b.Context())
				must(b, err)
			}
			b.ReportMetric(100*timed.embedding.Seconds()/timed.scoring.Seconds(), "%")
		})
	}
}
