package domain

import "slices"

// Union appends to a copy of a what it lacks of b, up to limit. It returns a
// itself if that is nothing.
func Union[T comparable](a, b []T, limit int) []T {
	a = slices.Clip(a)
	for _, element := range b {
		if len(a) < limit && !slices.Contains(a, element) {
			a = append(a, element)
		}
	}
	return a
}

// Filter returns the elements that keep accepts, and list itself if that is all.
func Filter[T any](list []T, keep func(T) bool) []T {
	first := slices.IndexFunc(list, func(element T) bool { return !keep(element) })
	if first < 0 {
		return list
	}
	kept := append([]T{}, list[:first]...)
	for _, element := range list[first+1:] {
		if keep(element) {
			kept = append(kept, element)
		}
	}
	return kept
}

func intersection(a, b []string) []string {
	return Filter(a, func(id string) bool { return slices.Contains(b, id) })
}
