; Level 1 has no places and no purses.
(define (domain bread)
  (:requirements :strips :typing :negative-preconditions)
  (:types person)
  (:predicates (has-bread ?p - person))

  (:action buy-bread
    :parameters (?p - person)
    :precondition (not (has-bread ?p))
    :effect (has-bread ?p)))
