; The errand level, derived from level-2.pddl: its moves are joined into whole trips. This file is
; for reading and export. It is not read back, so an edit here changes nothing: edit level-2.pddl,
; and renew this level.
(define (domain bread)
  (:requirements :strips :typing :negative-preconditions :equality)
  (:types person place)
  (:constants home bakery - place)
  (:predicates
    (has-bread ?p - person)
    (has-purse ?p - person)
    (at ?p - person ?where - place)
    (path ?from ?to - place))

  (:action go
    :parameters (?who - person ?from ?to - place)
    :precondition (and (at ?who ?from) (not (= ?from ?to)))
    :effect (and (not (at ?who ?from)) (at ?who ?to)))

  (:action take-purse
    :parameters (?p - person)
    :precondition (and (at ?p home) (not (has-purse ?p)))
    :effect (has-purse ?p))

  (:action buy-bread
    :parameters (?p - person)
    :precondition (and (at ?p bakery) (has-purse ?p) (not (has-bread ?p)))
    :effect (has-bread ?p)))
