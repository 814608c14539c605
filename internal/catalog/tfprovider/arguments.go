package tfprovider

import (
	"fmt"
	"io/fs"
)

// Arguments returns the names of what can be set in each type of one shard. It costs about as much as one Slice.
func Arguments(archive fs.FS, number int) (map[string][]string, error) {
	var stored shard
	if err := readEntry(archive, shardEntry(number), &stored); err != nil {
		return nil, err
	}
	names := map[string][]string{}
	for typeName, root := range stored.Roots {
		if root < 0 || root >= len(stored.Shapes) {
			return nil, fmt.Errorf("%s does not hold %s", shardEntry(number), typeName)
		}
		for _, f := range stored.Shapes[root].Fields {
			if f.Use != computed && !isImpliedID(f) && !isTimeouts(f) {
				names[typeName] = append(names[typeName], f.Name)
			}
		}
	}
	return names, nil
}
