package server

import (
	"io"
	"net/http"
	"slices"
	"sync"
	"time"
)

// maxArriving bounds the bytes of all bodies that are still on their way. It is over twice the largest.
const maxArriving = 48 << 20

// uploads holds the bodies that are still arriving, the oldest first. When they take too much memory, the oldest
// large one is cut off. So clients that stall can neither fill the memory nor keep a new upload waiting.
type uploads struct {
	mu       sync.Mutex
	arriving []*upload
	bytes    int
}

type upload struct {
	io.Reader
	all   *uploads
	bytes int
	// cutOff makes a waiting Read fail.
	cutOff   func()
	isCutOff bool
}

// freeBytes is the size up to which a body is not counted, as its connection costs as much.
const freeBytes = 64 << 10

// read returns a request's whole body.
func (u *uploads) read(w http.ResponseWriter, request *http.Request) ([]byte, error) {
	body := &upload{Reader: io.LimitReader(request.Body, maxBody), all: u, cutOff: func() {
		_ = http.NewResponseController(w).SetReadDeadline(time.Now()) // with no connection, nothing stalls
	}}
	defer u.finish(body)
	return io.ReadAll(body)
}

func (b *upload) Read(buffer []byte) (int, error) {
	count, err := b.Reader.Read(buffer)
	if !b.all.count(b, count) {
		return count, io.ErrUnexpectedEOF
	}
	return count, err
}

// count notes more bytes of a body, and reports whether it may go on.
func (u *uploads) count(body *upload, more int) bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	if body.isCutOff {
		return false
	}
	wasCounted := body.bytes > freeBytes
	if body.bytes += more; wasCounted {
		u.bytes += more
	} else if body.bytes > freeBytes {
		u.arriving, u.bytes = append(u.arriving, body), u.bytes+body.bytes
	}
	for u.bytes > maxArriving {
		oldest := u.arriving[0]
		u.arriving, u.bytes, oldest.isCutOff = slices.Delete(u.arriving, 0, 1), u.bytes-oldest.bytes, true
		oldest.cutOff()
	}
	return !body.isCutOff
}

func (u *uploads) finish(body *upload) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if i := slices.Index(u.arriving, body); i >= 0 {
		u.arriving, u.bytes = slices.Delete(u.arriving, i, i+1), u.bytes-body.bytes
	}
}
