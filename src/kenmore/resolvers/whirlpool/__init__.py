"""WHirlpool: the antecedents of who, whom, whose, which, that and where."""
