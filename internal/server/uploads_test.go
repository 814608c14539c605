package server_test

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

func TestStalledUploadsAreCutOffOnceTheyHoldTooMuch(t *testing.T) {
	site := httptest.NewServer(handler)
	t.Cleanup(site.Close)
	part := strings.Repeat("#", 4<<20)
	statuses := make(chan int, 20)
	for range cap(statuses) {
		connection, err := new(net.Dialer).DialContext(t.Context(), "tcp", site.Listener.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = connection.Close() })
		// Writing fails for one that is cut off meanwhile.
		_, _ = fmt.Fprintf(connection, "POST /api/v1/check HTTP/1.1\r\nHost: formwork\r\nContent-Length: %d\r\n\r\n%s", len(part)+1, part)
		go func() {
			if response, err := http.ReadResponse(bufio.NewReader(connection), nil); err == nil {
				statuses <- response.StatusCode
				_ = response.Body.Close()
			}
		}()
	}
	select {
	case status := <-statuses:
		if status != http.StatusBadRequest {
			t.Errorf("got status %d", status)
		}
	case <-time.After(time.Minute):
		t.Fatal("all are still held")
	}
	if response := send(http.MethodPost, "/api/v1/check", program+"# "+part[:1000]+strings.Repeat("a", 1<<20)); response.Code != http.StatusOK {
		t.Errorf("a new upload gets status %d", response.Code)
	}
}
