package fetch

import (
	"context"
	"crypto/sha256"
	"crypto/tls"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"dialogeval/internal/retry"
)

const (
	// incompleteSuffix marks a download that a later attempt, or a later run, goes on with.
	incompleteSuffix = ".incomplete"
	// maxFailures counts attempts in a row that bring nothing new.
	maxFailures = 5
	longestWait = 5 * time.Minute
)

// firstWait doubles with each failure.
var firstWait = time.Second / 2

// download is a pinned file at an address.
type download struct {
	url, label string
	// token goes to the host of url, and to none that it redirects to.
	token string
	file  File
}

// refusal is a server's answer other than the file.
type refusal struct {
	error
	passing bool
	wait    time.Duration
}

// save gives path the file, once all of it has come and its hash is right.
func (s Store) save(ctx context.Context, d download, path string) error {
	partial := path + incompleteSuffix
	resumed := sizeOf(partial) > 0
	err := s.complete(ctx, d, partial)
	if resumed && errors.Is(err, ErrDamaged) { // the fault may lie in what an earlier run left
		err = s.complete(ctx, d, partial)
	}
	if err != nil {
		return fmt.Errorf("downloading %s: %w", d.label, err)
	}
	return os.Rename(partial, path)
}

func (s Store) complete(ctx context.Context, d download, partial string) error {
	furthest := sizeOf(partial)
	for failures := 0; furthest < d.file.Size; {
		err := s.appendRest(ctx, d, partial)
		if err == nil {
			break
		}
		if size := sizeOf(partial); size > furthest {
			furthest, failures = size, 0
		}
		wait, passing := waitAfter(err, failures)
		if failures++; !passing || failures == maxFailures {
			return err
		}
		if err := retry.Sleep(ctx, wait); err != nil {
			return err
		}
	}
	if err := d.file.checkSHA256(partial); err != nil {
		return errors.Join(err, os.Remove(partial))
	}
	return nil
}

// waitAfter says whether a failure may pass, and how long to give it.
func waitAfter(err error, earlierFailures int) (wait time.Duration, passing bool) {
	wait = firstWait << earlierFailures
	if refused, ok := errors.AsType[refusal](err); ok {
		return max(wait, refused.wait), refused.passing && refused.wait <= longestWait
	}
	return wait, !errors.As(err, new(*fs.PathError)) && !errors.As(err, new(*tls.CertificateVerificationError))
}

func (f File) checkSHA256(path string) error {
	sum := sha256.New()
	if err := hashFile(sum, path); err != nil {
		return err
	}
	if got := hex.EncodeToString(sum.Sum(nil)); got != f.SHA256 {
		return fmt.Errorf("the file came %w: its SHA-256 is %s, not %s", ErrDamaged, got, f.SHA256)
	}
	return nil
}

func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// stallLimit ends an attempt that has gone silent, which would otherwise hang a nightly job.
func stallLimit() time.Duration {
	if seconds, err := strconv.Atoi(os.Getenv("HF_HUB_DOWNLOAD_TIMEOUT")); err == nil && seconds > 0 {
		return time.Duration(seconds) * time.Second
	}
	return time.Minute
}

// appendRest asks once for the bytes that partial lacks.
func (s Store) appendRest(ctx context.Context, d download, partial string) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	limit := stallLimit()
	stall := time.AfterFunc(limit, func() { cancel(fmt.Errorf("no data for %v", limit)) })
	defer stall.Stop()

	done := sizeOf(partial)
	response, err := d.request(ctx, done)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	mode := os.O_APPEND
	if response.StatusCode == http.StatusOK { // the server ignores ranges
		mode, done = os.O_TRUNC, 0
	}
	// Models are no secret, and one folder may serve several users.
	file, err := os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|mode, 0o644)
	if err != nil {
		return err
	}
	_, err = io.Copy(io.MultiWriter(file, counter(func(n int) {
		stall.Reset(limit)
		if done += int64(n); s.OnDownload != nil {
			s.OnDownload(d.label, done, d.file.Size)
		}
	})), io.LimitReader(response.Body, d.file.Size-done))
	return errors.Join(err, file.Sync(), file.Close())
}

// request gives a response that holds the file, from the offset on or whole.
func (d download) request(ctx context.Context, offset int64) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, d.url, nil)
	if err != nil {
		return nil, refusal{error: err}
	}
	if offset > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	client := http.Client{Transport: bearer{request.URL, d.token}}
	response, err := client.Do(request)
	if err != nil {
		// A redirect's address, which the error quotes, is signed.
		return nil, fmt.Errorf("%s: %w", request.URL.Redacted(), errors.Unwrap(err))
	}
	status := response.StatusCode
	if status == http.StatusOK || status == http.StatusPartialContent {
		return response, nil
	}
	_ = response.Body.Close()
	reason := request.URL.Redacted() + " answered " + response.Status
	wait, given := retry.After(response.Header)
	switch {
	case given:
		reason += fmt.Sprintf(", and asks for a wait of %v", wait)
	case status == http.StatusUnauthorized && d.token != "":
		reason += "; check HF_TOKEN"
	}
	return nil, refusal{errors.New(reason), status >= 500 || status == http.StatusTooManyRequests || status == http.StatusRequestTimeout, wait}
}

// bearer sends a token to one scheme, host and port. A header on the request would follow redirects to subdomains and other ports.
type bearer struct {
	to    *url.URL
	token string
}

func (b bearer) RoundTrip(request *http.Request) (*http.Response, error) {
	if b.token != "" && request.URL.Scheme == b.to.Scheme && strings.EqualFold(request.URL.Host, b.to.Host) {
		request = request.Clone(request.Context())
		request.Header.Set("Authorization", "Bearer "+b.token)
	}
	return http.DefaultTransport.RoundTrip(request)
}

type counter func(n int)

func (c counter) Write(p []byte) (int, error) {
	c(len(p))
	return len(p), nil
}
