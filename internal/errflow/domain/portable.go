package domain

import "slices"

// The Portable methods remove what is meaningful in one package only. Some
// drivers hand facts over without encoding them, and all must see the same.

// Portable returns the summary as an importer sees it.
func (s *Summary) Portable() *Summary {
	p := *s
	p.Results, p.Effects, p.Fillings = nil, nil, nil
	for _, v := range s.Results {
		p.Results = append(p.Results, v.Portable())
	}
	p.Yields, p.YieldedTexts, p.Marks = forImporters(s.Yields), forImporters(s.YieldedTexts), portableMarks(s.Marks)
	for _, e := range s.Effects {
		p.Effects = append(p.Effects, Effect{e.Subject.With(func(o *Origin) { o.Trail, o.Quotes = nil, nil }), *e.Use.Portable()})
	}
	for _, f := range s.Fillings {
		p.Fillings = append(p.Fillings, Filling{f.Param, f.Field, forImporters(f.Texts)})
	}
	return &p
}

// Portable returns the value as an importer sees it.
func (v *Value) Portable() *Value {
	p := &Value{
		Origins: forImporters(v.Origins), Texts: forImporters(v.Texts),
		Nil: v.Nil, Phrases: v.Phrases, Marks: portableMarks(v.Marks), Inputs: v.Inputs, Const: v.Const,
	}
	for _, f := range v.Fields {
		f.Value, f.Unset = f.Value.Portable(), f.Unset.Portable()
		p.Fields = append(p.Fields, f)
	}
	return p
}

// Portable returns the use as another package sees it.
func (u *Use) Portable() *Use {
	p := *u
	p.Origins, p.Result, p.Marks = PortableOrigins(u.Origins), PortableOrigins(u.Result), portableMarks(u.Marks)
	p.Helper.Step.syntax = nil
	return &p
}

// PortableOrigins returns the origins as another package sees them.
func PortableOrigins(origins []*Origin) []*Origin { return portable(origins, maxTrail) }

// forImporters also shortens the trails, to leave room for an importer's steps.
func forImporters(origins []*Origin) []*Origin { return portable(origins, maxTrail/2) }

func portable(origins []*Origin, steps int) []*Origin {
	return MapOrigins(origins, func(o *Origin) *Origin {
		if len(o.Trail)+len(o.Quotes) == 0 {
			return o
		}
		return o.With(func(o *Origin) {
			o.Quotes = portable(o.Quotes, steps)
			o.Trail = slices.Clone(o.Trail[:min(len(o.Trail), steps)])
			for i := range o.Trail {
				o.Trail[i].syntax = nil
			}
		})
	})
}

func portableMarks(marks []Mark) (stripped []Mark) {
	for _, m := range marks {
		m.Step.syntax = nil
		stripped = append(stripped, m)
	}
	return stripped
}
