"""Concepts with questions in several files. Kept apart, so that an edit rebuilds only its own."""

from lessonkit.questions import Concept

PRIORS = Concept("priors", "Sparse priors", "prior.md#a-prior-that-favours-zero")
COST = Concept("cost", "The cost of a code", "inference.md#the-most-probable-code")
ZEROS = Concept("zeros", "Exact zeros", "inference.md#why-the-zeros-are-exact")
ISTA = Concept("ista", "ISTA and the soft threshold", "inference.md#step-then-shrink")
ALTERNATION = Concept("alternation", "Alternation", "learning.md#take-turns")
RESCALING = Concept("rescaling", "Rescaling the atoms", "learning.md#why-the-atoms-are-rescaled")
