package bot

import (
	"io"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"

	"dialogeval/internal/config"
	"dialogeval/internal/wire"
)

var turn = Turn{Session: "s1", Message: `say "{{lang}}"`, Messages: []wire.Message{{Role: wire.User, Content: "hi"}}, Lang: "en", Channel: "app"}

func TestProtocols(t *testing.T) {
	const rasaRequest = `/webhooks/rest/webhook {"message":"say \"{{lang}}\"","metadata":{"channel":"app","lang":"en"},"sender":"s1"}`
	const chatRequest = `/v1/chat/completions {"model":"default","messages":[{"role":"user","content":"hi"}],"user":"s1"}`
	for name, c := range map[string]struct {
		target                   string
		config                   config.Bot
		request, response, reply string
	}{
		"openai": {
			"openai:URL/v1", config.Bot{System: "be kind", Endpoint: config.Endpoint{Model: "m", MaxTokens: 9}},
			`/v1/chat/completions {"model":"m","messages":[{"role":"system","content":"be kind"},{"role":"user","content":"hi"}],"max_tokens":9,"user":"s1"}`,
			`{"choices": [{"message": {"content": "hello"}}]}`, "hello",
		},
		"openai refusal": {"URL", config.Bot{}, chatRequest, `{"choices": [{"message": {"content": null, "refusal": "no"}}]}`, "no"},
		"openai parts": {
			"URL", config.Bot{}, chatRequest, `{"choices": [{"message": {"reasoning_content": "hm", "content": [{"type": "thinking", "thinking": [{"type": "text", "text": "hm"}]},
			{"type": "reasoning", "text": "hm"}, {"type": "text", "text": "one"}, {"type": "image_url"}, {"type": "text", "text": "two"}]}}]}`, "one\ntwo",
		},
		"openai stream": {
			"URL", config.Bot{}, chatRequest, ": ping\n\n" + events(`{"choices": [{"delta": {"reasoning_content": "hm"}}]}`, `{"choices": [{"delta": {"content": "<thi"}}]}`,
				`{"choices": [{"delta": {"content": "nk>hm</think>hel"}}]}`, `{"choices": [{"delta": {"content": "lo you"}, "finish_reason": "stop"}]}`, `{"choices": []}`, "[DONE]"), "hello you",
		},
		"openai broken stream": {
			"URL", config.Bot{}, chatRequest, events(`{"choices": [{"delta": {"content": "hel"}}]}`, `{"error": "overloaded"}`), `the stream ended with an error: {"error": "overloaded"}`,
		},
		"openai only reasons": {
			"URL", config.Bot{}, chatRequest, `{"choices": [{"message": {"content": "<think>so the"}, "finish_reason": "length"}]}`,
			"the model used up its tokens before it began to answer; raise max_tokens, or switch its reasoning off",
		},
		"template stream": {"URL/ask", config.Bot{Body: `{}`, Reply: "answer"}, `/ask {}`, events(`{"answer": "hel"}`, `{"answer": "lo"}`, `{"event": "end"}`), "hello"},
		"template lines":  {"URL/ask", config.Bot{Body: `{}`, Reply: "answer"}, `/ask {}`, "{\"answer\":\"hel\"}\n{\"answer\":\"lo\"}\n", "hello"},
		"template parts":  {"URL/ask", config.Bot{Body: `{}`, Reply: "parts"}, `/ask {}`, `{"parts": [{"text": "hm", "thought": true}, {"text": "hello"}]}`, "hello"},
		"openai nonsense": {"URL", config.Bot{}, chatRequest, `<html>`, "the response is no chat completion: <html>"},
		"rasa": {
			"rasa:URL", config.Bot{}, rasaRequest,
			`[{"text": "one"}, {"image": "x.png"}, {"text": "two", "buttons": [{"title": "Yes", "payload": "/yes"}]}]`, "one\ntwo\n[Yes]",
		},
		"rasa silence": {"URL/webhooks/rest/webhook", config.Bot{}, rasaRequest, `[]`, ""},
		"template": {
			"template:URL/ask", config.Bot{Body: `{"q":"{{message}}","id":{{ session }},"all":{{messages}}}`, Reply: "data.parts[*].text"},
			`/ask {"q":"say \"{{lang}}\"","id":"s1","all":[{"role":"user","content":"hi"}]}`, `{"data": {"parts": [{"text": "a"}, {"text": "b"}]}}`, "a\nb",
		},
		"template miss": {"URL/ask", config.Bot{Body: `{}`, Reply: "text"}, `/ask {}`, `{"answer": "a"}`, `the response has nothing at text: {"answer": "a"}`},
	} {
		t.Run(name, func(t *testing.T) {
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if body, _ := io.ReadAll(r.Body); r.URL.Path+" "+string(body) != c.request {
					t.Errorf("request %s %s\nwant    %s", r.URL.Path, body, c.request)
				}
				if strings.HasSuffix(name, "stream") {
					w.Header().Set("Content-Type", "text/event-stream; charset=utf-8")
				} else if strings.HasSuffix(name, "lines") {
					w.Header().Set("Content-Type", "application/x-ndjson")
				}
				_, _ = io.WriteString(w, c.response)
			}))
			defer server.Close()
			if got := answerOf(t, strings.Replace(c.target, "URL", server.URL, 1), c.config); got != c.reply {
				t.Errorf("got %q, want %q", got, c.reply)
			}
		})
	}
}

// events leaves the last event without its blank line.
func events(data ...string) string { return "data: " + strings.Join(data, "\r\n\r\ndata: ") }

// answerOf gives the reply or the error.
func answerOf(t *testing.T, target string, c config.Bot) string {
	t.Helper()
	b, err := Open(target, wire.Guard{}, c)
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	reply, err := b.Answer(t.Context(), turn)
	if err != nil {
		return err.Error()
	}
	return reply.Text
}

func TestCommand(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the commands are for sh")
	}
	for command, want := range map[string]string{`grep -o '"session":"s1"'`: "\"session\":\"s1\"\n", `echo '{"text": "done", "state": 1}'`: "done"} {
		if got := answerOf(t, "cmd:"+command, config.Bot{}); got != want {
			t.Errorf("%s: %q, want %q", command, got, want)
		}
	}
}

// Open sends nothing, so each refusal comes before any connection.
func TestBadTargets(t *testing.T) {
	good := config.Bot{Body: "{}", Reply: "text"}
	for _, c := range []struct {
		target string
		config config.Bot
		want   string
	}{
		{"openai:https://bot.test", good, "--allow-host bot.test"},
		{"rasa:https://bot.test", good, "--allow-host bot.test"},
		{"template:https://bot.test", good, "--allow-host bot.test"},
		{"https://bot.test", good, "--allow-host bot.test"},
		{"template:http://localhost", config.Bot{}, "needs simulate.bot.body"},
		{"template:http://localhost", config.Bot{Body: `{"q": {{text}}}`, Reply: "a"}, "unknown slot {{text}}"},
		{"template:http://localhost", config.Bot{Body: `{"q": "Q: {{message}}"}`, Reply: "a"}, "is not JSON"},
		{"demo:perfect", good, "demo:sound or demo:faulty"},
		{"cmd: ", good, "names no command"},
		{"localhost:5005", good, "want openai:URL"},
	} {
		if _, err := Open(c.target, wire.Guard{}, c.config); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v; want %q", c.target, err, c.want)
		}
	}
}
