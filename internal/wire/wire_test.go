package wire

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"dialogeval/internal/config"
)

// Check only parses, so this test opens no connection and looks up no name.
func TestGuard(t *testing.T) {
	guard := Guard{Allowed: []string{"Bot.test", "other.test:8443"}}
	for address, refusal := range map[string]string{
		"http://127.0.0.1:8080/v1":    "",
		"http://LOCALHOST":            "",
		"http://[::1]:5005":           "",
		"https://bot.test:9000":       "",
		"https://other.test:8443":     "",
		"https://other.test":          "--allow-host other.test",
		"http://sub.bot.test":         "--allow-host sub.bot.test",
		"http://localhost.other.test": "not a loopback",
		"http://127.0.0.1.other.test": "not a loopback",
		"http://192.0.2.1":            "not a loopback",
		"http://0.0.0.0":              "not a loopback",
		"http://me:secret@localhost":  "keys come from the environment",
		"localhost:8080":              "starts with http",
		"file:///bot":                 "starts with http",
	} {
		if _, err := guard.Check(address); (err == nil) != (refusal == "") || err != nil && !strings.Contains(err.Error(), refusal) {
			t.Errorf("%s: %v; want %q", address, err, refusal)
		}
	}
	if onlyLoopback("192.0.2.1:80") == nil || onlyLoopback("127.0.0.1:80") != nil {
		t.Error("a resolved address is not held to loopback")
	}
}

func serve(t *testing.T, endpoint config.Endpoint, handler http.HandlerFunc) *Client {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	client, err := NewClient(Guard{}, server.URL+"?token=in-query", endpoint)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func TestRedirectIsNotFollowed(t *testing.T) {
	client := serve(t, config.Endpoint{}, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/moved" {
			t.Error("the redirect was followed")
			return
		}
		http.Redirect(w, r, "/moved", http.StatusTemporaryRedirect)
	})
	if _, err := client.Post(t.Context(), nil); err == nil || !strings.Contains(err.Error(), "redirects are not followed") {
		t.Errorf("got %v", err)
	}
}

func TestKeysAreSentAndNeverShown(t *testing.T) {
	t.Setenv("TEST_KEY", "first-secret")
	t.Setenv("TEST_TENANT", "second-secret")
	endpoint := config.Endpoint{KeyEnv: "TEST_KEY", Headers: map[string]string{"X-Tenant": "id ${TEST_TENANT}"}}
	client := serve(t, endpoint, func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, r.Header.Get("Authorization")+" / "+r.Header.Get("X-Tenant"), http.StatusUnauthorized)
	})
	if _, err := client.Post(t.Context(), nil); err == nil || err.Error() != "HTTP 401: Bearer [key] / id [key]" {
		t.Errorf("got %v", err)
	}

	dropped := serve(t, endpoint, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	if _, err := dropped.Post(t.Context(), nil); err == nil || errors.As(err, new(*url.Error)) || strings.Contains(err.Error(), "in-query") {
		t.Errorf("got %v", err)
	}

	t.Setenv("TEST_TENANT", "")
	if _, err := NewClient(Guard{}, "http://localhost", endpoint); err == nil || !strings.Contains(err.Error(), "TEST_TENANT") {
		t.Errorf("with a variable unset: %v", err)
	}
}

func TestChatAddress(t *testing.T) {
	for path, want := range map[string]string{
		"": "/v1/chat/completions", "/v1/": "/v1/chat/completions",
		"/v1/chat/completions": "/v1/chat/completions", "/openai/deployments/x?api-version=1": "/openai/deployments/x/chat/completions?api-version=1",
	} {
		chat, err := NewChat(Guard{}, "http://localhost"+path, config.Endpoint{})
		if err != nil || chat.url.RequestURI() != want {
			t.Errorf("%q gave %v, %v; want %s", path, chat.url, err, want)
		}
	}
}

func TestAStreamedToolCallIsJoined(t *testing.T) {
	chat := Chat{Client: serve(t, config.Endpoint{}, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		for _, piece := range []string{`"id": "c", "type": "function", "function": {"name": "refund"}`, `"function": {"arguments": "[1,"}`, `"function": {"arguments": "2]"}`} {
			_, _ = io.WriteString(w, `data: {"choices": [{"delta": {"tool_calls": [{"index": 0, `+piece+"}]}}]}\n\n")
		}
		_, _ = io.WriteString(w, "data: [DONE]\n\n")
		_ = http.NewResponseController(w).Flush()
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done() // the reply ends before the connection does
	})}
	reply, err := chat.Complete(t.Context(), ChatRequest{})
	if want := `[{"index":0,"id":"c","type":"function","function":{"name":"refund","arguments":"[1,2]"}}]`; err != nil || string(reply.ToolCalls) != want {
		t.Errorf("got %s, %v", reply.ToolCalls, err)
	}
}

func TestLookup(t *testing.T) {
	document := []byte(`[{"text": "a"}, {"custom": {"id": 12345678901234567890, "done": true, "none": null}}, {"text": "b"}]`)
	for path, want := range map[string][]string{
		"*.text": {"a", "b"}, "$[1].custom.id": {"12345678901234567890"}, "1.custom.done": {"true"}, "*.custom.none": nil, "7.text": nil, "0.text.more": nil,
	} {
		if got := Lookup(document, path); !slices.Equal(got, want) {
			t.Errorf("%s: %q, want %q", path, got, want)
		}
	}
}

func TestRun(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the commands are for sh")
	}
	if output, err := Run(t.Context(), "cat", map[string]int{"n": 1}); err != nil || string(output) != "{\"n\":1}\n" {
		t.Errorf("got %q, %v", output, err)
	}
	if _, err := Run(t.Context(), "echo broken >&2; exit 4", nil); err == nil || err.Error() != "exit status 4: broken" {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := Run(ctx, "sleep 600 | cat", nil); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}
