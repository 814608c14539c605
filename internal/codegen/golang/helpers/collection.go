package helpers

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
)

// helper: inOrder

// inOrder goes through a map in the order of its keys.
func inOrder[T any](entries map[string]T) iter.Seq2[string, T] {
	return func(yield func(string, T) bool) {
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			if !yield(key, entries[key]) {
				return
			}
		}
	}
}

// helper: keysOf

func keysOf[T any](entries map[string]T) []string {
	return append([]string{}, slices.Sorted(maps.Keys(entries))...)
}

// helper: valuesOf

// valuesOf follows the order of the keys.
func valuesOf[T any](entries map[string]T) []T {
	values := []T{}
	for _, value := range inOrder(entries) {
		values = append(values, value)
	}
	return values
}

// helper: hasKey

func hasKey[T any](entries map[string]T, key string) bool {
	_, found := entries[key]
	return found
}

// helper: valueAt

// valueAt fails for a key that is not there.
func valueAt[T any](entries map[string]T, key string) T {
	value, found := entries[key]
	if !found {
		fail("there is no key %q", key)
	}
	return value
}

// helper: lookup

func lookup[T any](entries map[string]T, key string, fallback T) T {
	if value, found := entries[key]; found {
		return value
	}
	return fallback
}

// helper: findValue

func findValue[T any](entries map[string]T, key string) *T {
	if value, found := entries[key]; found {
		return &value
	}
	return nil
}

// helper: putNew

// putNew fails for a key that is there already.
func putNew[T any](entries map[string]T, key string, value T) {
	if _, found := entries[key]; found {
		fail("two items have the key %q", key)
	}
	entries[key] = value
}

// helper: merge

// merge lets later maps win.
func merge[T any](all ...map[string]T) map[string]T {
	merged := map[string]T{}
	for _, entries := range all {
		maps.Copy(merged, entries)
	}
	return merged
}

// helper: zipMap

func zipMap[T any](keys []string, values []T) map[string]T {
	if len(keys) != len(values) {
		fail("there are %d keys for %d values", len(keys), len(values))
	}
	entries := map[string]T{}
	for i, key := range keys {
		entries[key] = values[i]
	}
	return entries
}

// helper: transpose

// transpose lists, for each item, the keys that have it.
func transpose(lists map[string][]string) map[string][]string {
	transposed := map[string][]string{}
	for key, list := range inOrder(lists) {
		for _, item := range list {
			transposed[item] = append(transposed[item], key)
		}
	}
	return transposed
}

// helper: itemAt

// itemAt takes a position that the compiler would refuse as a constant.
func itemAt[T any](list []T, position int) T {
	return list[position]
}

// helper: findItem

func findItem[T any](list []T, position int) *T {
	if position < 0 || position >= len(list) {
		return nil
	}
	return &list[position]
}

// helper: onlyItem

// onlyItem gives nil for an empty list, and fails for one with several items.
func onlyItem[T any](list []T) *T {
	if len(list) > 1 {
		fail("the list has %d items, but may have only one", len(list))
	}
	return findItem(list, 0)
}

// helper: element

// element wraps around at the ends of the list.
func element[T any](list []T, position int) T {
	if len(list) == 0 {
		fail("an empty list has no element")
	}
	return list[(position%len(list)+len(list))%len(list)]
}

// helper: indexOf

func indexOf[T any](list []T, wanted T) int {
	position := slices.IndexFunc(list, func(item T) bool { return equal(item, wanted) })
	if position < 0 {
		fail("the item is not in the list")
	}
	return position
}

// helper: hasItem

func hasItem[T any](list []T, wanted T) bool {
	return slices.ContainsFunc(list, func(item T) bool { return equal(item, wanted) })
}

// helper: concat

// concat differs from slices.Concat in never giving nil, which would read as null.
func concat[T any](lists ...[]T) []T {
	return append([]T{}, slices.Concat(lists...)...)
}

// helper: sublist

func sublist[T any](list []T, start, end int) []T {
	if start < 0 || start > end || end > len(list) {
		fail("a list of %d items has no part from %d to %d", len(list), start, end)
	}
	return append([]T{}, list[start:end]...)
}

// helper: chunkList

// chunkList takes a size of zero for the whole list.
func chunkList[T any](list []T, size int) [][]T {
	if size < 0 {
		fail("a chunk cannot have a negative size")
	}
	return slices.AppendSeq([][]T{}, slices.Chunk(list, cmp.Or(size, len(list), 1)))
}

// helper: reversed

func reversed[T any](list []T) []T {
	list = append([]T{}, list...)
	slices.Reverse(list)
	return list
}

// helper: sorted

func sorted[T cmp.Ordered](list []T) []T {
	return append([]T{}, slices.Sorted(slices.Values(list))...)
}

// helper: sortedSet

func sortedSet[T cmp.Ordered](list []T) []T {
	return slices.Compact(sorted(list))
}

// helper: distinct

func distinct[T any](list []T) []T {
	kept := []T{}
	for _, item := range list {
		if !hasItem(kept, item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// helper: toSet

// toSet keeps each item once. Text, numbers and truth values are sorted, with null last.
func toSet[T any](list []T) []T {
	key := func(item T) (rank, number float64, text string) {
		switch item := toData(item).(type) {
		case nil:
			return 1, 0, ""
		case float64:
			return 0, item, ""
		case string, bool:
			return 0, 0, fmt.Sprint(item)
		}
		return 0, 0, ""
	}
	set := distinct(list)
	slices.SortStableFunc(set, func(a, b T) int {
		aRank, aNumber, aText := key(a)
		bRank, bNumber, bText := key(b)
		return cmp.Or(cmp.Compare(aRank, bRank), cmp.Compare(aNumber, bNumber), cmp.Compare(aText, bText))
	})
	return set
}

// helper: compact

// compact leaves out empty text.
func compact(texts []string) []string {
	return slices.DeleteFunc(append([]string{}, texts...), func(text string) bool { return text == "" })
}

// helper: withoutNulls

func withoutNulls[T any](list []*T) []T {
	kept := []T{}
	for _, item := range list {
		if item != nil {
			kept = append(kept, *item)
		}
	}
	return kept
}

// helper: firstText

// firstText returns the first that is not empty.
func firstText(texts ...string) string {
	text := cmp.Or(texts...)
	if text == "" {
		fail("every value is null or empty text")
	}
	return text
}

// helper: coalesce

// coalesce returns the first that is neither null nor empty text.
func coalesce[T any](values ...T) T {
	for _, value := range values {
		if data := toData(value); data != nil && data != "" {
			return value
		}
	}
	panic(errors.New("every value is null or empty text"))
}

// helper: coalesceList

// coalesceList returns the first that is not empty.
func coalesceList[T any](lists ...[]T) []T {
	for _, list := range lists {
		if len(list) > 0 {
			return list
		}
	}
	panic(errors.New("every list is empty"))
}
