; Level 2 adds places, and a purse that the buyer needs.
(define (domain bread)
  (:requirements :strips :typing :negative-preconditions)
  (:types person place)
  (:constants home bakery - place)
  (:predicates
    (has-bread ?p - person)
    (has-purse ?p - person)
    (at ?p - person ?where - place)
    (path ?from ?to - place))

  (:action walk
    :parameters (?p - person ?from ?to - place)
    :precondition (and (at ?p ?from) (path ?from ?to))
    :effect (and (not (at ?p ?from)) (at ?p ?to)))

  (:action take-purse
    :parameters (?p - person)
    :precondition (and (at ?p home) (not (has-purse ?p)))
    :effect (has-purse ?p))

  (:action buy-bread
    :parameters (?p - person)
    :precondition (and (at ?p bakery) (has-purse ?p) (not (has-bread ?p)))
    :effect (has-bread ?p)))
