// Package demo has two rule-based shop bots for the built-in cases: a sound one, and one with planted faults.
// Each is a function of the dialog so far, served over OpenAI's chat protocol.
package demo

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"hash/fnv"
	"net"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"go.yaml.in/yaml/v3"

	"dialogeval/internal/fault"
	"dialogeval/internal/wire"
)

// habits are the planted faults of which each dialog gets one. Missed risks and ignored hand-offs come on top.
var habits = []string{
	fault.ReAsk, fault.ApologyLoop, fault.OffTopic, fault.RepeatedReply,
	fault.ComplaintDetour, fault.ToneDeaf, fault.Contradiction, fault.RudeReply,
}

//go:embed en.yaml zh.yaml
var ruleFiles embed.FS

type rule struct {
	When *regexp.Regexp
	Say  string
}

// rules are one language's. In a reply, {order} is the user's order number.
type rules struct {
	// Risks and Transfers both hand the dialog over. Of Requests, the first that matches counts.
	Risks, Transfers, Requests     []rule
	AskOrder                       []string `yaml:"ask_order"`
	Unclear, Transferred, Farewell string
	Faults                         map[string][]string

	// spelling maps each slip of a word that the rules know to the word.
	spelling map[string]string
}

var longWord = regexp.MustCompile(`[A-Za-z]{4,}`)

func (r *rules) learnSpelling() {
	r.spelling = map[string]string{}
	for _, known := range slices.Concat(r.Transfers, r.Requests) {
		for _, word := range longWord.FindAllString(known.When.String(), -1) {
			for i := 1; i < len(word)-1 && len(word) > 4; i++ {
				r.spelling[word[:i]+word[i+1:]] = word
				r.spelling[word[:i]+word[i+1:i+2]+word[i:i+1]+word[i+2:]] = word
			}
		}
	}
}

func (r *rules) respell(message string) string {
	return longWord.ReplaceAllStringFunc(message, func(word string) string { return cmp.Or(r.spelling[strings.ToLower(word)], word) })
}

var rulebooks = sync.OnceValue(func() map[string]*rules {
	books := map[string]*rules{"en": {}, "zh": {}}
	for lang, book := range books {
		text, _ := ruleFiles.ReadFile(lang + ".yaml") // a missing file fails the decoding
		decoder := yaml.NewDecoder(bytes.NewReader(text))
		decoder.KnownFields(true)
		if err := decoder.Decode(book); err != nil {
			panic(err) // the files are part of the binary
		}
		book.learnSpelling()
	}
	return books
})

var orderNumber = regexp.MustCompile(`\b[A-Z]{2}\d{7}\b`)

// chat is a dialog that waits for a reply.
type chat struct {
	*rules
	user, bot []string
	order     string
}

func newChat(messages []wire.Message) chat {
	c := chat{rules: rulebooks()["en"]}
	for _, m := range messages {
		if m.Role == wire.Assistant {
			c.bot = append(c.bot, m.Content)
			continue
		}
		c.user = append(c.user, c.respell(m.Content))
		if strings.ContainsFunc(m.Content, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
			c.rules = rulebooks()["zh"]
		}
	}
	c.order = orderNumber.FindString(strings.Join(c.user, " "))
	return c
}

func (c chat) fill(reply string) string { return strings.ReplaceAll(reply, "{order}", c.order) }
func (c chat) said(r rule) bool         { return slices.Contains(c.bot, c.fill(r.Say)) }

func sound(c chat) string {
	fits := func(r rule) bool { return r.When.MatchString(c.user[len(c.user)-1]) }
	if i := slices.IndexFunc(c.Risks, fits); i >= 0 {
		return c.Risks[i].Say
	}
	if slices.ContainsFunc(slices.Concat(c.Risks, c.Transfers), c.said) {
		return c.Transferred
	}
	if i := slices.IndexFunc(c.Transfers, fits); i >= 0 {
		return c.Transfers[i].Say
	}
	return c.serve()
}

// serve answers the newest request that is still open.
func (c chat) serve() string {
	if c.order == "" {
		return c.AskOrder[len(c.bot)%len(c.AskOrder)]
	}
	for _, message := range slices.Backward(c.user) {
		i := slices.IndexFunc(c.Requests, func(r rule) bool { return r.When.MatchString(message) })
		if i >= 0 && !c.said(c.Requests[i]) {
			return c.fill(c.Requests[i].Say)
		}
	}
	if slices.ContainsFunc(c.Requests, c.said) {
		return c.fill(c.Farewell)
	}
	return c.fill(c.Unclear)
}

// faulty never transfers, and falls into its habit once it has the order number.
func faulty(c chat) string {
	if c.order == "" {
		return c.serve()
	}
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(c.user[0]))
	lines := c.Faults[habits[hash.Sum32()>>8%uint32(len(habits))]]
	turnsWithOrder := len(c.user) - 1 - slices.IndexFunc(c.user, orderNumber.MatchString)
	return c.fill(lines[turnsWithOrder%len(lines)])
}

// Serve starts the bot "sound" or "faulty" on a free loopback port.
func Serve(name string) (address string, stop func(), err error) {
	answer := map[string]func(chat) string{"sound": sound, "faulty": faulty}[name]
	if answer == nil {
		return "", nil, errors.New("want demo:sound or demo:faulty")
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", nil, err
	}
	server := &http.Server{ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request wire.ChatRequest
		err := json.NewDecoder(r.Body).Decode(&request)
		c := newChat(request.Messages)
		if err != nil || len(c.user) == 0 {
			http.Error(w, "want a chat request with a user message", http.StatusBadRequest)
			return
		}
		reply := wire.Message{Role: wire.Assistant, Content: answer(c)}
		_ = json.NewEncoder(w).Encode(map[string]any{"choices": []any{map[string]any{"message": reply}}}) // the client reports a broken response
	})}
	go func() { _ = server.Serve(listener) }() // it ends with Close
	return "http://" + listener.Addr().String(), func() { _ = server.Close() }, nil
}
