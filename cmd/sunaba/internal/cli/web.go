package cli

import (
	"context"
	"errors"
	"math"
	"os"
	"os/signal"
	"syscall"

	"github.com/cli/browser"
	"github.com/spf13/cobra"

	"sunaba/cmd/sunaba/internal/command"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/cmd/sunaba/internal/web"
	"sunaba/core/problem"
)

// webRun is one run of the web command.
type webRun struct {
	*app
	config command.Config
	port   int
	noOpen bool
}

func (a *app) webCommand() *cobra.Command {
	w := &webRun{app: a}
	c := &cobra.Command{
		Use:     a.phrase("web [ENCOUNTER or SAVE]", "web [戦闘かセーブ]"),
		Short:   a.phrase("Open the table, the rules and the odds in a browser", "卓、ルール、確率の画面をブラウザで開く"),
		Example: a.examples("web", "web ENCOUNTER --port 8080 --no-open"),
		Args:    needs(0, 1),
		RunE:    func(_ *cobra.Command, args []string) error { return w.serve(args) },
	}
	a.addEvening(c, &w.config)
	c.Flags().IntVar(&w.port, "port", 0, a.phrase("listen on this `PORT` (default: any that is free)", "使う`ポート`の番号（省略時：空いているもの）"))
	c.Flags().BoolVar(&w.noOpen, "no-open", false, a.phrase("only print the address, and open no browser", "ブラウザを開かず、アドレスだけを表示する"))
	return c
}

func (w *webRun) serve(args []string) error {
	if w.port < 0 || w.port > math.MaxUint16 {
		return problem.Say("--port %d: give a number from 1 to 65535", "--port %d：1 から 65535 の数にしてください", w.port)
	}
	config, err := w.eveningConfig(w.config, args)
	if err != nil {
		return err
	}
	// The first signal closes the evening in good order, and a second ends the program.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop)
	server, err := web.Open(ctx, config, w.port)
	if err != nil {
		return err
	}
	warn := func(text string) { w.warnf("%s\n", term.Printable(text)) }
	warn(w.phrase("sunaba is at this address. Keep this window open while you play, and press Ctrl-C to end.",
		"sunaba は次のアドレスで開けます。遊ぶ間はこのウィンドウを開いたままにして、終わるときは Ctrl-C を押してください。"))
	// The page works even if its address cannot be printed.
	_ = w.print(server.Address() + "\n")
	if !w.noOpen {
		go w.openBrowser(server.Address(), warn)
	}
	if err = server.Serve(ctx, warn); errors.Is(err, command.ErrUnsaved) {
		return reported(exitFailure)
	}
	return err
}

// openBrowser may wait for as long as the browser runs.
func (w *webRun) openBrowser(address string, warn func(text string)) {
	// Standard output is for the address alone.
	browser.Stdout, browser.Stderr = nil, nil
	if browser.OpenURL(address) != nil {
		warn(w.phrase("No browser could be opened. Copy the address into one.", "ブラウザを開けませんでした。アドレスをブラウザに貼り付けてください。"))
	}
}
