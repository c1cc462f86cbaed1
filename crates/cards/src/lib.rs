//! Playing cards, a hand evaluator, ranges and equity.
