package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"formwork/internal/catalog"
	"formwork/internal/server"
	"formwork/web"
)

const (
	requestTimeout = 60 * time.Second
	headerTimeout  = 10 * time.Second
	shutdownGrace  = 5 * time.Second
	// defaultRateLimit is three times what a key that is held down causes.
	defaultRateLimit = 100
	maxHeaderBytes   = 64 << 10
)

func (a *app) serveCommand() *cobra.Command {
	var address string
	var config server.Config
	var logging logOptions
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve the web application",
		Args:  cobra.NoArgs,
		PreRunE: func(*cobra.Command, []string) error {
			if _, _, err := net.SplitHostPort(address); err != nil {
				return fmt.Errorf("--addr must be HOST:PORT: %w", err)
			}
			return cmp.Or(config.Check(), logging.check())
		},
		RunE: a.readingAll(func(command *cobra.Command, _ []string) error {
			serverPace.adopt()
			listener, err := listen(command, address)
			if err != nil {
				return err
			}
			_, _ = fmt.Fprintf(command.OutOrStdout(), "Formwork is at http://%s%s\n", listener.Addr(), config.BasePath)
			config.Log = logging.open(command.ErrOrStderr())
			// On loopback the clients are the user alone, or all those behind one proxy.
			if isPublic := !listener.Addr().(*net.TCPAddr).IP.IsLoopback(); !command.Flags().Changed("rate-limit") && (isPublic || config.TrustProxy) {
				config.RateLimit = defaultRateLimit
			}
			return serve(command.Context(), listener, server.New(a.types, web.Static, config))
		}),
	}
	command.Flags().StringVar(&address, "addr", "127.0.0.1:8080", "the `HOST:PORT` to listen on")
	command.Flags().StringVar(&config.BasePath, "base-path", "", "serve under this `PATH`, such as /tools/formwork")
	command.Flags().StringSliceVar(&config.EmbedOrigins, "embed-origins", nil, "let only these `ORIGINS` frame the playground, such as self or https://*.example.com")
	command.Flags().IntVar(&config.RateLimit, "rate-limit", 0, "the `REQUESTS` a second from one client, or 0 for no limit (default 100, but none on loopback without --trust-proxy)")
	command.Flags().BoolVar(&config.TrustProxy, "trust-proxy", false, "take clients' addresses from the X-Forwarded-For of a proxy on a private network")
	command.Flags().StringVar(&logging.format, "log-format", "text", "the logs' `FORMAT`: text or json")
	command.Flags().StringVar(&logging.levelName, "log-level", "info", "the least `LEVEL` to log: debug, info, warn or error")
	completeFlag(command, "log-format", "text", "json")
	completeFlag(command, "log-level", "debug", "info", "warn", "error")
	return command
}

// listen also says what this binary lacks for serving.
func listen(command *cobra.Command, address string) (net.Listener, error) {
	if _, err := fs.Stat(web.Static, server.ModuleFile); err != nil {
		command.PrintErrln("formwork: this binary has no browser module, so forms will not work. Build it with 'make build'.")
	}
	if !catalog.HasDescriptions() {
		command.PrintErrln("formwork: this binary has no descriptions of the built-in types. Install npm, and build it with 'make build'.")
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with --addr", err)
	}
	return listener, nil
}

type logOptions struct {
	format, levelName string
	level             slog.Level
}

func (o *logOptions) check() error {
	if o.format != "text" && o.format != "json" {
		return errors.New("--log-format must be text or json")
	}
	if o.level.UnmarshalText([]byte(o.levelName)) != nil {
		return errors.New("--log-level must be debug, info, warn or error")
	}
	return nil
}

func (o *logOptions) open(w io.Writer) *slog.Logger {
	options := &slog.HandlerOptions{Level: o.level}
	if o.format == "json" {
		return slog.New(slog.NewJSONHandler(w, options))
	}
	return slog.New(slog.NewTextHandler(w, options))
}

// serve runs until ctx ends or the process is told to stop, and then lets open requests finish.
func serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	ctx, release := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer release()
	httpServer := &http.Server{Handler: handler, ReadHeaderTimeout: headerTimeout, ReadTimeout: requestTimeout, WriteTimeout: requestTimeout, MaxHeaderBytes: maxHeaderBytes}
	stopped := make(chan error, 1)
	go func() { stopped <- httpServer.Serve(listener) }()
	select {
	case err := <-stopped:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	// Browsers hold spare connections open, which the grace period would wait for in vain.
	if err := httpServer.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return httpServer.Close()
}
