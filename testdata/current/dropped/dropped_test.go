package dropped

func (k *kitchen) inATest(name string) error {
	if err := k.check(name); err != nil {
		return errNoAnswer
	}
	return nil
}
