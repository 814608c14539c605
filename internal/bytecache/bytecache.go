// Package bytecache keeps values in memory up to a number of bytes.
//
// It keeps what is used most often. A cache that kept what was used last would miss every time
// once the same things are read in turn, and are a few more than fit.
package bytecache

import (
	"math"

	"github.com/maypok86/otter/v2"
)

// Cache is safe for concurrent use.
type Cache[K comparable, V any] struct {
	entries *otter.Cache[K, sized[V]]
}

type sized[V any] struct {
	value V
	bytes int
}

// New returns an empty cache.
func New[K comparable, V any](maxBytes uint64) *Cache[K, V] {
	return &Cache[K, V]{otter.Must(&otter.Options[K, sized[V]]{
		MaximumWeight: maxBytes,
		Weigher:       func(_ K, entry sized[V]) uint32 { return uint32(min(max(entry.bytes, 1), math.MaxInt32)) },
		// Evicting at once keeps the bound true at all times, and starts no goroutine.
		Executor: func(work func()) { work() },
	})}
}

// Get returns the value under a key, if that is still there.
func (c *Cache[K, V]) Get(key K) (V, bool) {
	entry, found := c.entries.GetIfPresent(key)
	return entry.value, found
}

// Add offers a value that takes about so many bytes.
func (c *Cache[K, V]) Add(key K, value V, bytes int) { c.entries.Set(key, sized[V]{value, bytes}) }
