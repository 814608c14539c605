package bytecache_test

import (
	"testing"

	"formwork/internal/bytecache"
)

func TestALoopOverMoreThanFitsStillHitsMostOfTheTime(t *testing.T) {
	const fitting, keys, rounds = 100, 110, 20
	cache, hits := bytecache.New[int, int](fitting*1000), 0
	for i := range keys * rounds {
		if _, found := cache.Get(i % keys); found {
			hits++
		} else {
			cache.Add(i%keys, i, 1000)
		}
	}
	held := 0
	for key := range keys {
		if _, found := cache.Get(key); found {
			held++
		}
	}
	if hits < keys*rounds/2 || held > fitting {
		t.Errorf("%d of %d hit, and %d are held", hits, keys*rounds, held)
	}
}
