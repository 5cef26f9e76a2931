package wire

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"

	"dialogeval/internal/config"
	"dialogeval/internal/retry"
)

const (
	maxErrorBytes = 64 << 10
	maxIdleConns  = 256
	excerptRunes  = 200
)

// Client posts JSON to one address. It follows no redirect and uses no proxy.
type Client struct {
	url     *url.URL
	header  http.Header
	secrets []string
	http    http.Client
}

// NewClient refuses an address that the guard does not admit.
func NewClient(guard Guard, address string, endpoint config.Endpoint) (*Client, error) {
	u, err := guard.Check(address)
	if err != nil {
		return nil, err
	}
	c := &Client{url: u, header: http.Header{"Content-Type": {"application/json"}}, http: http.Client{
		Transport:     &http.Transport{DialContext: guard.dialer(u), MaxIdleConnsPerHost: maxIdleConns},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	if key := strings.TrimSpace(os.Getenv(endpoint.KeyEnv)); key != "" {
		c.header.Set("Authorization", "Bearer "+key)
		c.secrets = append(c.secrets, key)
	}
	for name, value := range endpoint.Headers {
		c.header.Set(name, os.Expand(value, func(variable string) string {
			secret := os.Getenv(variable)
			if secret == "" {
				err = fmt.Errorf("the header %s needs the environment variable %s, which is not set", name, variable)
			}
			c.secrets = append(c.secrets, secret)
			return secret
		}))
	}
	return c, err
}

// EndPathWith adds a protocol's path to a base address, unless the address has it already.
func (c *Client) EndPathWith(path string) {
	c.url.Path = strings.TrimSuffix(strings.TrimRight(c.url.Path, "/"), path) + path
}

// Path is the path of the address, without a closing slash.
func (c *Client) Path() string { return strings.TrimRight(c.url.Path, "/") }

// Close drops the idle connections.
func (c *Client) Close() { c.http.CloseIdleConnections() }

// Post gives a 2xx response. Its errors hold neither a key nor the address's query.
func (c *Client) Post(ctx context.Context, body []byte) (Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.url.String(), bytes.NewReader(body))
	if err != nil {
		return Response{}, err
	}
	request.Header = c.header.Clone()
	response, err := c.http.Do(request)
	if err != nil {
		return Response{}, errors.Unwrap(err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode/100 != 2 {
		return Response{}, c.failure(response)
	}
	answer, err := c.readResponse(response)
	if errors.As(err, new(*http.MaxBytesError)) {
		err = fmt.Errorf("the response is over %d MiB", maxResponseBytes>>20)
	}
	return answer, err
}

// StatusError is a server's refusal of a request.
type StatusError struct {
	Status  int
	excerpt string
}

func (e StatusError) Error() string { return fmt.Sprintf("HTTP %d: %s", e.Status, e.excerpt) }

func (c *Client) failure(response *http.Response) error {
	status := response.StatusCode
	if status/100 == 3 {
		return fmt.Errorf("HTTP %d: redirects are not followed; give the final address", status)
	}
	body, _ := io.ReadAll(io.LimitReader(response.Body, maxErrorBytes)) // the status is the failure, and the body only adds to it
	err := StatusError{status, c.Excerpt(body)}
	if wait, given := retry.After(response.Header); given || status == http.StatusTooManyRequests {
		return busyError{err, wait, given}
	}
	return err
}

// Excerpt is the start of a response, for an error message. Servers quote a key that they refuse.
func (c *Client) Excerpt(response []byte) string {
	text := string(response)
	for _, secret := range c.secrets {
		text = strings.ReplaceAll(text, secret, "[key]")
	}
	return excerpt(text)
}

func excerpt(text string) string {
	return fmt.Sprintf("%.*s", excerptRunes, strings.Join(strings.Fields(text), " "))
}
