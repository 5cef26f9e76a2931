package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"dialogeval/internal/lang"
)

// sources reads the texts. The first error sticks.
type sources struct {
	written string
	public  []string
	err     error
}

type record struct {
	Meta     struct{ Domain string }
	Messages []struct {
		Role, Content string
		Labels        struct{ Intent string }
	}
}

func (s *sources) records(set string) (records []record) {
	for _, folder := range s.public {
		packed, err := os.ReadFile(filepath.Join(folder, set+".train.jsonl.gz"))
		if err != nil {
			continue
		}
		lines, err := gzip.NewReader(bytes.NewReader(packed))
		for decoder := json.NewDecoder(lines); err == nil && decoder.More(); {
			records = append(records, record{})
			err = decoder.Decode(&records[len(records)-1])
		}
		s.err = errors.Join(s.err, err)
		return records
	}
	s.err = errors.Join(s.err, fmt.Errorf("no folder of -public has %s.train.jsonl.gz", set))
	return nil
}

func (s *sources) replies(set string) (texts []string) {
	for _, r := range s.records(set) {
		for _, m := range r.Messages {
			if m.Role == "assistant" && m.Content != "" {
				texts = append(texts, m.Content)
			}
		}
	}
	return texts
}

// writtenBy gives the faultless messages of the written service dialogs whose head begins with U or B.
func (s *sources) writtenBy(head, language string) (texts []string) {
	files, err := filepath.Glob(filepath.Join(s.written, language, "dialogs-*.txt"))
	if len(files) == 0 {
		err = fmt.Errorf("%s has no dialogs in %s", s.written, language)
	}
	for _, file := range files {
		content, readErr := os.ReadFile(file)
		err = errors.Join(err, readErr)
		for line := range strings.Lines(string(content)) {
			if fields := strings.Split(strings.TrimSpace(line), " | "); len(fields) > 1 && strings.HasPrefix(line, head) && !strings.Contains(fields[0], "!") {
				texts = append(texts, strings.ReplaceAll(fields[1], `\n`, "\n"))
			}
		}
	}
	s.err = errors.Join(s.err, err)
	return texts
}

// sample gives up to n distinct texts, in the order of their hashes with a salt.
func sample(texts []string, n int, salt ...any) []string {
	hashes := map[string][sha256.Size]byte{}
	for _, text := range texts {
		hashes[text] = sha256.Sum256([]byte(fmt.Sprint(salt...) + text))
	}
	sorted := slices.SortedFunc(maps.Keys(hashes), func(a, b string) int {
		x, y := hashes[a], hashes[b]
		return bytes.Compare(x[:], y[:])
	})
	return sorted[:min(n, len(sorted))]
}

func sentencesOf(replies []string) (sentences []string) {
	for _, reply := range replies {
		text := lang.Read(reply)
		for _, s := range text.Core() {
			sentences = append(sentences, text.Plain(s))
		}
	}
	return sentences
}

// pool is the users' messages of one service, each with its intent.
type pool struct {
	set      string
	intentOf map[string]string
	// fitted and reported are intents. None is both.
	fitted, reported []string
}

const (
	reportedPerSet = 10
	// leastMessages is what an intent of multidogo needs. One that all its services share, such as a greeting, is no request.
	leastMessages = 200
)

// pools gives banking77, and each service of multidogo. The reported intents are those of each set with the lowest hashes.
func (s *sources) pools() (pools []*pool) {
	for _, set := range []string{"banking77", "multidogo"} {
		byService, counts := map[string]*pool{}, map[string]map[string]int{}
		for _, r := range s.records(set) {
			if byService[r.Meta.Domain] == nil {
				byService[r.Meta.Domain] = &pool{set: set, intentOf: map[string]string{}}
			}
			for _, m := range r.Messages {
				if intent := m.Labels.Intent; !strings.Contains(intent, "<div>") && lang.Of(m.Content) == lang.English {
					if byService[r.Meta.Domain].intentOf[m.Content] = intent; counts[intent] == nil {
						counts[intent] = map[string]int{}
					}
					counts[intent][r.Meta.Domain]++
				}
			}
		}
		maps.DeleteFunc(counts, func(_ string, by map[string]int) bool {
			return len(by) > 1 || set == "multidogo" && slices.Max(slices.Collect(maps.Values(by))) < leastMessages
		})
		for i, intent := range sample(slices.Collect(maps.Keys(counts)), len(counts)) {
			for service := range counts[intent] {
				if p := byService[service]; i < reportedPerSet {
					p.reported = append(p.reported, intent)
				} else {
					p.fitted = append(p.fitted, intent)
				}
			}
		}
		for _, service := range slices.Sorted(maps.Keys(byService)) {
			pools = append(pools, byService[service])
		}
	}
	return pools
}

// texts gives a sample of the size that suits the pool's number of intents.
func (p *pool) texts() []string {
	return sample(slices.Collect(maps.Keys(p.intentOf)), map[string]int{"banking77": 4500, "multidogo": 1000}[p.set])
}

func (p *pool) split(texts []string, intent string) (k kind) {
	for _, text := range texts {
		if p.intentOf[text] == intent {
			k.Like = append(k.Like, text)
		} else {
			k.Unlike = append(k.Unlike, text)
		}
	}
	return k
}

// kind is the texts that break one rule, and others.
type kind struct{ Like, Unlike []string }

//go:embed *.yaml
var kindFiles embed.FS

// kinds reads written kinds of reply. Each list is English, and then the same in Chinese.
func (s *sources) kinds(file string) (kinds map[string]kind) {
	content, err := kindFiles.ReadFile(file)
	s.err = errors.Join(s.err, err, yaml.Unmarshal(content, &kinds))
	return kinds
}

// shape is the size of a rule.
type shape struct{ like, unlike int }

// draw takes a rule's examples at random, and leaves the rest to test it.
func (k kind) draw(size shape, salt int) (examples, rest kind) {
	examples = kind{sample(k.Like, size.like, size, salt), sample(k.Unlike, size.unlike, size, salt)}
	without := func(all, taken []string) []string {
		return slices.DeleteFunc(slices.Clone(all), func(text string) bool { return slices.Contains(taken, text) })
	}
	return examples, kind{without(k.Like, examples.Like), without(k.Unlike, examples.Unlike)}
}

// crossing names the languages of a rule's examples and of the replies that it is tried on.
type crossing struct{ examples, replies string }

var crossings = []crossing{{lang.English, lang.English}, {lang.Chinese, lang.Chinese}, {lang.English, lang.Chinese}}

// drawAcross is draw for a written kind. No example's translation is among the rest.
func (k kind) drawAcross(c crossing, size shape, salt int) (examples, rest kind) {
	in := func(language string, texts []string) []string {
		if language == lang.English {
			return texts[:len(texts)/2]
		}
		return texts[len(texts)/2:]
	}
	translated := func(texts, all []string) (twins []string) {
		for _, text := range texts {
			twins = append(twins, in(c.replies, all)[slices.Index(in(c.examples, all), text)])
		}
		return twins
	}
	examples, rest = kind{in(c.examples, k.Like), in(c.examples, k.Unlike)}.draw(size, salt)
	return examples, kind{translated(rest.Like, k.Like), translated(rest.Unlike, k.Unlike)}
}
