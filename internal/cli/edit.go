package cli

import (
	"crypto/rand"
	"fmt"
	"io"
	"net"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"formwork/internal/server"
	"formwork/web"
)

// usualAddress is the same each time, so that the browser keeps the module that it has compiled.
const usualAddress = "127.0.0.1:8377"

func (a *app) editCommand() *cobra.Command {
	var address string
	var staysClosed bool
	command := &cobra.Command{
		Use:     "edit PATH",
		Short:   "Open your own files in the editor, and save back to them",
		Long:    "Open a Terraform folder or a Pulumi YAML program in the editor. Saving shows the diff first,\nand changes only the bytes that you edited. Nothing outside PATH is read or written.",
		Example: "  formwork edit infra",
		Args:    oneArgument("PATH"),
		PreRunE: func(*cobra.Command, []string) error {
			if host, _, err := net.SplitHostPort(address); err != nil {
				return fmt.Errorf("--addr must be HOST:PORT: %w", err)
			} else if host != "localhost" && !net.ParseIP(host).IsLoopback() {
				return fmt.Errorf("--addr must be on loopback, such as 127.0.0.1:8080, since the editor can change your files; got %s", address)
			}
			return nil
		},
		RunE: a.reading(func(command *cobra.Command, args []string) error {
			types := a.types
			folder, _, err := openWorkspace(command, types, args[0])
			if err != nil {
				return err
			}
			defer func() { _ = folder.Close() }()
			if probe, err := net.Listen("tcp", address); err == nil {
				_ = probe.Close()
			} else if !command.Flags().Changed("addr") {
				address = "127.0.0.1:0"
			}
			listener, err := listen(command, address)
			if err != nil {
				return err
			}
			token := rand.Text()
			page := fmt.Sprintf("http://%s/?token=%s", listener.Addr(), token)
			_, _ = fmt.Fprintf(command.OutOrStdout(), "Formwork is editing %s at %s\nPress Ctrl-C to stop.\n", escaped(args[0]), page)
			if !staysClosed {
				browser.Stdout, browser.Stderr = io.Discard, io.Discard
				go func() {
					if browser.OpenURL(page) != nil {
						command.PrintErrln("No browser could be started. Open that address in one.")
					}
				}()
			}
			return serve(command.Context(), listener, server.NewForDisk(types, web.Static, folder, token))
		}),
	}
	command.Flags().StringVar(&address, "addr", usualAddress, "the `HOST:PORT` on loopback to listen on; if the default is taken, a free port is")
	command.Flags().BoolVar(&staysClosed, "no-open", false, "only print the address")
	return command
}
