//! One hand of no-limit hold'em: betting, pots, showdown and PHH.
