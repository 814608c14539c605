package catalog

import (
	"sync"
	"weak"

	"formwork/internal/bytecache"
	"formwork/internal/model"
)

// cachedSchemaBytes holds about a thousand slices, which is as many as 750 real samples use.
const cachedSchemaBytes = 48 << 20

// schemaCache keeps the slices that were used last, and also finds any other that is still in memory.
// Without the latter, a project with more types than fit would load each of them at every step.
type schemaCache struct {
	recent *bytecache.Cache[string, *model.Schema]
	// all holds a weak pointer for each token.
	all sync.Map
}

func newSchemaCache() *schemaCache {
	return &schemaCache{recent: bytecache.New[string, *model.Schema](cachedSchemaBytes)}
}

// get returns nil for a slice that has to be loaded.
func (c *schemaCache) get(token string) *model.Schema {
	if schema, isRecent := c.recent.Get(token); isRecent {
		return schema
	}
	pointer, _ := c.all.Load(token)
	earlier, _ := pointer.(weak.Pointer[model.Schema])
	schema := earlier.Value()
	if schema != nil {
		c.recent.Add(token, schema, bytesOf(schema))
	}
	return schema
}

func (c *schemaCache) add(token string, schema *model.Schema) {
	c.recent.Add(token, schema, bytesOf(schema))
	c.all.Store(token, weak.Make(schema))
}
