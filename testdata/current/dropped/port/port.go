// Package port imports nothing of Genkit. What lies behind its interfaces decides its findings.
package port

import (
	"errors"
	"io"
	"iter"
)

type Menu interface {
	Find(name string) (string, error)
	Dishes() iter.Seq2[string, error]
}

type Disk interface {
	Find(name string) (string, error)
}

func Describe(m Menu) (string, error) {
	dish, err := m.Find("soup")
	if err != nil {
		return "", errors.New("no description") // want `takes the place of NOT_FOUND from m.Find: clients get 500 instead of 404`
	}
	return dish, nil
}

func Load(d Disk) (string, error) {
	dish, err := d.Find("soup")
	if err != nil {
		return "", errors.New("no description")
	}
	return dish, nil
}

func Print(m Menu, to io.Closer) (err error) {
	defer func() { err = to.Close() }() // want `overwrites NOT_FOUND from m.Find`
	_, err = m.Find("soup")
	return err
}

func List(m Menu) (all []string, _ error) {
	for dish, err := range m.Dishes() { // want `succeeds after UNAVAILABLE from m.Dishes`
		if err != nil {
			continue
		}
		all = append(all, dish)
	}
	return all, nil
}
