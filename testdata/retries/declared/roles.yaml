roles:
  - {function: example.com/retries/declared/kit.Again, role: retries}
  - {function: example.com/retries/declared/kit.AgainIf, role: retries}
  - {function: example.com/retries/declared/kit.AgainEach, role: retries}
  - {function: example.com/retries/declared/kit.AgainAs, role: retries}
  - {function: example.com/retries/declared/kit.Runner.Run, role: retries}
  - {function: (*example.com/retries/declared/kit.Socket).Reply, role: sends, argument: 1}
  - {function: example.com/retries/declared/kit.Coded, role: wraps}
