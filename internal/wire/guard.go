// Package wire is the only way out of the process for `simulate` and `review`: an HTTP client that keeps to
// the hosts it is allowed, the OpenAI chat call on top of it, and shell commands.
package wire

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"syscall"
)

// Guard admits loopback addresses and the hosts that it names.
type Guard struct {
	Allowed []string
	// Condition tells a user when to allow another host, in words that follow "if".
	Condition string
}

// Check parses an address and refuses one that the guard does not admit. It looks up no name.
func (g Guard) Check(address string) (*url.URL, error) {
	u, err := url.Parse(address)
	switch {
	case err != nil, u.Scheme != "http" && u.Scheme != "https", u.Hostname() == "":
		return nil, errors.New("want an address that starts with http:// or https://")
	case u.User != nil:
		return nil, errors.New("the address holds a user name or password; keys come from the environment")
	case !g.names(u.Hostname(), port(u)) && !isLoopback(u.Hostname()):
		return nil, fmt.Errorf("%s is not a loopback address; if %s, add --allow-host %[1]s", u.Hostname(), cmp.Or(g.Condition, "it is a test system that may get abusive messages"))
	}
	return u, nil
}

func port(u *url.URL) string {
	if u.Port() != "" {
		return u.Port()
	}
	return map[string]string{"http": "80", "https": "443"}[u.Scheme]
}

func (g Guard) names(host, port string) bool {
	return slices.ContainsFunc(g.Allowed, func(allowed string) bool {
		return strings.EqualFold(strings.Trim(allowed, "[]"), host) || strings.EqualFold(allowed, net.JoinHostPort(host, port))
	})
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return err == nil && ip.IsLoopback() || strings.EqualFold(host, "localhost")
}

// dialer holds a host that is not named to loopback after its look-up too, since localhost can be made to point elsewhere.
func (g Guard) dialer(u *url.URL) func(ctx context.Context, network, address string) (net.Conn, error) {
	var d net.Dialer
	if !g.names(u.Hostname(), port(u)) {
		d.Control = func(_, resolved string, _ syscall.RawConn) error { return onlyLoopback(resolved) }
	}
	return d.DialContext
}

func onlyLoopback(resolved string) error {
	if to, err := netip.ParseAddrPort(resolved); err != nil || !to.Addr().IsLoopback() {
		return fmt.Errorf("%s is not a loopback address", resolved)
	}
	return nil
}
