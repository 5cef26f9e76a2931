// Package view serves the report of a run, with every dialog, to a browser on the
// same machine, and saves the marks and ratings that are made there in the run.
package view

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"dialogeval/internal/report"
	"dialogeval/internal/run/store"
)

// Options say what to serve.
type Options struct {
	// Dirs are the run's folder, or those of its shards.
	Dirs []string
	// Open opens the run with its marks as they are now. It is called for each load of the page.
	Open func() ([]*store.Run, report.Options, error)
	// OnRead, if set, follows the first reading of the dialogs.
	OnRead func(dialogs int)
}

// Server answers only requests that have its token in the path and a loopback name as their Host.
type Server struct {
	options Options
	token   string
	// home is the folder in which marks and ratings are saved.
	home string

	mu      sync.RWMutex
	edition *edition
}

// New reads the run. The caller closes the server.
func New(ctx context.Context, options Options) (*Server, error) {
	runs, shape, err := options.Open()
	if err != nil {
		return nil, err
	}
	first, err := newEdition(ctx, runs, shape, options.OnRead)
	if err != nil {
		return nil, err
	}
	return &Server{options: options, token: rand.Text(), home: runs[0].Dir, edition: first}, nil
}

// URL is the page's address. Whoever has it can read and mark the run.
func (s *Server) URL(listening net.Addr) string {
	return "http://" + listening.String() + "/" + s.token + "/"
}

// Serve answers until ctx ends, and then lets the requests in progress finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{Handler: s.handler(), ReadHeaderTimeout: time.Minute, BaseContext: func(net.Listener) context.Context { return ctx }}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	// A browser opens connections ahead of need, and Shutdown would wait for those too.
	grace, stop := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer stop()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}

// Close frees the server's files, once any save in progress has ended.
func (s *Server) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.edition.index.close()
}

func (s *Server) handler() http.Handler {
	routes := http.NewServeMux()
	for pattern, handle := range map[string]func(http.ResponseWriter, *http.Request) error{
		"GET /{token}/{$}": s.page, "GET /{token}/dialogs": s.dialogs, "POST /{token}/marks": s.saveMarks,
		"GET /{token}/simcheck": s.simcheck, "POST /{token}/ratings": s.saveRatings,
	} {
		routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if err := handle(w, r); errors.As(err, new(badRequest)) {
				http.Error(w, err.Error(), http.StatusBadRequest)
			} else if err != nil {
				http.Error(w, err.Error(), http.StatusInternalServerError)
			}
		})
	}
	return http.NewCrossOriginProtection().Handler(s.guard(routes))
}

// loopbackNames are those that no other site's DNS can hand out. Any port will do, as at the end of a tunnel.
var loopbackNames = []string{"127.0.0.1", "localhost", "::1"}

func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range map[string]string{"Cache-Control": "no-store", "Referrer-Policy": "no-referrer", "X-Content-Type-Options": "nosniff", "X-Frame-Options": "DENY"} {
			w.Header().Set(name, value)
		}
		token, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		switch {
		case !slices.Contains(loopbackNames, strings.ToLower((&url.URL{Host: r.Host}).Hostname())):
			http.Error(w, "This server answers only as 127.0.0.1 or localhost.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) != 1:
			http.Error(w, "Open the whole address that `dialogeval view` printed. It is new at each start.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}
