package mistakes

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"formwork/conformance/realcode"
	"formwork/conformance/realcode/source"
)

// Sample is a folder that OpenTofu accepts.
type Sample struct {
	realcode.Folder
	Code *source.Module
}

// Draw returns the mistakes for a seed, in the shares of Mix as far as the samples have sites for them.
// A hidden value is kept only if isRefused says that it is refused when written in place.
func Draw(ctx context.Context, samples []*Sample, seed, total int, isRefused func(context.Context, Mistake) (bool, error)) (drawn []Mistake, err error) {
	pools, err := poolsOf(samples, seed)
	if err != nil {
		return nil, err
	}
	// Most arguments take any value. Remembering them saves asking again for each of their uses.
	accepted := map[string]int{}
	for len(drawn) < total {
		if pools = slices.DeleteFunc(pools, func(p *pool) bool { return len(p.left) == 0 }); len(pools) == 0 {
			return drawn, fmt.Errorf("the samples have room for only %d of %d mistakes", len(drawn), total)
		}
		pool := slices.MinFunc(pools, func(a, b *pool) int { return cmp.Compare(a.drawn*b.share, b.drawn*a.share) })
		mistake := pool.take()
		if !mistake.change.parses(mistake.Sample.Code.Files) {
			continue
		}
		if mistake.IsHiddenValue() {
			if accepted[mistake.Within] >= 2 {
				pool.left = slices.DeleteFunc(pool.left, func(m Mistake) bool { return m.Within == mistake.Within })
				continue
			}
			refused, err := isRefused(ctx, mistake)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", mistake, err)
			}
			if !refused {
				accepted[mistake.Within]++
				continue
			}
		}
		pool.count(mistake)
		mistake.Number = len(drawn) + 1
		drawn = append(drawn, mistake)
	}
	return drawn, nil
}

// pool has the possible mistakes of one kind, in seeded order.
type pool struct {
	share, drawn int
	left         []Mistake
	used         map[string]int
}

func poolsOf(samples []*Sample, seed int) (pools []*pool, err error) {
	sites := map[*Sample][]site{}
	for _, sample := range samples {
		if sites[sample], err = sitesOf(sample.Code); err != nil {
			return nil, err
		}
	}
	for i, kind := range Mix {
		p, d := &pool{share: kind.Share, used: map[string]int{}}, dice{rand.New(rand.NewPCG(uint64(seed), uint64(i)))}
		for _, sample := range samples {
			for _, s := range sites[sample] {
				if c := kind.spoil(s, d); c != nil {
					p.left = append(p.left, Mistake{0, sample, kind.Name, cmp.Or(c.place, s.place()), s.within(), *c})
				}
			}
		}
		d.Shuffle(len(p.left), func(i, j int) { p.left[i], p.left[j] = p.left[j], p.left[i] })
		pools = append(pools, p)
	}
	return pools, nil
}

// spread names what the mistakes of a kind are spread over, most important first.
func spread(m Mistake) [3]string {
	return [3]string{m.Sample.Repository, string(m.Place), m.Sample.Name}
}

// take removes a mistake from the repository that has had the fewest, and there from the place and then the folder that have.
func (p *pool) take() Mistake {
	best, fewest := 0, []int(nil)
	for i, mistake := range p.left {
		over := spread(mistake)
		if uses := [3]int{p.used[over[0]], p.used[over[1]], p.used[over[2]]}; fewest == nil || slices.Compare(uses[:], fewest) < 0 {
			best, fewest = i, slices.Clone(uses[:])
		}
	}
	mistake := p.left[best]
	p.left = slices.Delete(p.left, best, best+1)
	return mistake
}

func (p *pool) count(m Mistake) {
	p.drawn++
	for _, name := range spread(m) {
		p.used[name]++
	}
}
