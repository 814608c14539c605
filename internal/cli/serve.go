package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"formwork/internal/server"
	"formwork/web"
)

const (
	requestTimeout = 60 * time.Second
	headerTimeout  = 10 * time.Second
	shutdownGrace  = 5 * time.Second
)

func (a *app) serveCommand() *cobra.Command {
	var address string
	var config server.Config
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve the web application",
		Args:  cobra.NoArgs,
		PreRunE: func(*cobra.Command, []string) error {
			if _, _, err := net.SplitHostPort(address); err != nil {
				return fmt.Errorf("--addr must be HOST:PORT: %w", err)
			}
			return config.Check()
		},
		RunE: running(func(command *cobra.Command, _ []string) error {
			if _, err := fs.Stat(web.Static, server.ModuleFile); err != nil {
				command.PrintErrln("formwork: this binary has no browser module, so forms will not work. Build it with 'make build'.")
			}
			listener, err := net.Listen("tcp", address)
			if err != nil {
				return fmt.Errorf("%w; choose another address with --addr", err)
			}
			command.Printf("Formwork is at http://%s\n", listener.Addr())
			config.Log = slog.New(slog.NewTextHandler(command.ErrOrStderr(), nil))
			return serve(command.Context(), listener, server.New(a.catalog(), web.Static, config))
		}),
	}
	command.Flags().StringVar(&address, "addr", "127.0.0.1:8080", "the `HOST:PORT` to listen on")
	command.Flags().StringVar(&config.BasePath, "base-path", "", "serve under this `PATH`, such as /tools/formwork")
	command.Flags().StringSliceVar(&config.EmbedOrigins, "embed-origins", nil, "let only these `ORIGINS` frame the playground, such as https://*.example.com")
	return command
}

// serve runs until ctx ends or the process is told to stop, and then lets open requests finish.
func serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	ctx, release := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer release()
	httpServer := &http.Server{Handler: handler, ReadHeaderTimeout: headerTimeout, ReadTimeout: requestTimeout, WriteTimeout: requestTimeout}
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
