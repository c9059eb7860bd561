package main

import (
	"strings"
	"testing"
	"time"
)

func TestTableSetsRatiosBesideTargets(t *testing.T) {
	got := table([]result{{
		scenario:    scenario{name: "task", targets: targets{emptyCache: 12, filledCache: 40}},
		real:        cost{2399 * time.Millisecond, 300 << 10},
		emptyCache:  cost{200 * time.Millisecond, 60 << 10},
		filledCache: cost{20 * time.Millisecond, 30 << 10},
	}})
	want := `| task | real | 2399.0 ms |  | 300 MiB |  |
|  | ours, empty cache | 200.0 ms | 11.9 (**misses** target 12) | 60 MiB | 5.0 |
|  | ours, filled cache | 20.0 ms | 119.9 (target 40) | 30 MiB | 10.0 |
`
	if !strings.HasSuffix(got, want) {
		t.Errorf("got\n%swant it to end with\n%s", got, want)
	}
}

func TestMedian(t *testing.T) {
	costs := []cost{{90, 1}, {10, 7}, {20, 3}, {30, 5}}
	if got, want := median(costs[:3]), (cost{20, 3}); got != want {
		t.Errorf("median of three is %v, want %v", got, want)
	}
	if got, want := median(costs), (cost{25, 4}); got != want {
		t.Errorf("median of four is %v, want %v", got, want)
	}
}
