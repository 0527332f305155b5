; What can happen in the town. The Vocabulary panel adds types, predicates and numbers here.
(define (domain town)
  (:requirements :strips :typing :negative-preconditions)
  (:types person place)
  (:predicates
    ; Where somebody is.
    (at ?p - person ?here - place)
    ; People can walk from the first place to the second.
    (path ?from ?to - place))

  (:action walk
    :parameters (?p - person ?from ?to - place)
    :precondition (and (at ?p ?from) (path ?from ?to))
    :effect (and (not (at ?p ?from)) (at ?p ?to))))
