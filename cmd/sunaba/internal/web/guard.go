package web

import (
	"crypto/rand"
	"crypto/subtle"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"strings"
)

// guard lets in only the user's own pages. A token is the first part of the path, so each address of a page carries
// it, and no cookie goes to the other programs on this machine.
type guard struct {
	port                  int
	gmToken, playersToken string
}

func newGuard(port int) guard { return guard{port, rand.Text(), rand.Text()} }

func (g guard) address(token string) string {
	return fmt.Sprintf("http://127.0.0.1:%d/%s/", g.port, token)
}

// policy lets a page use only our own files, and never make markup of a string.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

func (g guard) protect(gm, players http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range map[string]string{
			"Content-Security-Policy": policy, "X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin",
			"Cross-Origin-Resource-Policy": "same-origin", "Cross-Origin-Opener-Policy": "same-origin", "Cache-Control": "no-store",
		} {
			w.Header().Set(name, value)
		}
		token, _, hasSlash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		var pages http.Handler
		if isToken(token, g.gmToken) {
			pages = gm
		} else if isToken(token, g.playersToken) {
			pages = players
		}
		switch {
		case pages == nil || !g.isOurs(r):
			http.Error(w, "Open the whole address that sunaba web printed. It is new each time that sunaba starts.\n"+
				"sunaba web が表示したアドレスを、最後までそのまま開いてください。アドレスは起動のたびに変わります。", http.StatusForbidden)
		case !hasSlash:
			http.Redirect(w, r, "/"+token+"/", http.StatusSeeOther)
		default:
			http.StripPrefix("/"+token, pages).ServeHTTP(w, r)
		}
	})
}

func isToken(given, token string) bool {
	return subtle.ConstantTimeCompare([]byte(given), []byte(token)) == 1
}

// isOurs refuses another site, also one whose name has been made to lead to this machine.
func (g guard) isOurs(r *http.Request) bool {
	host, port, err := net.SplitHostPort(r.Host)
	if err != nil {
		host, port = r.Host, "80"
	}
	isLoopback := (host == "127.0.0.1" || host == "localhost") && port == strconv.Itoa(g.port)
	origin := r.Header.Get("Origin")
	return isLoopback && (origin == "" || origin == "http://"+r.Host)
}
