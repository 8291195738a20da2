package domain

// Fresh marks a value that differs each time its source is evaluated.
var Fresh = MarkKind{Name: "fresh", Spread: IntoText | IntoDerived | PlacedAtCall}
